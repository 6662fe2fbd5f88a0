#pragma once

#include "generate/ending.hpp"

namespace lasker::sliced {

// For Laska and draughts. A name that ends in "_wdl" means results alone, as does a Laska ending of ten stones or more.
std::unique_ptr<Ending> open_ending(const GameState& game, std::string_view name);
std::unique_ptr<Ending> ending_of(const GameState& state);

}  // namespace lasker::sliced
