#include "solve/campaign/estimate.hpp"

#include <algorithm>
#include <cmath>

namespace lasker {
namespace {

// These were measured on campaigns that were then proven: the factors that hold the error of the guesses' sum four
// times in five, and the growth that such campaigns show by chance, and by moves that the attacker later gives up. The
// sum is more often far too high than far too low, since the attacker may find a short cut.
constexpr double spread_below = 30;
constexpr double spread_above = 6;
constexpr double harmless_growth = 30;
constexpr double greatest_growth = 1e100;

// The fewest choices from the root; -1 for a node whose parent's job has not been read yet.
std::vector<int> depths_in(const CampaignGraph& graph) {
    std::vector<int> depths(graph.size(), -1);
    depths[CampaignGraph::root] = 0;
    std::vector<u32> met{CampaignGraph::root};
    for (std::size_t next = 0; next < met.size(); ++next)
        for (const auto& edge : graph[met[next]].edges) {
            if (depths[edge.node] >= 0) continue;
            depths[edge.node] = depths[met[next]] + 1;
            met.push_back(edge.node);
        }
    return depths;
}

// The guesses that a split puts in the place of a node's own. A position that was met before adds nothing.
double guesses_after(const CampaignGraph& graph, u32 node) {
    std::optional<double> cheapest;
    double sum = 0;
    for (const auto& edge : graph[node].edges) {
        const CampaignGraph::Node& child = graph[edge.node];
        if (edge.is_repeat || child.state == CampaignGraph::State::refuted) continue;
        const double added = child.parents.front().first == node ? child.guess : 0;
        if (!graph[node].attacks) {
            sum += added;
        } else if (!cheapest || child.guess < *cheapest) {
            cheapest = child.guess;
            sum = added;
        }
    }
    return sum;
}

// By depth, how many times its guess a leaf costs in the end. This is Knuth's estimate of a tree, with the jobs of each
// depth pooled: they turned their guesses into work done and into new guesses, which grow by the next depth's factor.
std::vector<double> growth_by_depth(const CampaignGraph& graph, const std::vector<int>& depths) {
    struct Level {
        double guessed = 0;
        double spent = 0;
        double passed_on = 0;
    };
    std::vector<Level> levels(std::size_t(std::ranges::max(depths)) + 1);
    for (u32 node = 0; node < graph.size(); ++node) {
        if (depths[node] <= 0 || graph[node].nodes == 0 || graph[node].state == CampaignGraph::State::refuted) continue;
        Level& level = levels[depths[node]];
        level.guessed += graph[node].guess;
        level.spent += double(graph[node].nodes);
        if (graph[node].state == CampaignGraph::State::split) level.passed_on += guesses_after(graph, node);
    }
    std::vector<double> growth(levels.size() + 1, 1);
    for (std::size_t depth = levels.size(); depth-- > 0;) {
        const auto& [guessed, spent, passed_on] = levels[depth];
        const double deeper = growth[depth + 1];
        growth[depth] = guessed > 0 ? std::min((spent + passed_on * deeper) / guessed, greatest_growth) : deeper;
    }
    return growth;
}

}  // namespace

std::vector<u32> open_leaves(const CampaignGraph& graph, const CampaignPlan& plan) {
    std::vector<bool> is_met(graph.size());
    std::vector<u32> leaves;
    for (std::vector<u32> waiting{CampaignGraph::root}; !waiting.empty();) {
        const u32 node = waiting.back();
        waiting.pop_back();
        if (is_met[node] || plan.verdict(node) != CampaignVerdict::open) continue;
        is_met[node] = true;
        if (graph[node].state == CampaignGraph::State::leaf) leaves.push_back(node);
        std::ranges::copy(plan.successors(node), std::back_inserter(waiting));
    }
    return leaves;
}

// The guesses are good only near the end of a game. Far from it they are too low by many powers of ten, which shows as
// growth, but growth is too noisy to better them where they are good. So it counts only beyond what is harmless, and
// the more it counts the wider the interval is.
RestEstimate estimate_rest(const CampaignGraph& graph, const CampaignPlan& plan) {
    const std::vector<int> depths = depths_in(graph);
    const std::vector<double> growth = growth_by_depth(graph, depths);
    double guessed = 0;
    double grown = 0;
    for (const u32 leaf : open_leaves(graph, plan)) {
        guessed += graph[leaf].guess;
        grown += graph[leaf].guess * growth[depths[leaf]];
    }
    const double excess = std::max(grown / guessed / harmless_growth, 1.0);
    RestEstimate rest{guessed * excess, guessed * std::sqrt(excess) / spread_below};
    for (u32 node = 0; node < graph.size() && !rest.most; ++node)
        if (graph[node].nodes > 0 && graph[node].state != CampaignGraph::State::split)
            rest.most = rest.nodes * std::sqrt(excess) * spread_above;
    return rest;
}

}  // namespace lasker
