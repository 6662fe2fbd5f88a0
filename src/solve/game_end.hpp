#pragma once

#include "games/game.hpp"
#include "solve/bounds.hpp"

namespace lasker {

// Having no move either wins wherever it happens, or never does. So any position tells which.
template <Game G>
WinParity win_parity(const G& game) {
    return {game.outcome(game.start()) != Result::win};
}

// For a position without a legal move.
template <Game G>
bool attacker_has_won(const G& game, const typename G::Position& position, bool attacker_moves) {
    return game.outcome(position) == (attacker_moves ? Result::win : Result::loss);
}

}  // namespace lasker
