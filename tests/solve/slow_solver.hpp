#pragma once

#include "base/random.hpp"
#include "games/game_state.hpp"

namespace lasker::test {

// Plain minimax, with no table and no order.
inline bool wins_within(GameState& state, Side winner, int plies, bool under_draw_rules = false) {
    const bool attacks = state.turn() == winner;
    if (state.move_count() == 0) return state.end()->result == (attacks ? Result::win : Result::loss);
    if (plies == 0 || (under_draw_rules && state.end())) return false;
    for (MoveId move = 0; move < state.move_count(); ++move) {
        state.play(move);
        const bool wins = wins_within(state, winner, plies - 1, under_draw_rules);
        state.undo();
        if (wins == attacks) return attacks;
    }
    return !attacks;
}

// Where having no move loses: the side to move wins within so many plies if they are odd, and loses if they are even.
inline bool ends_within(GameState& state, int plies) {
    return wins_within(state, plies % 2 == 1 ? state.turn() : opponent(state.turn()), plies);
}

inline std::optional<int> quickest_win(GameState& state, Side winner, int most_plies) {
    for (int plies = 0; plies <= most_plies; ++plies)
        if (wins_within(state, winner, plies)) return plies;
    return std::nullopt;
}

// Plays at random to the end of the game, or for long, and takes so many plies back.
inline void go_near_the_end(GameState& state, Random& random, int plies) {
    state.set_start();
    while (state.move_count() > 0 && state.played().size() < 300) state.play(random.below(state.move_count()));
    for (; plies > 0 && !state.played().empty(); --plies) state.undo();
    state.set_position(state.position());
}

}  // namespace lasker::test
