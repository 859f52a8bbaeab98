#include "server/store/database.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <system_error>

namespace sambre::store {
namespace {

constexpr int busy_timeout_ms = 10'000;  // an operator's command may be writing

[[noreturn]] void raise_failure(sqlite3* handle) {
    const int code = sqlite3_errcode(handle);
    const int cause = sqlite3_system_errno(handle);
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
        throw Failure(
            fmt::format("{} ({})", sqlite3_errmsg(handle), std::generic_category().message(cause)));
    }
    throw Failure(sqlite3_errmsg(handle));
}

void expect_bound(sqlite3_stmt* statement, int result) {
    if (result != SQLITE_OK) raise_failure(sqlite3_db_handle(statement));
}

}  // namespace

Rows::Rows(sqlite3_stmt* statement) : statement_(statement, sqlite3_reset) {}

bool Rows::next() {
    const int result = sqlite3_step(statement_.get());
    if (result != SQLITE_ROW && result != SQLITE_DONE) {
        raise_failure(sqlite3_db_handle(statement_.get()));
    }
    return result == SQLITE_ROW;
}

std::int64_t Rows::number(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

std::string_view Rows::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

// NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT
void Rows::bind(int index, std::int64_t number) {
    expect_bound(statement_.get(), sqlite3_bind_int64(statement_.get(), index, number));
}

void Rows::bind(int index, std::string_view text) {
    expect_bound(statement_.get(), sqlite3_bind_text64(statement_.get(), index, text.data(),
                                                       text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int index, Blob blob) {
    const char* data = blob.bytes.empty() ? nullptr : blob.bytes.data();
    expect_bound(statement_.get(), sqlite3_bind_blob64(statement_.get(), index, data,
                                                       blob.bytes.size(), SQLITE_TRANSIENT));
}
// NOLINTEND(performance-no-int-to-ptr)

Database::Database(const std::filesystem::path& file, Access access)
    : handle_(nullptr, sqlite3_close_v2) {
    const int flags = SQLITE_OPEN_NOMUTEX |
                      (access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) |
                      (access == Access::create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* handle = nullptr;
    const int result = sqlite3_open_v2(file.c_str(), &handle, flags, nullptr);
    handle_.reset(handle);
    if (result != SQLITE_OK) raise_failure(handle);
    sqlite3_busy_timeout(handle, busy_timeout_ms);
}

sqlite3_stmt* Database::prepared(const char* sql) {
    if (const auto known = statements_.find(sql); known != statements_.end()) {
        return known->second.get();
    }
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                           nullptr) != SQLITE_OK) {
        raise_failure(handle_.get());
    }
    statements_.emplace(sql, Prepared(statement, sqlite3_finalize));
    return statement;
}

std::int64_t Database::number(const char* sql) {
    Rows rows = query(sql);
    return rows.next() ? rows.number(0) : 0;
}

void Database::script(const std::string& sql) {
    if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        raise_failure(handle_.get());
    }
}

std::int64_t Database::last_key() const { return sqlite3_last_insert_rowid(handle_.get()); }

int Database::changes() const { return sqlite3_changes(handle_.get()); }

void Database::keep_side_files() {
    int keep = 1;
    sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_PERSIST_WAL, &keep);
}

void Database::copy_to(Database& other) {
    sqlite3_backup* backup =
        sqlite3_backup_init(other.handle_.get(), "main", handle_.get(), "main");
    if (backup == nullptr) raise_failure(other.handle_.get());
    const int result = sqlite3_backup_step(backup, -1);
    if (sqlite3_backup_finish(backup) != SQLITE_OK) raise_failure(other.handle_.get());
    if (result != SQLITE_DONE) throw Failure(sqlite3_errstr(result));
}

void Database::roll_back() noexcept {
    if (sqlite3_get_autocommit(handle_.get()) == 0) {
        sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

Transaction::Transaction(Database& database, Kind kind) : database_(database) {
    database.run(kind == Kind::writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

}  // namespace sambre::store
