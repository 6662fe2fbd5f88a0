#include "match/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"
#include "match/limits.hpp"
#include "support/refusal.hpp"

namespace lasker::match {
namespace {

// Every pair of one point is counted as two draws.
MatchScore tally_of(const PairCounts& pairs) {
    return {2 * pairs[4] + pairs[3], pairs[1] + 2 * pairs[2] + pairs[3], 2 * pairs[0] + pairs[1], pairs};
}

// A pair of independent games, two fifths of them drawn, between players this far apart.
std::size_t random_pair(Random& random, double elo) {
    const double wins = 1 / (1 + std::pow(10, -elo / 400)) - 0.2;
    std::size_t half_points = 0;
    for (int game = 0; game < 2; ++game) {
        const double draw = random.fraction();
        half_points += draw < wins ? 2 : draw < wins + 0.4 ? 1 : 0;
    }
    return half_points;
}

// The ratios were computed in Python by another method, which climbs the likelihood over the five probabilities
// directly; the errors from the list of pair scores and a numerical derivative.
TEST(MatchStatistics, AgreeWithIndependentFigures) {
    struct Row {
        PairCounts pairs;
        Sprt test;
        double ratio, elo, error;
    };
    for (const Row& row : {Row{{20, 110, 300, 140, 30}, {0, 5}, 1.589581, 14.484869, 12.002786},
                           Row{{365, 1618, 3029, 1500, 300}, {0, 5}, -11.728944, -6.325128, 3.797614},
                           Row{{3, 0, 10, 0, 9}, {-10, 30}, 1.144022, 97.215219, 107.652258},
                           Row{{0, 0, 2, 0, 21}, {0, 50}, 3.072693, 536.969072, 240.507312}}) {
        EXPECT_NEAR(row.test.log_likelihood_ratio(row.pairs), row.ratio, 1e-5);
        EXPECT_NEAR(tally_of(row.pairs).elo().value(), row.elo, 1e-5);
        EXPECT_NEAR(tally_of(row.pairs).elo_error().value(), row.error, 1e-5);
    }
    EXPECT_NEAR(Sprt{}.upper_bound(), std::log(19), 1e-12);
    EXPECT_NEAR(read_sprt("0, 5, 0.05, 0.1").lower_bound(), -2.251292, 1e-6);
}

TEST(MatchStatistics, WhatIsNotKnownIsNothing) {
    EXPECT_FALSE(MatchScore{}.share() || MatchScore{}.elo() || MatchScore{}.elo_error());
    EXPECT_FALSE(tally_of({0, 0, 0, 0, 7}).elo());
    EXPECT_FALSE(tally_of({7, 0, 0, 0, 0}).elo_error());
    EXPECT_FALSE(tally_of({0, 1, 0, 0, 0}).elo_error());
    EXPECT_FALSE(tally_of({0, 0, 9, 0, 0}).elo_error());
    EXPECT_EQ(Sprt{}.decision({}), SprtDecision::undecided);
}

TEST(MatchStatistics, AFewLikePairsDecideNothing) {
    EXPECT_EQ(Sprt{}.decision({0, 0, 0, 0, 10}), SprtDecision::undecided);
    EXPECT_EQ(Sprt{}.decision({0, 0, 10, 0, 0}), SprtDecision::undecided);
    EXPECT_EQ(Sprt{}.decision({0, 0, 0, 0, 1000}), SprtDecision::accepted);
    EXPECT_EQ(Sprt{}.decision({0, 0, 1000, 0, 0}), SprtDecision::rejected);
}

TEST(MatchStatistics, TheIntervalHoldsTheTruthNineteenTimesInTwenty) {
    Random random(1);
    int held = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        PairCounts pairs{};
        for (int pair = 0; pair < 200; ++pair) ++pairs[random_pair(random, 80)];
        held += std::abs(*tally_of(pairs).elo() - 80) < *tally_of(pairs).elo_error();
    }
    EXPECT_NEAR(held, 1900, 35);
}

TEST(MatchStatistics, SlowTheSequentialTestErrsAsOftenAsItSays) {
    const Sprt test{0, 60};
    Random random(2);
    for (const double truth : {test.elo0, test.elo1}) {
        int wrong = 0;
        for (int trial = 0; trial < 300; ++trial) {
            PairCounts pairs{};
            while (test.decision(pairs) == SprtDecision::undecided) ++pairs[random_pair(random, truth)];
            wrong += (test.decision(pairs) == SprtDecision::accepted) == (truth == test.elo0);
        }
        EXPECT_NEAR(wrong, 15, 11);
    }
}

TEST(MatchLimits, BadTestsAndClocksAreRefused) {
    for (const char* text : {"", "5", "5,0", "0,nan", "0,5,0.05", "0,5,0,0.05", "0,5,0.6,0.1", "a,b", "0,inf"})
        EXPECT_REFUSED(read_sprt(text), "ELO0,ELO1");
    for (const char* text : {"", "0", "-1", "1+", "1+2+3", "0/60", "x/60", "1/2/3", "nan", "1+inf", "1:30"})
        EXPECT_REFUSED(read_time_control(text), "[MOVES/]SECONDS");
}

TEST(MatchLimits, AClockGainsItsIncrementAndItsPeriods) {
    GameClock clock(read_time_control(" 2 / 10 + 0.5"));
    clock.spend(3);
    EXPECT_EQ(clock.left().remaining, 7.5);
    EXPECT_EQ(clock.left().moves_to_go, 1);
    clock.spend(1);
    EXPECT_EQ(clock.left().remaining, 17);
    EXPECT_EQ(clock.left().moves_to_go, 2);
}

}  // namespace
}  // namespace lasker::match
