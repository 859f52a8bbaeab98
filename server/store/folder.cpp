#include "server/store/folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>
#include <system_error>

#include "server/store/schema.h"

namespace sambre::store {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void refuse_folder(const std::filesystem::path& folder, std::string_view cause) {
    throw Failure(fmt::format("cannot use the data folder {}: {}", folder.string(), cause));
}

void make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) refuse_folder(folder, error.message());
}

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

bool synced(const OpenFile& file) {
    return file && std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
}

}  // namespace

std::filesystem::path database_file(const std::filesystem::path& folder) {
    return folder / "sambre.db";
}

Database open_folder(const std::filesystem::path& folder, Database::Access access) {
    if (access == Database::Access::create) {
        make_folder(folder);
    } else if (::access(database_file(folder).c_str(), F_OK) != 0) {
        refuse_folder(folder, errno == ENOENT ? "it holds no sambre.db" : last_error());
    }
    try {
        Database database(database_file(folder), access);
        migrate(database);
        database.keep_side_files();  // or it could not be opened again on a full disk
        return database;
    } catch (const Failure& failure) {
        throw Failure(
            fmt::format("cannot use {}: {}", database_file(folder).string(), failure.what()));
    }
}

FolderLock::FolderLock(const std::filesystem::path& folder) {
    make_folder(folder);
    descriptor_ = open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor_ < 0) refuse_folder(folder, last_error());
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    const std::string cause = errno == EWOULDBLOCK ? "another server is using it" : last_error();
    close(descriptor_);
    refuse_folder(folder, cause);
}

FolderLock::~FolderLock() { close(descriptor_); }

void write_new_file(const std::filesystem::path& file, std::string_view bytes) {
    const OpenFile out(std::fopen(file.c_str(), "wbx"), std::fclose);
    const OpenFile folder(std::fopen(std::filesystem::absolute(file).parent_path().c_str(), "r"),
                          std::fclose);
    if (out && std::fwrite(bytes.data(), 1, bytes.size(), out.get()) == bytes.size() &&
        synced(out) && (!folder || fsync(fileno(folder.get())) == 0)) {
        return;
    }
    const std::string cause = last_error();
    if (out) std::filesystem::remove(file);
    throw Failure(fmt::format("cannot write {}: {}", file.string(), cause));
}

}  // namespace sambre::store
