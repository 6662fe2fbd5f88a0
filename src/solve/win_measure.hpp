#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "games/game_state.hpp"

namespace lasker {

// The worst that can happen under a winning strategy. WinMeasure{} is that of a game that is over. A run counts quiet
// plies in a row, as a quiet limit does, and only up to a position that still has a move.
struct WinMeasure {
    int plies = 0;
    int first_quiet_run = -1;  // the one that begins here
    int longest_quiet_run = 0;

    void add_move(const WinMeasure& after, bool is_quiet) {
        plies = std::max(plies, after.plies + 1);
        first_quiet_run = std::max(first_quiet_run, is_quiet ? after.first_quiet_run + 1 : 0);
        longest_quiet_run = std::max({longest_quiet_run, first_quiet_run, after.longest_quiet_run});
    }
    bool is_within(const WinMeasure& claim) const {
        return plies <= claim.plies && first_quiet_run <= claim.first_quiet_run &&
               longest_quiet_run <= claim.longest_quiet_run;
    }
    bool operator==(const WinMeasure&) const = default;
};

template <Game G>
bool is_quiet_move(const G& game, const typename G::Position& before, const typename G::Move& move,
                   const typename G::Position& after) {
    return game.advance({}, before, move, after).reversible_plies > 0;
}

// What the draw rules make of such a strategy, in a game that begins at its position with every count at zero.
struct DrawRuleBearing {
    bool holds = false;  // otherwise that is not shown, and another strategy may still win
    int longest_quiet_run = 0;
    std::optional<int> quiet_limit;  // nothing if there is none, or if it is not the only count
    bool counts_material = false;    // so that only the length of the win tells anything

    // A sentence.
    std::string text() const;
};

DrawRuleBearing draw_rule_bearing(const GameState& state, const WinMeasure& win);

}  // namespace lasker
