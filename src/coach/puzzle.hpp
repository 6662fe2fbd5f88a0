#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/stop.hpp"
#include "game_files/record.hpp"

namespace lasker {

enum class PuzzleKind { win, combination };
enum class ShotGoal : int { material, breakthrough };

// What a combination gains, in the engine's opinion. Checkpoints hold it as it lies in memory.
struct Gain {
    ShotGoal goal = ShotGoal::material;
    int material = 0;         // by the end of the solution, in hundredths of a man
    double chance = 0;        // the solver's winning chance with the solution
    double other_chance = 0;  // and with the best other move
    u64 nodes = 0;            // that the engine spent on that opinion
};

// A position, without its past, in which exactly one move wins or starts a combination. For a win, exhaustive search
// has proven that the first move of the solution wins in `plies` and no faster, and that no other move wins within
// `unique_within`. A combination has a `gain` instead.
struct Puzzle {
    std::shared_ptr<const GameState> start;
    // A win's is the fastest against the longest defence. Later moves of the solver that are as good are variations.
    RecordedLine solution;
    int plies = 0;
    int unique_within = 0;
    // Every other move is proven to lose, so that none wins however long the game.
    bool others_lose = false;
    int difficulty = 0;  // from 1 to hardest_puzzle
    // The same for positions that are mirror images of each other.
    std::string identity;
    std::optional<Gain> gain;

    PuzzleKind kind() const { return gain ? PuzzleKind::combination : PuzzleKind::win; }
};

std::string_view name_of(PuzzleKind kind);
std::string_view name_of(ShotGoal goal);

std::unique_ptr<GameState> without_past(const GameState& state);
std::string puzzle_identity(const GameState& state);

constexpr int hardest_puzzle = 5;
constexpr int longest_puzzle = 99;
// How many plies beyond the solution's length the other moves are searched.
constexpr int puzzle_margin = 4;

struct PuzzleLimits {
    int shortest = 3;
    int longest = 25;
    u64 proof_nodes = 3'000'000;
};

// Nothing if the position is no puzzle within the limits, or the proof is stopped.
std::optional<Puzzle> prove_puzzle(const GameState& state, const PuzzleLimits& limits, StopToken stop = {});

// With the tags Kind and Difficulty, and those that say what is known of a puzzle of its kind.
GameRecord record_of(const Puzzle& puzzle);

}  // namespace lasker
