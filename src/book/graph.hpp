#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/book.hpp"

namespace lasker {

// A position of a book that is being grown.
struct BookNode {
    u64 fingerprint = 0;
    std::string position;
    std::vector<u32> successors;  // one for each legal move, or none
    BookValue value;              // a leaf's comes from a search or from the rules
    bool game_over = false;

    bool is_open_leaf() const { return successors.empty() && !game_over; }
};

// The root is first. Transpositions make it a graph, and it may have cycles.
using BookGraph = std::vector<BookNode>;

// Gives every inner node its minimax value. Play that never leaves a cycle is a draw.
void back_up(BookGraph& graph);

// To this ply, every position has its moves. Nothing if the graph holds the whole game.
std::optional<int> full_width_plies(const BookGraph& graph);

// The leaves to expand, most urgent first. While there are any within `full_plies` of the root, those alone. After that
// it is drop-out expansion: each choice on the way to a leaf costs `drop_out`, each mistake what it gives away, and the
// cheapest leaves come first. Leaves that a search has decided are left alone.
std::vector<u32> leaves_by_urgency(const BookGraph& graph, int full_plies, double drop_out);

}  // namespace lasker
