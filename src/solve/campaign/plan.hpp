#pragma once

#include <limits>

#include "solve/campaign/graph.hpp"

namespace lasker {

enum class CampaignVerdict { open, won, refuted };

constexpr std::string_view name_of(CampaignVerdict verdict) {
    return verdict == CampaignVerdict::won ? "won" : verdict == CampaignVerdict::refuted ? "refuted" : "open";
}

// What follows from a graph's jobs: which nodes are won, which cannot be, and the attacker's cheapest way for the rest.
// It covers the nodes that the graph had when it was made.
class CampaignPlan {
public:
    explicit CampaignPlan(const CampaignGraph& graph);

    CampaignVerdict verdict(u32 node) const;
    // The guesses of the leaves that are still to be proven below it, added up.
    double cost(u32 node) const { return nodes_[node].cost; }
    // With each of the defender's different moves weighing the same.
    double share_proven(u32 node) const { return nodes_[node].share_proven; }
    const WinMeasure& measure(u32 won_node) const { return nodes_[won_node].measure; }
    // Of a split node at which the attacker moves, unless it cannot be won.
    MoveId choice(u32 node) const { return nodes_[node].choice; }
    // The attacker's choice, or each different move of the defender; none unless it is split. These form no cycle.
    std::vector<u32> successors(u32 node) const;
    // The won nodes, each after its successors.
    const std::vector<u32>& won_nodes() const { return won_nodes_; }

private:
    static constexpr double endless = std::numeric_limits<double>::infinity();

    struct Node {
        bool is_split = false;
        bool is_won = false;
        u32 choice = 0;
        WinMeasure measure;
        double cost = endless;
        double share_proven = 0;
    };

    template <class Start, class Through, class Settle>
    void settle_backwards(Start start, Through through, Settle settle);
    void find_wins();
    void find_costs();

    const CampaignGraph& graph_;
    std::vector<Node> nodes_;
    std::vector<u32> won_nodes_;
};

}  // namespace lasker
