#pragma once

#include "engine/engine.hpp"
#include "network/network.hpp"
#include "search/tuning.hpp"
#include "solve/solver_guides.hpp"

namespace lasker {

// The network that ships for this game, board and rules, or null.
const Network* built_in_network(const GameSpec& game);

// The networks that the options choose for a game. One that is given guides alone. Throws InputError.
SolverGuides solver_guides(const GameState& game, const EngineOptions& options);

// The search's numbers for a network, or for the hand-written evaluation if it is null, with these changes. Throws
// InputError for one that is not NAME=VALUE.
Tuning tuning_for(const Network* network, std::span<const std::string> changes);

}  // namespace lasker
