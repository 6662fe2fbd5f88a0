#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "explorer/index.hpp"

namespace lasker::explorer {

struct IndexRequest {
    ReadOptions reading;  // its position is not used
    JobOptions job;
    BadGameObserver on_bad_game;
};

// The user's game files, as a directory with an index for each. An index appears whole or not at all, so any number of
// threads and processes may use the directory at once. Adding throws InputError, JobError or Interrupted.
class Collection {
public:
    explicit Collection(const std::filesystem::path& directory) : directory_(absolute(directory)) {}

    // By name.
    std::vector<Index> indexes() const;
    // Throws InputError.
    Index index(std::string_view id) const;

    // Reads the file, unless its index is current and was read in the way that is asked for. One that was given a game
    // or an encoding keeps that. A pipe, or "-", gets a temporary index.
    Index add_file(const std::filesystem::path& path, IndexRequest request) const;
    // It replaces an earlier text of the same name.
    Index add_text(std::string_view bytes, const std::string& name, const IndexRequest& request) const;

    // The id of a file's index, or else of the only one with that name. Throws InputError.
    std::string find(const std::filesystem::path& path) const;
    void remove(std::string_view id) const;

private:
    std::filesystem::path index_file(std::string_view path_or_name) const;

    std::filesystem::path directory_;
};

// In the user's data directory.
std::filesystem::path usual_directory();

}  // namespace lasker::explorer
