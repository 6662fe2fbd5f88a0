#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <string_view>

#include "base/bits.hpp"

struct sqlite3;
struct sqlite3_stmt;

// As much of SQLite as the explorer needs. Every failure is a JobError that begins with the database's title.
namespace lasker::explorer {

struct Blob {
    std::string_view bytes;
};

class Database;

// It must not outlive its database.
class Statement {
public:
    Statement(const Database& database, const char* sql);

    // Begins again, with these values for its question marks.
    template <class... Values>
    Statement& with(const Values&... values) {
        restart();
        int place = 0;
        (bind(++place, values), ...);
        return *this;
    }
    // Goes to the next row. False if there is none.
    bool step();

    // Of the present row, until the next step. A blob is read as text.
    i64 number(int column) const;
    std::string_view text(int column) const;

private:
    void restart();
    void bind(int place, std::string_view text);
    void bind(int place, Blob blob);
    void bind(int place, std::integral auto value) { bind_number(place, i64(value)); }
    void bind_number(int place, i64 value);

    const Database& database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

// For one thread at a time.
class Database {
public:
    enum class Access { read, write };

    // An empty name gives a temporary one.
    Database(const std::string& name, Access access, std::string title);

    void run(const std::string& script) const;
    Statement prepare(const char* sql) const { return {*this, sql}; }
    // The first value of the first row.
    i64 number(const char* sql) const;
    [[noreturn]] void fail(std::string_view reason) const;

private:
    friend class Statement;
    void check(int status) const;

    std::string title_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace lasker::explorer
