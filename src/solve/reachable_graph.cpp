#include "solve/reachable_graph.hpp"

#include <numeric>

namespace lasker {

std::vector<u32> MoveGraph::solve_backwards(WinParity parity) {
    const std::size_t count = move_counts.size();
    std::vector<u64> first_predecessor(count + 1);
    for (const u32 successor : successors) ++first_predecessor[successor];
    std::partial_sum(first_predecessor.begin(), first_predecessor.end(), first_predecessor.begin());
    std::vector<u32> predecessors(successors.size());
    for (u32 position = 0; position < count; ++position)
        for (u32 move = 0; move < move_counts[position]; ++move, successors.pop_front())
            predecessors[--first_predecessor[successors.front()]] = position;

    std::vector<u32> lengths(count, drawn);
    std::vector<u32> decided = std::move(ends);  // shortest first
    decided.reserve(count);
    for (const u32 position : decided) lengths[position] = 0;
    for (std::size_t next = 0; next < decided.size(); ++next) {
        const u32 position = decided[next];
        const bool is_lost = !parity.mover_wins_in(int(lengths[position]));
        for (u64 edge = first_predecessor[position]; edge < first_predecessor[position + 1]; ++edge) {
            const u32 before = predecessors[edge];
            if (lengths[before] != drawn || (!is_lost && --move_counts[before] > 0)) continue;
            lengths[before] = lengths[position] + 1;
            decided.push_back(before);
        }
    }
    *this = {};
    return lengths;
}

}  // namespace lasker
