#include "explorer/database.hpp"

#include <sqlite3.h>

#include "base/error.hpp"

namespace lasker::explorer {

Statement::Statement(const Database& database, const char* sql)
    : database_(database), handle_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    database.check(sqlite3_prepare_v2(database.handle_.get(), sql, -1, &prepared, nullptr));
    handle_.reset(prepared);
}

void Statement::restart() { sqlite3_reset(handle_.get()); }

// SQLite takes a null pointer for NULL, and not for an empty text.
void Statement::bind(int place, std::string_view text) {
    database_.check(sqlite3_bind_text64(handle_.get(), place, text.empty() ? "" : text.data(), text.size(),
                                        SQLITE_TRANSIENT, SQLITE_UTF8));  // NOLINT(performance-no-int-to-ptr)
}

void Statement::bind(int place, Blob blob) {
    database_.check(sqlite3_bind_blob64(handle_.get(), place, blob.bytes.data(), blob.bytes.size(),
                                        SQLITE_TRANSIENT));  // NOLINT(performance-no-int-to-ptr)
}

void Statement::bind_number(int place, i64 value) { database_.check(sqlite3_bind_int64(handle_.get(), place, value)); }

bool Statement::step() {
    const int status = sqlite3_step(handle_.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) database_.check(status);
    return status == SQLITE_ROW;
}

i64 Statement::number(int column) const { return sqlite3_column_int64(handle_.get(), column); }

std::string_view Statement::text(int column) const {
    const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    return bytes ? std::string_view(bytes, std::size_t(sqlite3_column_bytes(handle_.get(), column))) : "";
}

Database::Database(const std::string& name, Access access, std::string title)
    : title_(std::move(title)), handle_(nullptr, sqlite3_close) {
    const int mode = access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3* opened = nullptr;
    // An index is written under another name and never changed, so SQLite need not lock it.
    const int status = sqlite3_open_v2(name.c_str(), &opened, mode | SQLITE_OPEN_NOMUTEX, "unix-none");
    handle_.reset(opened);
    check(status);
}

void Database::run(const std::string& script) const {
    check(sqlite3_exec(handle_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

i64 Database::number(const char* sql) const {
    Statement query = prepare(sql);
    return query.step() ? query.number(0) : 0;
}

void Database::fail(std::string_view reason) const { throw JobError("{}: {}", title_, reason); }

void Database::check(int status) const {
    if (status != SQLITE_OK) fail(sqlite3_errmsg(handle_.get()));
}

}  // namespace lasker::explorer
