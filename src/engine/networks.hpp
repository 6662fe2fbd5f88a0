#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "network/network.hpp"

namespace lasker {

// The network that ships for this game, board and rules, or null.
const Network* built_in_network(const GameSpec& game);

// The network that the options choose for a game, to guide the solver; null for none. Throws InputError.
std::shared_ptr<const Network> guiding_network(const GameState& game, const EngineOptions& options);

}  // namespace lasker
