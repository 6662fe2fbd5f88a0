#pragma once

#include <functional>

#include "generate/ending.hpp"
#include "tables/chess/table_set.hpp"

namespace lasker::chess {

struct PlacedMan {
    Side side;
    Kind kind;
    int square;
};

// "Ka1" for White, "kh8" for Black. Throws InputError.
PlacedMan read_placed_man(std::string_view text);

// The positions wanted from one table, in its own colours.
struct Selection {
    Side to_move;
    bool won;                              // by White
    std::pair<int, int> depths{0, never};  // as the table stores them
    std::vector<PlacedMan> men;
    const TableSet* not_won_by_black = nullptr;  // to keep the draws alone
    bool with_other_side = false;                // to move, whose positions are selected before or after these
};

// Both return false as soon as the visitor does.
using TypedVisitor = std::function<bool(const Position&)>;
// Depths that a file leaves out are found from the other side's, all over it. `roomy` keeps those that were unpacked.
bool select_positions(const Table& table, const Selection& selection, const JobOptions& options, BlockCache& roomy,
                      const TypedVisitor& visitor);
// With White to move, the placements in which White does not win but Black to move loses, or in which
// the 50-move rule spoils only the win of White to move.
bool select_zugzwangs(const Table& table, const JobOptions& options, const TypedVisitor& visitor);

}  // namespace lasker::chess
