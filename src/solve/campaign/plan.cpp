#include "solve/campaign/plan.hpp"

#include <queue>
#include <ranges>

namespace lasker {
namespace {

// Without a price on the attacker's moves, shuffling would look free.
constexpr double price_of_a_move = 1.1;
constexpr double greatest_cost = 1e100;

void add_edge(WinMeasure& measure, WinMeasure after, const CampaignGraph::Edge& edge) {
    for (const char ply : std::views::reverse(std::string_view(edge.plies).substr(1))) {
        WinMeasure before;
        before.add_move(after, ply == 'q');
        after = before;
    }
    measure.add_move(after, edge.plies[0] == 'q');
}

}  // namespace

CampaignPlan::CampaignPlan(const CampaignGraph& graph) : graph_(graph), nodes_(graph.size()) {
    for (u32 node = 0; node < graph.size(); ++node)
        nodes_[node].is_split = graph[node].state == CampaignGraph::State::split;
    find_wins();
    find_costs();
}

// Knuth's form of Dijkstra's algorithm. Nodes are settled backwards from those that `start` gives a value, the least
// value first: one of the attacker's by its best settled child, and one of the defender's once all its children are.
// So a node rests only on nodes that were settled before it, whatever the way to it, and a cycle supports nothing. A
// node that is never settled is one from which the attacker cannot force its way to any of the starts.
//
// `through` gives a split node's value by the edge that was settled last, which is no less than that child's.
template <class Start, class Through, class Settle>
void CampaignPlan::settle_backwards(Start start, Through through, Settle settle) {
    using Offer = std::tuple<double, u32, u32>;  // a value, for a node, by an edge
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
    std::vector<std::size_t> awaited(nodes_.size());
    std::vector<bool> is_settled(nodes_.size());
    for (u32 node = 0; node < nodes_.size(); ++node) {
        if (const std::optional<double> value = start(node))
            offers.emplace(*value, node, 0);
        else if (nodes_[node].is_split)
            awaited[node] = graph_[node].edges.size();
    }
    while (!offers.empty()) {
        const auto [value, node, edge] = offers.top();
        offers.pop();
        if (is_settled[node]) continue;
        is_settled[node] = true;
        settle(node, value, edge);
        for (const auto& [parent, its_edge] : graph_[node].parents) {
            if (awaited[parent] == 0) continue;
            --awaited[parent];
            if ((awaited[parent] == 0 || graph_[parent].attacks) && !is_settled[parent])
                offers.emplace(through(parent, its_edge), parent, its_edge);
        }
    }
}

void CampaignPlan::find_wins() {
    const auto measure_through = [&](u32 node, u32 last) {
        if (!nodes_[node].is_split) return graph_[node].measure;
        WinMeasure measure;
        const std::span edges(graph_[node].edges);
        for (const auto& edge : graph_[node].attacks ? edges.subspan(last, 1) : edges)
            add_edge(measure, nodes_[edge.node].measure, edge);
        return measure;
    };
    settle_backwards(
        [&](u32 node) {
            const bool is_won = graph_[node].state == CampaignGraph::State::won;
            return is_won ? std::optional<double>(graph_[node].measure.plies) : std::nullopt;
        },
        [&](u32 node, u32 edge) { return double(measure_through(node, edge).plies); },
        [&](u32 node, double /*plies*/, u32 edge) {
            nodes_[node] = {nodes_[node].is_split, true, edge, measure_through(node, edge), 0, 1};
            won_nodes_.push_back(node);
        });
}

void CampaignPlan::find_costs() {
    settle_backwards(
        [&](u32 node) -> std::optional<double> {
            if (nodes_[node].is_won) return 0;
            return graph_[node].state == CampaignGraph::State::leaf ? std::optional(graph_[node].guess) : std::nullopt;
        },
        [&](u32 node, u32 edge) {
            double cost = 0;
            if (graph_[node].attacks)
                cost = price_of_a_move * nodes_[graph_[node].edges[edge].node].cost;
            else
                for (const u32 child : successors(node)) cost += nodes_[child].cost;
            return std::min(cost, greatest_cost);
        },
        [&](u32 node, double cost, u32 edge) {
            if (nodes_[node].is_won) return;
            nodes_[node].cost = cost;
            nodes_[node].choice = edge;
            const std::vector<u32> children = successors(node);
            for (const u32 child : children)
                nodes_[node].share_proven += nodes_[child].share_proven / double(children.size());
        });
}

CampaignVerdict CampaignPlan::verdict(u32 node) const {
    if (nodes_[node].is_won) return CampaignVerdict::won;
    return nodes_[node].cost == endless ? CampaignVerdict::refuted : CampaignVerdict::open;
}

std::vector<u32> CampaignPlan::successors(u32 node) const {
    if (!nodes_[node].is_split) return {};
    if (graph_[node].attacks) return {graph_[node].edges[nodes_[node].choice].node};
    std::vector<u32> children;
    for (const auto& edge : graph_[node].edges)
        if (!edge.is_repeat) children.push_back(edge.node);
    return children;
}

}  // namespace lasker
