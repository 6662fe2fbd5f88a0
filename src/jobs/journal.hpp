#pragma once

#include <cstring>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "base/bits.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace lasker {

// What a job's results depend on, by name: its game, rules, position, depth and so on. No line ends in either part.
using JobIdentity = std::map<std::string, std::string>;

// The checkpoint of a job made of independent parts: a file to which each finished part is appended.
// docs/formats.md gives the layout.
class Journal {
public:
    using Reader = std::function<void(std::string_view record)>;

    // Creates the file, or passes its records to `resume`; a last record cut short by a kill is dropped.
    // Throws InputError if the file is damaged, in use, or from another job (naming the difference).
    // With an empty path nothing is kept.
    Journal(const std::filesystem::path& path, const JobIdentity& identity, const Reader& resume);

    // Any thread may call this. The record survives a kill from then on.
    void append(std::string_view record);

    // Reads a journal without changing it, even while its job runs. `accept` sees the identity first, and may throw.
    static void read(const std::filesystem::path& path, const std::function<void(const JobIdentity&)>& accept,
                     const Reader& reader);

private:
    std::filesystem::path path_;
    File file_;
    std::mutex mutex_;
};

// A plain value as a record.
template <class Value>
    requires std::is_trivially_copyable_v<Value>
std::string_view record_of(const Value& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

// Takes a plain value from the front of a record. Throws InputError if too little is left.
template <class Value>
    requires std::is_trivially_copyable_v<Value>
Value take_from(std::string_view& record) {
    if (record.size() < sizeof(Value)) throw InputError("a checkpoint holds a record that does not fit this job");
    Value value;
    record.remove_prefix(record.copy(reinterpret_cast<char*>(&value), sizeof value));
    return value;
}

// The journal of this name in a work directory, or the empty path if there is no work directory.
std::filesystem::path journal_path(const std::filesystem::path& work, std::string_view name);

}  // namespace lasker
