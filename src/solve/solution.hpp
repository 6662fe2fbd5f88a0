#pragma once

#include <filesystem>
#include <string>

#include "exact/game_value.hpp"
#include "jobs/journal.hpp"
#include "solve/solver.hpp"

namespace lasker {

struct SolveRequest {
    SolveLimits limits;
    bool all_moves = false;
    bool count_reachable = false;
    std::filesystem::path proof;  // empty for none
};

struct Solution {
    Bounds bounds;
    std::vector<Bounds> moves;  // by MoveId, for the mover; empty unless all were asked for
    MoveLine line;              // best play if the length is exact; else at most a move that keeps the result
    GameValue in_game;
    std::vector<GameValue> moves_in_game;  // beside `moves`
    // A draw rule has ended the game, spoils the win or loss, or would end that line first. Nothing if that is not
    // known.
    std::optional<bool> draw_comes_first;
    std::optional<u64> reachable;
    std::optional<u64> proof_positions;  // nothing if no proof was written
    u64 nodes = 0;
};

Solution solve_position(const GameState& state, const SolveRequest& request, const SolverGuides& guides,
                        const JobOptions& job);

// Shards share out the positions a few plies ahead, whose number depends only on the state and the count of shards.
JobIdentity solve_identity(const GameState& state, const SolveRequest& request);
// The game that those shards began from.
std::unique_ptr<GameState> state_of_shards(JobIdentity identity);
// The bounds of those that job.shard owns, in order.
std::vector<Bounds> solve_shard(const GameState& state, const SolveLimits& limits, const SolverGuides& guides,
                                const JobOptions& job);
// From what solve_shard() gave for each shard. Throws InputError if that does not fit.
Solution merge_solutions(const GameState& state, std::optional<int> plies,
                         const std::vector<std::vector<Bounds>>& shards);

}  // namespace lasker
