#pragma once

#include "games/laska/laska.hpp"

namespace lasker::laska {

// True only if no move ends the game. A step takes no stone and fills one square, so the other side still has a move
// if it now has two squares to step to.
inline bool cannot_win_at_once(const Laska& game, const Position& position) {
    const Side other = opponent(position.side);
    Bitboard targets = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < 4; ++direction) {
        const Bitboard movers = position.enemy() & (is_forward(direction, other) ? ~Bitboard{0} : position.officers);
        targets |= leading_to(movers & game.geometry().can_step[direction], direction ^ 2);
    }
    return count_bits(targets & ~position.occupied()) >= 2 && !game.is_forced(position);
}

}  // namespace lasker::laska
