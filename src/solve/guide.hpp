#pragma once

#include <algorithm>

#include "search/evaluator.hpp"
#include "solve/effort.hpp"

namespace lasker {

// The evaluation that steers the solver. No result depends on it. One for each thread.
template <Playable G>
class SolverGuide {
public:
    SolverGuide(const G& game, const Network* network, Meter& meter)
        : game_(game), evaluate_(game, {.network = network}), learned_(network != nullptr), meter_(meter) {}

    // For one side, once the forced moves are played out.
    int score(const typename G::Position& position, Side side) {
        const int for_mover = resolve(position, -decided, decided, most_forced_plies);
        return position.side == side ? for_mover : -for_mover;
    }

private:
    static constexpr int decided = 5000;
    static constexpr int most_forced_plies = 12;

    int resolve(const typename G::Position& position, int alpha, int beta, int plies) {
        if (plies == 0 || !game_.is_forced(position)) {
            if (game_.count_moves(position) == 0) return final_score(position);
            // A network alone hardly tells one won position from another.
            const int by_hand = game_.evaluate(position);
            return std::clamp(learned_ ? (evaluate_(position) + by_hand) / 2 : by_hand, -decided, decided);
        }
        typename G::Moves moves;
        game_.moves(position, moves);
        if (moves.empty()) return final_score(position);
        int best = -decided;
        for (const auto& move : moves) {
            meter_.count();
            best = std::max(best, -resolve(game_.play(position, move), -beta, -std::max(alpha, best), plies - 1));
            if (best >= beta || meter_.stopped()) break;
        }
        return best;
    }

    int final_score(const typename G::Position& position) const {
        return (int(game_.outcome(position)) - int(Result::draw)) * decided;
    }

    const G& game_;
    Evaluator<G> evaluate_;
    bool learned_;
    Meter& meter_;
};

}  // namespace lasker
