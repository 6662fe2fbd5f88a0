#pragma once

#include "games/game_state.hpp"

namespace lasker {

// Guesses what a leaf of a campaign will cost. The guess chooses the attacker's moves and the order of the jobs, and
// the estimate begins from it. No claim depends on it.
class CostGuide {
public:
    virtual ~CostGuide() = default;

    // In positions searched, and above 0. The proof number is the solver's, from the job that made this leaf.
    virtual double nodes_to_prove(const GameState& leaf, Side attacker, double proof_number) const = 0;

    // By the proof number alone.
    static const CostGuide& usual();
};

}  // namespace lasker
