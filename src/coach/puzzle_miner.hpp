#pragma once

#include <functional>
#include <optional>

#include "coach/puzzle.hpp"
#include "engine/engine.hpp"
#include "jobs/job.hpp"

namespace lasker {

struct PuzzleRequest {
    PuzzleLimits limits;
    // For the engine's first look at each position. Those that look promising get up to 64 times as many.
    u64 scan_nodes = 500;
    EngineOptions engine;            // its threads and table size are not used
    std::optional<PuzzleKind> kind;  // nothing for both
    // From each game, the most combinations that a move which was not played would have allowed.
    int traps = 3;

    bool wants(PuzzleKind wanted) const { return kind.value_or(wanted) == wanted; }
};

struct SourceGame {
    std::unique_ptr<GameState> last;  // after its last move
    std::size_t number;
};

// Whether the game went on with the solution, went on with another move, ended there, or never came there.
enum class PuzzleOrigin { played, missed, last, trap };

std::string_view name_of(PuzzleOrigin origin);

struct MinedPuzzle {
    Puzzle puzzle;
    std::size_t number;  // among those found, from 1
    std::size_t game;    // the number of its SourceGame
    std::size_t ply;     // how many were played there before it, or before its trap
    PuzzleOrigin origin;
    std::vector<std::string> trap;  // the moves that lead to it from the game
};

// With the tags Event, Source and Origin as well.
GameRecord record_of(const MinedPuzzle& mined);

struct PuzzleTotals {
    std::size_t games = 0;
    std::size_t puzzles = 0;
    std::size_t without_combinations = 0;  // games of a variant that has none, if those were wanted
    bool interrupted = false;
};

using GameSource = std::function<std::optional<SourceGame>()>;
using PuzzleObserver = std::function<void(const MinedPuzzle&)>;

// Finds the puzzles among the games' positions, each once, in the order of the games. The result is the same with any
// number of threads. With a work directory, games that are done are not searched again.
PuzzleTotals mine_puzzles(const GameSource& source, const PuzzleRequest& request, const JobOptions& job,
                          const PuzzleObserver& observer);

}  // namespace lasker
