#pragma once

#include <optional>
#include <vector>

#include "coach/puzzle.hpp"
#include "coach/shot.hpp"
#include "engine/engine.hpp"

namespace lasker {

// A combination and its place in a game, as a checkpoint keeps it.
struct Combination {
    u32 ply = 0;
    // Empty in a position of the game. Else the move that was not played there, and the only moves that follow it.
    std::vector<u32> trap;
    // For each ply its move, and then the solver's others that are as good.
    std::vector<std::vector<u32>> steps;
    Gain gain;
    int difficulty = 0;

    static void fields(auto& self, auto& field) { field(self.ply, self.trap, self.steps, self.gain, self.difficulty); }
};

// Where a piece more need be no gain, there is nothing for a combination to win.
inline bool has_combinations(const GameInfo& game) { return !game.abilities.unusual_goal; }

// The state is the one in which the combination begins.
Puzzle puzzle_of(const GameState& state, const Combination& combination);

// Finds shots by forcing moves alone, and has the engine judge them.
class CombinationFinder {
public:
    // The engine's searches take multiples of `nodes`.
    CombinationFinder(const EngineOptions& options, const PuzzleLimits& limits, u64 nodes, StopToken stop);

    // Those in the positions of the game, and the hardest of those that a move which was not played would have
    // allowed. A shot that stays on the board for several moves counts once.
    std::vector<Combination> find(const GameState& game, std::size_t most_traps);

private:
    struct Candidate;

    std::vector<Candidate> list_candidates(const GameState& game) const;
    std::optional<Combination> judge(const Candidate& candidate);
    bool weigh(GameState& state, const Shot& shot, Gain& gain);
    bool follow(GameState& state, const Shot& shot, Combination& combination);
    std::vector<SearchLine> search(const GameState& state, u64 effort, SearchRequest request = {});
    double chance_of(const GameState& state, Side side, u64 effort);

    Engine engine_;
    PuzzleLimits limits_;
    u64 nodes_;
    StopToken stop_;
    u64 spent_ = 0;  // on the candidate at hand
};

}  // namespace lasker
