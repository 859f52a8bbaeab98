#include "server/store/schema.h"

#include <fmt/format.h>

#include <array>

namespace sambre::store {
namespace {

constexpr std::int64_t application_id = 0x53616d62;  // "Samb"

// Blobs are sealed messages of record.proto. A key is never used twice, so that a server cannot
// mistake a new game for one that the operator has just deleted. The journal's one integer key
// keeps each game's lines together with no index, so that an order dirties as few pages as may be.
constexpr std::array schema_steps{
    R"(
    CREATE TABLE modules (hash TEXT PRIMARY KEY, module BLOB NOT NULL);
    CREATE TABLE scans (hash TEXT PRIMARY KEY, scan BLOB NOT NULL);
    CREATE TABLE games (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        charter BLOB NOT NULL,
        affairs BLOB NOT NULL,
        due INTEGER NOT NULL);
    CREATE INDEX games_due ON games (due) WHERE due > 0;
    CREATE TABLE links (
        hash BLOB PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        unrecorded INTEGER NOT NULL DEFAULT 0,
        UNIQUE (game, seat)) WITHOUT ROWID;
    CREATE INDEX links_unrecorded ON links (game) WHERE unrecorded;
    CREATE TABLE journal (
        place INTEGER PRIMARY KEY,
        receipt BLOB,
        line BLOB NOT NULL,
        game AS (place >> 32),
        number AS (place & 0xffffffff));
    CREATE TRIGGER journal_goes_with_game AFTER DELETE ON games BEGIN
        DELETE FROM journal WHERE place >= old.key << 32 AND place < (old.key + 1) << 32;
    END;
    CREATE TABLE snapshots (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        snapshot BLOB NOT NULL);
    )",
};

}  // namespace

Migrations migrations() { return schema_steps; }

std::size_t schema_version(Database& database, Migrations steps) {
    if (database.number("SELECT count(*) FROM sqlite_schema") == 0) return 0;
    if (database.number("PRAGMA application_id") != application_id) {
        throw Failure("it is not a Sambre database");
    }
    const auto version = static_cast<std::size_t>(database.number("PRAGMA user_version"));
    if (version > steps.size()) {
        throw Failure(fmt::format(
            "it was written by a newer Sambre (schema {}; this one knows {}), and is left as it is",
            version, steps.size()));
    }
    return version;
}

void migrate(Database& database, Migrations steps) {
    const bool current = schema_version(database, steps) == steps.size();
    // The cache holds the last page of thousands of games. A checkpoint copies a page once however
    // often it was written, so they are made seldom, and the log is not cut back after each.
    database.script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        "PRAGMA cache_size = -49152; PRAGMA wal_autocheckpoint = 4000;"
        "PRAGMA journal_size_limit = 33554432");
    if (current) return;
    Transaction transaction(database, Transaction::Kind::writing);
    for (const char* step : steps.subspan(schema_version(database, steps))) database.script(step);
    database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                application_id, steps.size()));
    transaction.commit();
}

}  // namespace sambre::store
