#pragma once

#include <filesystem>

#include "server/store/database.h"

namespace sambre::store {

std::filesystem::path database_file(const std::filesystem::path& folder);

// Opens a data folder's database for writing, and brings its schema up to date. Only
// `Access::create` makes one that is not there.
Database open_folder(const std::filesystem::path& folder, Database::Access access);

// The sole right to serve or replace a data folder, which is made if need be. It ends with the
// process, however that ends.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int descriptor_;
};

// Makes a new file, which is on disk when this returns. It never replaces one.
void write_new_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace sambre::store
