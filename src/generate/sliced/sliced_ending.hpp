#pragma once

#include "generate/catalogue.hpp"

namespace lasker::sliced {

// For Laska and draughts. A name that ends in "_wdl" means results alone, as does a Laska ending of ten stones or more.
std::unique_ptr<Ending> open_ending(const GameState& game, std::string_view name);
std::unique_ptr<Ending> ending_of(const GameState& state);

std::string results_alone_name(std::string_view name);
// All with that many pieces, each after those that it leads to. Throws InputError for another game.
std::vector<std::string> draughts_ending_names(const GameState& game, int least, int most, Wanted wanted);

}  // namespace lasker::sliced
