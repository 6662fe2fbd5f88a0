#pragma once

#include <optional>

#include "jobs/journal.hpp"

namespace lasker {

// Reads a journal, or another file of records in a journal's frames, from any place and without holding more than one
// record. The file may grow meanwhile. Damage is an InputError.
class RecordFile {
public:
    explicit RecordFile(const std::filesystem::path& path) : path_(path), file_(open_for_reading(path)) {}

    // One of these comes first.
    JobIdentity read_journal_heading();
    bool read_signature(std::string_view signature);

    u64 place() const;
    void go_to(u64 place);
    // Both give nothing at the end, or for a last record that is unfinished.
    std::optional<std::string> next();
    // Passes over a record and gives only its first byte, unchecked.
    std::optional<char> skim();

private:
    std::filesystem::path path_;
    File file_;
};

}  // namespace lasker
