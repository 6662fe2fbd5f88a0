#pragma once

#include <algorithm>
#include <cmath>

#include "network/inference.hpp"
#include "solve/effort.hpp"
#include "solve/game_end.hpp"
#include "solve/solver_guides.hpp"

namespace lasker {

// First proof numbers, from the networks of proof costs. No result depends on them. One for each thread.
template <Learnable G>
class ProofCostGuide {
public:
    using Position = typename G::Position;

    // Without a price on the attacker's moves, shuffling would look free.
    static constexpr float price_of_a_move = 1.32F;

    ProofCostGuide(const G& game, const SolverGuides& guides, Meter& meter)
        : game_(game), attack_(game, *guides.attack_cost), defence_(game, *guides.defence_cost), meter_(meter) {}

    // The networks know only quiet positions with a choice, so captures and only moves are played out.
    float proof_number(const Position& position, Side attacker, int effort_left = 12) {
        const bool attacks = position.side == attacker;
        if (effort_left <= 0 || !game_.is_forced(position)) {
            const std::size_t choices = game_.count_moves(position);
            if (choices == 0) return attacker_has_won(game_, position, attacks) ? 0 : hopeless;
            if (choices > 1 || effort_left <= 0) return number_for(attacks ? attack_(position) : defence_(position));
        }
        typename G::Moves moves;
        game_.moves(position, moves);
        float number = attacks ? hopeless : 0;
        for (const auto& move : moves) {
            meter_.count();
            const float after =
                proof_number(game_.play(position, move), attacker, effort_left - (moves.size() > 1 ? 3 : 1));
            if (moves.size() == 1) return after;
            number = attacks ? std::min(number, after * price_of_a_move) : std::min(number + after, hopeless);
        }
        return number + 1;
    }

    // The inverse of number_for().
    static double cost_for(float number) {
        return std::min(knee * (std::pow(number, 1 / steepness) - 1), 2 * greatest_proof_cost);
    }

private:
    static constexpr float hopeless = 1e20F;
    // A proof number is a power of the cost's logarithm, and not the cost itself: the larger a guess, the less it is to
    // be trusted, and the more moves are worth a look. The figures were tuned on positions from self-play.
    static constexpr float knee = 2;
    static constexpr float steepness = 9.2F;

    static float number_for(int score) { return std::pow(1 + std::max(proof_cost_of(score), 0.3F) / knee, steepness); }

    const G& game_;
    Inference<G> attack_;
    Inference<G> defence_;
    Meter& meter_;
};

}  // namespace lasker
