#include "server/host/custody.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "server/host/founding.h"
#include "server/host/vetting.h"
#include "server/host/words.h"
#include "server/module/load.h"
#include "server/store/backup.h"
#include "server/store/seal.h"

namespace sambre::host {
namespace {

using store::Failure;
using store::Transaction;

constexpr std::string_view game_file_mark = "Sambre game\n";
constexpr unsigned game_file_version = 1;
constexpr std::uintmax_t largest_game_file = 512U << 20U;

EditionPtr checked_edition(const record::Dossier& dossier) {
    pb::Module module;
    if (store::hexadecimal(store::sha256(dossier.module())) != dossier.charter().module_hash() ||
        !module.ParseFromString(dossier.module())) {
        store::report_damage("its module");
    }
    modules::check(module);
    return rules::make_edition(std::move(module));
}

std::string contents_of(const std::filesystem::path& file) {
    std::error_code error;
    const auto size = std::filesystem::file_size(file, error);
    if (error) throw Failure(error.message());
    if (size > largest_game_file) throw Failure("it is over 512 MiB");
    std::ifstream in(file, std::ios::binary);
    if (!in) throw Failure(std::generic_category().message(errno));
    return {std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
}

}  // namespace

std::string game_file(const record::Dossier& dossier) {
    return std::string(game_file_mark) + store::seal(dossier);
}

record::Dossier read_game_file(std::string_view bytes) {
    if (!bytes.starts_with(game_file_mark)) throw Failure("it is not an exported Sambre game");
    auto dossier = store::unseal<record::Dossier>(bytes.substr(game_file_mark.size()), "it");
    if (dossier.version() > game_file_version) throw Failure("a newer Sambre exported it");
    try {
        const rules::Game game = vetted_game(dossier, checked_edition(dossier));
        *dossier.mutable_affairs()->mutable_status() = game.status(pb::SEAT_SPECTATOR);
    } catch (const Failure&) {
        throw;
    } catch (const std::exception& error) {
        throw Failure("it cannot be played through: " + excerpt(error.what(), 200));
    }
    return dossier;
}

Custody::Custody(std::filesystem::path folder, store::Database::Access access)
    : folder_(std::move(folder)), database_(store::open_folder(folder_, access)) {}

store::GameKey Custody::key_of(const std::string& id) {
    if (const auto key = tables_.find_game(id)) return *key;
    throw Failure(fmt::format("there is no game {}; `games list` shows the ids", excerpt(id)));
}

store::Heading Custody::heading_of(store::GameKey key) {
    auto heading = tables_.heading(key);
    if (!heading || !is_sound(heading->affairs)) store::report_damage("the record of its seats");
    return std::move(*heading);
}

History Custody::history_of(store::GameKey key) {
    const record::Charter charter = heading_of(key).charter;
    EditionPtr& edition = editions_[charter.module_hash()];
    if (!edition) edition = edition_from(tables_.module(charter.module_hash()));
    return {tables_, key, empty_game(edition, charter)};
}

std::vector<Custody::Listing> Custody::list() {
    const Transaction moment(database_, Transaction::Kind::reading);
    std::vector<Listing> listings;
    for (const auto& [key, id] : tables_.games()) {
        Listing& listing = listings.emplace_back(Listing{id, "", "damaged"});
        try {
            const store::Heading heading = heading_of(key);
            listing.title = one_line(heading.charter.title());
            listing.created = heading.charter.created();
            listing.last_played =
                tables_.line(key, std::max(tables_.journal_length(key), 1U) - 1).at();
            listing.over = is_over(heading.affairs);
            listing.state =
                listing.over ? "over" : one_line(heading.affairs.status().turn().label());
        } catch (const Failure&) {
            continue;  // it is listed as damaged
        }
    }
    return listings;
}

record::Dossier Custody::dossier_of(store::GameKey key) {
    const store::Heading heading = heading_of(key);
    record::Dossier dossier;
    dossier.set_version(game_file_version);
    *dossier.mutable_charter() = heading.charter;
    *dossier.mutable_affairs() = heading.affairs;
    for (const record::Link& link : tables_.links(key)) *dossier.add_links() = link;
    tables_.read_journal(key, 0, tables_.journal_length(key),
                         [&](record::Line& line) { dossier.add_journal()->Swap(&line); });
    dossier.set_module(tables_.module(heading.charter.module_hash()));
    pb::Module module;
    module.ParseFromString(dossier.module());
    for (const pb::HexMapData* map : {&module.campaign(), &module.tactical()}) {
        if (auto scan = tables_.scan(map->scan().hash())) *dossier.add_scans() = std::move(*scan);
    }
    return dossier;
}

void Custody::export_game(const std::string& id, const std::filesystem::path& file) {
    const Transaction moment(database_, Transaction::Kind::reading);
    store::write_new_file(file, game_file(dossier_of(key_of(id))));
}

std::string Custody::import_game(const std::filesystem::path& file) {
    try {
        const record::Dossier dossier = read_game_file(contents_of(file));
        const std::string& id = dossier.charter().id();
        Transaction transaction(database_, Transaction::Kind::writing);
        if (tables_.find_game(id)) throw Failure(fmt::format("game {} is already here", id));
        tables_.add_module(dossier.module());
        for (const record::Scan& scan : dossier.scans()) tables_.add_scan(scan);
        tables_.add_game(dossier, next_due(dossier.affairs()));
        transaction.commit();
        return id;
    } catch (const Failure& failure) {
        throw Failure(fmt::format("cannot import {}: {}", file.string(), failure.what()));
    }
}

// In one transaction, so that no order can be acknowledged between the copy and the removal.
std::filesystem::path Custody::archive(const std::string& id) {
    Transaction transaction(database_, Transaction::Kind::writing);
    const store::GameKey key = key_of(id);
    std::filesystem::create_directory(folder_ / "archive");
    auto file = folder_ / "archive" / (id + ".sambre");
    for (int n = 2; std::filesystem::exists(file); ++n) {
        file.replace_filename(fmt::format("{}-{}.sambre", id, n));
    }
    std::string bytes;
    try {
        bytes = game_file(dossier_of(key));
        read_game_file(bytes);
    } catch (const Failure& failure) {
        throw Failure(fmt::format("game {} stays, for it could not be imported again: {}", id,
                                  failure.what()));
    }
    store::write_new_file(file, bytes);
    tables_.remove_game(key);
    transaction.commit();
    return file;
}

void Custody::remove(const std::string& id) { tables_.remove_game(key_of(id)); }

std::string Custody::relink(const std::string& id, pb::Seat seat) {
    Transaction transaction(database_, Transaction::Kind::writing);
    const store::GameKey key = key_of(id);
    if (std::ranges::count(tables_.links(key), seat, &record::Link::seat) == 0) {
        throw Failure("that seat has no link to replace");
    }
    const NewLink link(seat);
    tables_.set_unrecorded_link(key, link.kept);
    transaction.commit();
    return link.secret;
}

rules::Game Custody::game(const std::string& id) {
    const Transaction moment(database_, Transaction::Kind::reading);
    return *history_of(key_of(id)).present().game;
}

void Custody::check_game(store::GameKey key) {
    const Transaction moment(database_, Transaction::Kind::reading);
    if (!tables_.heading(key)) return;  // removed meanwhile
    const History history = history_of(key);
    const Position present = history.present();
    const Position replayed = history.after(present.entries);
    if (present.log_lengths != replayed.log_lengths ||
        present.entries_made != replayed.entries_made ||
        present.game->snapshot().SerializeAsString() !=
            replayed.game->snapshot().SerializeAsString()) {
        throw Failure("its snapshot does not agree with its journal");
    }
}

std::size_t Custody::check(const std::function<void(const std::string&)>& report) {
    for (const std::string& fault : store::integrity_faults(database_)) report(fault);
    const auto games = tables_.games();
    for (const auto& [key, id] : games) {
        try {
            check_game(key);
        } catch (const std::exception& error) {
            report(fmt::format("game {}: {}", id, error.what()));
        }
    }
    return games.size();
}

}  // namespace sambre::host
