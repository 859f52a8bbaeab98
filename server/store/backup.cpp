#include "server/store/backup.h"

#include <fmt/format.h>

#include "server/store/folder.h"
#include "server/store/schema.h"

namespace sambre::store {
namespace {

void copy_database(Database& source, const std::filesystem::path& file) {
    write_new_file(file, "");
    try {
        Database copy(file, Database::Access::write);
        source.copy_to(copy);
        copy.script("PRAGMA journal_mode = DELETE");  // one file, which opens where it is read-only
    } catch (const Failure& failure) {
        std::filesystem::remove(file);
        throw Failure(fmt::format("cannot write {}: {}", file.string(), failure.what()));
    }
}

Database open_backup(const std::filesystem::path& file) {
    try {
        Database backup(file, Database::Access::read);
        if (schema_version(backup) == 0) throw Failure("it is empty");
        if (!integrity_faults(backup).empty()) throw Failure("it is damaged");
        return backup;
    } catch (const Failure& failure) {
        throw Failure(fmt::format("cannot restore {}: {}", file.string(), failure.what()));
    }
}

std::filesystem::path set_database_aside(const std::filesystem::path& folder) {
    std::filesystem::path aside;
    for (int n = 1; aside.empty() || !std::filesystem::create_directory(aside); ++n) {
        aside = folder / fmt::format("replaced-{}", n);
    }
    for (const char* suffix : {"-shm", "-wal", ""}) {
        const auto part = database_file(folder).concat(suffix);
        if (std::filesystem::exists(part)) std::filesystem::rename(part, aside / part.filename());
    }
    return aside;
}

}  // namespace

std::vector<std::string> integrity_faults(Database& database) {
    std::vector<std::string> faults;
    for (Rows rows = database.query("PRAGMA integrity_check"); rows.next();) {
        if (rows.bytes(0) != "ok") faults.emplace_back(rows.bytes(0));
    }
    return faults;
}

void back_up(const std::filesystem::path& folder, const std::filesystem::path& file) {
    Database database = open_folder(folder, Database::Access::write);
    copy_database(database, file);
}

std::optional<std::filesystem::path> restore(const std::filesystem::path& file,
                                             const std::filesystem::path& folder) {
    Database backup = open_backup(file);
    const FolderLock lock(folder);
    const auto staged = folder / "restoring.db";
    std::filesystem::remove(staged);
    copy_database(backup, staged);

    std::optional<std::filesystem::path> aside;
    const auto database = database_file(folder);
    // A log left without its database would be played into the new one.
    if (std::filesystem::exists(database) || std::filesystem::exists(database.string() + "-wal")) {
        aside = set_database_aside(folder);
    }
    std::filesystem::rename(staged, database);
    return aside;
}

}  // namespace sambre::store
