#pragma once

#include "coach/puzzle_miner.hpp"
#include "json/json.hpp"

namespace lasker {

Json puzzle_json(const MinedPuzzle& mined);
// What follows the list of puzzles.
Json puzzle_totals_json(const PuzzleTotals& totals, std::size_t bad_games);

// A puzzle as a file keeps it. Its solution has, for each ply, the move and then the first move of each variation.
// One without a Kind is a win.
Json stored_puzzle_json(const GameRecord& puzzle);
// The same with its source.
Json found_puzzle_json(const MinedPuzzle& mined);

}  // namespace lasker
