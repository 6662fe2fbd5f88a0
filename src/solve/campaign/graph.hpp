#pragma once

#include <deque>
#include <unordered_map>

#include "solve/campaign/directory.hpp"

namespace lasker {

// The top of a proof. Its nodes are the positions with a choice of moves, under exact keys with symmetric forms folded,
// so it has transpositions and cycles. It holds only what jobs have found about a position by itself; what follows from
// that is in a CampaignPlan.
class CampaignGraph {
public:
    static constexpr u32 root = 0;
    // Any job costs this much, even if the search is over.
    static constexpr double guess_of_a_found_win = 1000;

    enum class State { leaf, split, won, refuted };
    // A move, with the only moves that follow it.
    struct Edge {
        u32 node;
        bool is_repeat;     // an earlier edge of this node leads there too
        std::string plies;  // 'q' for a quiet one, and 'r' for one that restarts the count
    };
    struct Node {
        std::string position;  // the form that its edges or its strategy belong to; empty for an end of the game
        bool attacks = false;
        State state = State::leaf;
        std::vector<Edge> edges;
        std::vector<std::pair<u32, u32>> parents;  // each with its edge
        double guess = 0;                          // of its nodes, from before its job; 0 until there is one
        u64 nodes = 0;                             // that its jobs took
        // If it is won:
        WinMeasure measure;
        u64 proof_positions = 0;
        std::optional<StrategyPlace> strategy;  // nothing if the game is over
    };

    explicit CampaignGraph(const CampaignGoal& goal);

    u32 size() const { return u32(nodes_.size()); }
    const Node& operator[](u32 node) const { return nodes_[node]; }

    // Returns the job's node. Throws InputError if the job does not fit the game.
    u32 add(const CampaignJob& job);
    // Where a move leads, from the position of a node that is split. The only moves after it are played too.
    u32 follow(GameState& state, MoveId move) const;

private:
    // Where the game ends, or only moves go round for ever.
    static constexpr u32 won_end = 1;
    static constexpr u32 other_end = 2;

    std::string key_of(const GameState& state) const;
    bool is_won_end(const GameState& state) const;
    std::optional<u32> play_on(GameState& state, MoveId move, std::string& plies) const;
    u32 node_at(const GameState& state);
    void split(u32 node, const std::vector<float>& guesses);

    Side attacker_;
    std::unique_ptr<GameState> state_;
    std::deque<Node> nodes_;
    std::unordered_map<std::string, u32> numbers_;
};

}  // namespace lasker
