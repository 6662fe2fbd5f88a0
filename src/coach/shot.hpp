#pragma once

#include <optional>
#include <vector>

#include "games/game_state.hpp"

namespace lasker {

// A line in which every move of the attacker forces the reply, and which seems to leave the attacker better off.
struct Shot {
    std::vector<MoveId> line;
    int material = 0;  // gained by its end, in hundredths of a man
    // The best forcing line for each other first move, unless that seems to lose something.
    std::vector<std::vector<MoveId>> rivals;
};

// The best shot of the side to move, by the hand-written evaluation. Nothing if that side has to capture or is in
// check, or gains by simply taking something. It costs a few dozen positions, and overlooks every quiet defence.
std::optional<Shot> find_shot(const GameState& state);

}  // namespace lasker
