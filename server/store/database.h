#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace sambre::store {

// Anything that stops data from being read or written. `what()` is one line for the operator.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Bytes to be bound as a blob, not as text. Empty ones are NULL.
struct Blob {
    std::string_view bytes;
};

// A statement that is being run. What it returns is good until the next row.
class Rows {
public:
    explicit Rows(sqlite3_stmt* statement);

    bool next();
    std::int64_t number(int column) const;
    std::string_view bytes(int column) const;

    void bind(int index, std::int64_t number);
    void bind(int index, std::string_view text);
    void bind(int index, Blob blob);

private:
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

// One connection to SQLite, for one thread at a time.
class Database {
public:
    enum class Access { read, write, create };
    Database(const std::filesystem::path& file, Access access);

    // The SQL must be a literal: it is prepared once, and known again by its address.
    template <class... Values>
    Rows query(const char* sql, const Values&... values) {
        Rows rows(prepared(sql));
        [[maybe_unused]] int index = 0;
        (rows.bind(++index, values), ...);
        return rows;
    }
    // Returns how many rows it changed.
    template <class... Values>
    int run(const char* sql, const Values&... values) {
        query(sql, values...).next();
        return changes();
    }
    std::int64_t number(const char* sql);
    void script(const std::string& sql);

    std::int64_t last_key() const;
    void keep_side_files();  // -wal and -shm, when it is closed
    void copy_to(Database& other);
    void roll_back() noexcept;

private:
    using Prepared = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;
    sqlite3_stmt* prepared(const char* sql);
    int changes() const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
    std::unordered_map<const char*, Prepared> statements_;
};

// Rolls back unless it is committed.
class Transaction {
public:
    enum class Kind { reading, writing };
    Transaction(Database& database, Kind kind);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction() { database_.roll_back(); }

    void commit() { database_.run("COMMIT"); }

private:
    Database& database_;
};

}  // namespace sambre::store
