#pragma once

#include "exact/bare_value.hpp"
#include "games/chess/position.hpp"
#include "tables/metric.hpp"

namespace lasker {

class GameState;

// No chess ending of this many men holds a win that the 50-move rule spoils when its count begins at 0.
constexpr int most_men_never_cursed = 4;

// Even with a count that has just begun.
inline bool is_too_slow_for_fifty_moves(const BareValue& bare) {
    return bare.least_plies_to_restart > fifty_move_plies;
}

BareValue bare_value_of(const TableValue& value);

// The same with what the position adds. In chess that is what its depths say about the 50-move count.
BareValue bare_value_of(const TableValue& value, const chess::Position& position);
template <class Position>
BareValue bare_value_of(const TableValue& value, const Position& /*position*/) {
    return bare_value_of(value);
}
// For the position that a game has reached.
BareValue bare_value_in(const GameState& state, const TableValue& value);

}  // namespace lasker
