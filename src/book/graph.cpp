#include "book/graph.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

namespace lasker {
namespace {

// The book's owner plays the best moves or nearly, so its own mistakes are worth less preparation than the opponent's.
constexpr int own_mistake_weight = 3;

BookValue best_of_moves(const BookGraph& graph, const BookNode& node) {
    BookValue best = graph[node.successors.front()].value.for_mover();
    for (const u32 successor : node.successors)
        if (const BookValue value = graph[successor].value.for_mover(); value.is_better_than(best)) best = value;
    return best;
}

// Sweeps from the newest node to the root, since most successors are newer, until no value changes.
template <class Update>
void settle(BookGraph& graph, Update update) {
    for (bool changed = true; changed;) {
        changed = false;
        for (auto node = graph.rbegin(); node != graph.rend(); ++node) {
            if (node->successors.empty()) continue;
            const BookValue before = node->value;
            update(node->value, best_of_moves(graph, *node));
            changed |= node->value != before;
        }
    }
}

struct LeafAtPly {
    u32 node;
    int ply;
};

std::vector<LeafAtPly> nearest_leaves_first(const BookGraph& graph) {
    std::vector<LeafAtPly> queue{{0, 0}};
    std::vector<bool> queued(graph.size());
    queued[0] = true;
    for (std::size_t next = 0; next < queue.size(); ++next)
        for (const u32 successor : graph[queue[next].node].successors)
            if (!queued[successor]) {
                queued[successor] = true;
                queue.push_back({successor, queue[next].ply + 1});
            }
    std::erase_if(queue, [&](LeafAtPly leaf) { return !graph[leaf.node].is_open_leaf(); });
    return queue;
}

// Dijkstra's algorithm. Each node is met twice: with the book's owner to move, and with the opponent.
std::vector<u32> cheapest_leaves_first(const BookGraph& graph, double drop_out) {
    using Arrival = std::tuple<double, u32, bool>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
    arrivals.emplace(0, 0, true);
    arrivals.emplace(0, 0, false);
    std::vector<bool> met(2 * graph.size());
    std::vector<u32> leaves;
    while (!arrivals.empty()) {
        const auto [cost, index, owner_moves] = arrivals.top();
        arrivals.pop();
        if (met[2 * index + owner_moves]) continue;
        met[2 * index + owner_moves] = true;

        const BookNode& node = graph[index];
        if (node.is_open_leaf() && !is_decisive(node.value.score) && !met[2 * index + !owner_moves])
            leaves.push_back(index);
        const double choice = node.successors.size() > 1 ? drop_out : 0;
        for (const u32 successor : node.successors) {
            const int mistake = node.value.score - graph[successor].value.for_mover().score;
            arrivals.emplace(cost + choice + mistake * (owner_moves ? own_mistake_weight : 1), successor, !owner_moves);
        }
    }
    return leaves;
}

}  // namespace

void back_up(BookGraph& graph) {
    for (BookNode& node : graph)
        if (!node.successors.empty()) node.value = {0, BookValue::longest, BookValue::longest};
    // From a draw, a score moves only away from 0, and only as far as one side can force. Then lines only shorten.
    settle(graph, [](BookValue& value, BookValue best) { value.score = best.score; });
    settle(graph, [](BookValue& value, BookValue best) {
        if (best.plies < value.plies) value = best;
    });
}

std::optional<int> full_width_plies(const BookGraph& graph) {
    const auto leaves = nearest_leaves_first(graph);
    if (leaves.empty()) return std::nullopt;
    return leaves.front().ply - 1;
}

std::vector<u32> leaves_by_urgency(const BookGraph& graph, int full_plies, double drop_out) {
    std::vector<u32> near;
    for (const LeafAtPly leaf : nearest_leaves_first(graph))
        if (leaf.ply <= full_plies) near.push_back(leaf.node);
    return near.empty() ? cheapest_leaves_first(graph, drop_out) : near;
}

}  // namespace lasker
