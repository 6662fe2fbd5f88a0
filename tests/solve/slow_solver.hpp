#pragma once

#include "base/random.hpp"
#include "games/game_state.hpp"

namespace lasker::test {

// Plain minimax, with no table and no order: the side to move wins within so many plies if they are odd, and loses
// within them if they are even.
inline bool ends_within(GameState& state, int plies) {
    const bool attacks = plies % 2 == 1;
    if (state.move_count() == 0) return !attacks && state.end()->result == Result::loss;
    if (plies == 0) return false;
    for (MoveId move = 0; move < state.move_count(); ++move) {
        state.play(move);
        const bool ends = ends_within(state, plies - 1);
        state.undo();
        if (ends == attacks) return attacks;
    }
    return !attacks;
}

// Plays at random to the end of the game, or for long, and takes so many plies back.
inline void go_near_the_end(GameState& state, Random& random, int plies) {
    state.set_start();
    while (state.move_count() > 0 && state.played().size() < 300) state.play(random.below(state.move_count()));
    for (; plies > 0 && !state.played().empty(); --plies) state.undo();
    state.set_position(state.position());
}

}  // namespace lasker::test
