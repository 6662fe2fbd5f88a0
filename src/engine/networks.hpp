#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "network/network.hpp"
#include "search/tuning.hpp"

namespace lasker {

// The network that ships for this game, board and rules, or null.
const Network* built_in_network(const GameSpec& game);

// The network that the options choose for a game, to guide the solver; null for none. Throws InputError.
std::shared_ptr<const Network> guiding_network(const GameState& game, const EngineOptions& options);

// The search's numbers for a network, or for the hand-written evaluation if it is null, with these changes. Throws
// InputError for one that is not NAME=VALUE.
Tuning tuning_for(const Network* network, std::span<const std::string> changes);

}  // namespace lasker
