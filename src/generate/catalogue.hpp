#pragma once

#include "generate/ending.hpp"

namespace lasker {

struct StoredTable {
    std::string file;
    std::string game, ending, metric;  // empty if it is damaged
    u64 bytes = 0;
    std::string damage;
};

// Every game's table files, by name. It reads only their two ends.
std::vector<StoredTable> stored_tables(const std::filesystem::path& directory);

// Those of one game (as GameSpec::text) and metric, and all that are damaged. An empty text stands for any.
std::vector<StoredTable> stored_tables(const std::filesystem::path& directory, std::string_view game,
                                       std::string_view metric);

// One game's whole endings that are on disk in the job's metric; in chess one-sided, and by colourings only if some are
// missing.
Endings stored_endings(const GameState& game, const TableJob& job);
// Throws an InputError that says whether the directory is empty or only has other tables.
[[noreturn]] void report_no_tables(const GameState& game, const TableJob& job);

struct PossibleEnding {
    std::string name;
    bool built = false;
    bool pawnless = false;
};

// Whether draughts endings are meant with depths, or as results alone. By size: with depths, unless one is very large.
enum class Wanted { by_size, depths, results };

// These two list endings whether or not they are built, and throw InputError for a game that has no such list.
// The endings of that many men. In chess they are one-sided, and White has more than a king.
std::vector<PossibleEnding> possible_endings(const GameState& game, int men, bool pawnless, const TableJob& job,
                                             Wanted wanted = Wanted::by_size);
// The two-sided endings of up to that many men.
Endings endings_up_to(const GameState& game, int men, bool pawnless, Wanted wanted = Wanted::by_size);
// The same ending as results alone. Throws InputError in chess.
std::unique_ptr<Ending> open_results_alone(const GameState& game, std::string_view name);

}  // namespace lasker
