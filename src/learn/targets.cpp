#include "learn/targets.hpp"

#include <algorithm>
#include <cmath>

#include "search/score.hpp"

namespace lasker {
namespace {

double share_at(const ScoredGame& game, Side first, std::size_t ply) {
    const bool white_moves = (first == Side::white) == (ply % 2 == 0);
    return double(white_moves ? game.result_for_white : reversed(game.result_for_white)) / 2;
}

double logistic(double value) { return 1 / (1 + std::exp(-value)); }

}  // namespace

double fit_score_scale(std::span<const ScoredGame> games, Side first) {
    constexpr double least = 20;
    constexpr double most = 2000;
    constexpr std::size_t enough_games = 20'000;
    // The likelihood is concave in 1 / scale, so its slope changes sign once.
    const auto is_too_small = [&](double scale) {
        double slope = 0;
        for (const ScoredGame& game : games.first(std::min(games.size(), enough_games)))
            for (std::size_t ply = game.plies.size(); ply-- > 0;) {
                const int score = game.plies[ply].score;
                if (score == ScoredGame::detour) break;
                if (!is_decisive(score)) slope += score * (share_at(game, first, ply) - logistic(score / scale));
            }
        return slope < 0;
    };
    static_assert(is_decisive(ScoredGame::not_searched), "so it is left out above");
    double low = least;
    double high = most;
    while (high > 1.002 * low) {
        const double middle = std::sqrt(low * high);
        (is_too_small(middle) ? low : high) = middle;
    }
    return high;
}

std::vector<float> training_targets(const ScoredGame& game, Side first, double score_scale, double foresight) {
    std::vector<float> targets(game.plies.size());
    double target = share_at(game, first, targets.size());
    double trust = foresight;
    for (std::size_t ply = targets.size(); ply-- > 0;) {
        target = 1 - target;
        if (game.plies[ply].score == ScoredGame::detour) trust = 0;
        if (game.plies[ply].was_searched()) {
            target = trust * target + (1 - trust) * logistic(game.plies[ply].score / score_scale);
            trust = foresight;
        }
        targets[ply] = float(target);
    }
    return targets;
}

}  // namespace lasker
