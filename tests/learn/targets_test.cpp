#include "learn/targets.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace lasker {
namespace {

using testing::FloatNear;

// At this scale a score of 100 stands for three quarters of the point.
const double scale = 100 / std::log(3);

ScoredGame won_by_white(const std::vector<i16>& scores) {
    ScoredGame game{.result_for_white = Result::win};
    for (const i16 score : scores) game.plies.push_back({0, score});
    return game;
}

TEST(TrainingTargets, BlendEachScoreWithWhatFollowed) {
    const auto targets = training_targets(won_by_white({0, ScoredGame::not_searched, 100}), Side::white, scale, 0.5);
    EXPECT_THAT(targets[2], FloatNear((0.75F + 1) / 2, 1e-6F));
    EXPECT_THAT(targets[0], FloatNear((0.5F + 0.875F) / 2, 1e-6F));
}

TEST(TrainingTargets, LearnNothingFromBeyondADetour) {
    const auto targets = training_targets(won_by_white({0, 100, ScoredGame::detour, -100}), Side::white, scale, 0.5);
    EXPECT_THAT(targets[1], FloatNear(0.75F, 1e-6F));
    EXPECT_THAT(targets[0], FloatNear((0.5F + 0.25F) / 2, 1e-6F));
}

TEST(ScoreScale, IsFittedToTheScoresAfterTheLastDetour) {
    std::vector<ScoredGame> games(4, won_by_white({-900, ScoredGame::detour, 100}));
    games[0].result_for_white = Result::loss;
    EXPECT_NEAR(fit_score_scale(games, Side::white), scale, 0.5);
}

}  // namespace
}  // namespace lasker
