#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/store/database.h"

namespace sambre::store {

// What SQLite finds wrong with a database, a line for each fault.
std::vector<std::string> integrity_faults(Database& database);

// Copies a data folder's database, as of one moment, to a new file. It may be being served.
void back_up(const std::filesystem::path& folder, const std::filesystem::path& file);

// Makes a backup the database of a folder that is not being served. A database that is there is
// moved into a folder beside it, which is returned.
std::optional<std::filesystem::path> restore(const std::filesystem::path& file,
                                             const std::filesystem::path& folder);

}  // namespace sambre::store
