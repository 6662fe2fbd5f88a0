#pragma once

#include <string_view>

#include "games/game_state.hpp"

namespace lasker {

// A sentence that tells a player how the game is won. Empty unless the goal is an unusual one.
std::string_view goal_words(const GameState& state);

}  // namespace lasker
