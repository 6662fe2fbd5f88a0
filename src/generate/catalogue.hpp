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

// One game's whole endings that are on disk in the job's metric; in chess one-sided, and by colourings only if some are
// missing.
std::vector<std::unique_ptr<Ending>> stored_endings(const GameState& game, const TableJob& job);

}  // namespace lasker
