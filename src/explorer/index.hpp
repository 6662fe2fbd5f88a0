#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "base/error.hpp"
#include "game_files/reader.hpp"
#include "jobs/job.hpp"

// The index of one game file: an SQLite file that holds its games, players and positions. docs/formats.md has the
// layout.
namespace lasker::explorer {

class Database;

// Where an index's games came from, and how they were read.
struct Source {
    std::string name;
    std::string path;  // empty for a text that was handed over
    u64 size = 0;
    i64 modified = 0;
    std::string game;  // from ReadOptions
    std::string encoding;
};

// Whether the source is as it was. An unusable index is damaged, or from another version.
enum class IndexState { current, changed, missing, unusable };

std::string_view name_of(IndexState state);

struct Index {
    std::filesystem::path file;
    std::shared_ptr<const Database> temporary;  // in place of a file
    Source source;
    IndexState state = IndexState::unusable;
    std::map<std::string, u64> games;  // how many of each game, by GameSpec::text
    u64 bad_games = 0;

    std::string id() const { return file.stem().string(); }
    u64 game_count() const;
    // Throws JobError.
    std::shared_ptr<const Database> open() const;
};

// A source as it is on the disk now. Its size is 0 if it is not there.
Source source_at(const std::filesystem::path& path);

// What an index says of itself, held against its source. It throws nothing: see the state.
Index describe_index(const std::filesystem::path& file, std::shared_ptr<const Database> temporary = nullptr);

// Hears of each game that cannot be read.
using BadGameObserver = std::function<void(const InputError& error)>;

// Fills an empty database. Throws InputError if no game can be read, and Interrupted.
void write_index(const Database& database, GameReader& reader, const Source& source, const JobOptions& job,
                 const BadGameObserver& observer);

// A game of the index, with its comments and variations, as PDN or PGN. Throws InputError.
std::string game_text(const Database& database, u64 number);

}  // namespace lasker::explorer
