#include "solve/solution.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "base/memory.hpp"
#include "games/open.hpp"
#include "slow_solver.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

using Verdicts = std::map<std::string, std::string>;

Solution solved(const GameState& state, const SolveRequest& request = {}, const JobOptions& job = {}) {
    return solve_position(state, request, {}, job);
}

Verdicts verdicts_of(const GameState& state, const Solution& solution) {
    Verdicts all;
    for (MoveId move = 0; move < solution.moves.size(); ++move)
        all[state.write_move(move)] = solution.moves[move].text();
    return all;
}

// The figures are Klasen and Steuer's.
TEST(Solve, BlackWinsThreeByThreeInFour) {
    for (const std::string rule : {"onward", "never", "any"})
        EXPECT_EQ(solved(*open_game({"laska", "3x3", {{"rejump", rule}}})).bounds.text(), "loss in 4 plies");
}

TEST(Solve, SlowEveryFirstMoveOnFiveByFive) {
    const auto state = open_game({"laska", "5x5"});
    const Solution solution = solved(*state, {.all_moves = true}, {.threads = 2});
    EXPECT_EQ(verdicts_of(*state, solution), (Verdicts{{"b2-c3", "win in 15 plies"},
                                                       {"d2-c3", "win in 15 plies"},
                                                       {"b2-a3", "loss in 30 plies"},
                                                       {"d2-e3", "loss in 30 plies"}}));
    ASSERT_EQ(solution.line.size(), 15U);
    for (const MoveId move : solution.line) state->play(move);
    EXPECT_EQ(state->move_count(), 0U);
}

TEST(Solve, ThreadsShareTheWork) {
    const auto state = open_game({"english"}, "W:WK14,K23:BK1");
    const SolveRequest request{.limits = {.plies = 13}, .all_moves = true};
    EXPECT_EQ(solved(*state, request, {.threads = 3}).moves, solved(*state, request).moves);
}

TEST(Solve, SlowAgreesWithPlainMinimaxInEveryFamily) {
    Random random(1);
    for (const auto& [game, plies] : std::vector<std::pair<GameSpec, int>>{{{"laska"}, 7},
                                                                           {{"laska", "5x5"}, 9},
                                                                           {{"russian"}, 5},
                                                                           {{"frisian"}, 4},
                                                                           {{"canadian"}, 4},
                                                                           {{"chess"}, 3}}) {
        const auto state = open_game(game);
        for (int round = 0; round < 40; ++round) {
            test::go_near_the_end(*state, random, 1 + int(random.below(u64(plies))));
            std::optional<int> length;
            for (int tried = plies; tried >= 0; --tried)
                if (test::ends_within(*state, tried)) length = tried;
            EXPECT_EQ(solved(*state, {.limits = {.plies = plies}}).bounds.plies(), length) << state->position();
        }
    }
}

// A table of the least size forgets much, and these endings repeat all the time.
TEST(Solve, SlowSearchingForwardsAgreesWithSolvingBackwards) {
    const auto state = open_game({"english", "6x6"});
    Random random(2);
    std::set<std::optional<Result>> results;
    for (int round = 0; round < 60; ++round) {
        test::go_near_the_end(*state, random, 2 + int(random.below(20)));
        if (!has_few_pieces(*state)) continue;
        const Solution backwards = solved(*state, {.limits = {.nodes = 100'000}, .count_reachable = true});
        if (!backwards.reachable) continue;
        results.insert(backwards.bounds.result());
        const Bounds forwards = solved(*state, {.limits = {.nodes = 50'000}}, {.memory = mebibyte / 4}).bounds;
        Bounds both = backwards.bounds;
        both.narrow(forwards);
        EXPECT_EQ(both, backwards.bounds) << state->position() << ": " << forwards.text();
    }
    EXPECT_EQ(results.size(), 3U);
}

TEST(Solve, KnowsStalemateAndMate) {
    EXPECT_EQ(solved(*open_game({"chess"}, "7k/5Q2/6K1/8/8/8/8/8 b")).bounds.text(), "draw");
    const auto state = open_game({"chess"}, "7k/8/6K1/8/8/8/8/5Q2 w");
    const Verdicts moves = verdicts_of(*state, solved(*state, {.limits = {.plies = 1}, .all_moves = true}));
    EXPECT_EQ(moves.at("Qf8#"), "win in 1 ply");
    EXPECT_THAT(moves.at("Qf7"), testing::StartsWith("unknown"));
}

TEST(Solve, OutOfTimeGivesBounds) {
    const Bounds bounds = solved(*open_game({}), {.limits = {.nodes = 20'000}}).bounds;
    EXPECT_FALSE(bounds.result());
    EXPECT_GT(bounds.win.least, 5);
    EXPECT_GT(bounds.loss.least, 5);
}

TEST(Solve, SaysWhenACountWouldDrawFirst) {
    const std::string_view position = "..|.O|..|.|X.O. w";
    const Solution usual = solved(*open_game({"laska"}, position));
    ASSERT_GT(usual.bounds.plies().value_or(0), 2);
    EXPECT_EQ(usual.draw_comes_first, false);
    const auto hurried = open_game({"laska", "", {{"quiet-limit", "1"}}}, position);
    EXPECT_EQ(solved(*hurried).draw_comes_first, true);
    EXPECT_EQ(solve_position(*hurried, {.limits = {.result_only = true}}, {}, {}).draw_comes_first, true);
}

TEST(Bounds, RefuseAContradiction) {
    Bounds won = Bounds::exactly(Result::win, 5);
    EXPECT_THROW(won.narrow(Bounds::exactly(Result::draw, 0)), JobError);
    EXPECT_THROW(won.narrow({.win = {7}}), JobError);
    EXPECT_THROW(won.narrow({.loss = {0, 4}}), JobError);
}

TEST(Solve, SlowResumesFromItsCheckpoint) {
    const test::Scratch scratch;
    const auto state = open_game({});
    const JobOptions job{.work = scratch.path()};
    const Solution whole = solved(*state, {.limits = {.plies = 32}});
    solved(*state, {.limits = {.nodes = whole.nodes * 3 / 4, .plies = 32}}, job);
    const Solution resumed = solved(*state, {.limits = {.plies = 32}}, job);
    EXPECT_EQ(resumed.bounds, whole.bounds);
    EXPECT_LT(resumed.nodes, whole.nodes * 3 / 4);
    EXPECT_REFUSED(solved(*open_game({"laska", "5x5"}), {}, job), "its game is 'laska'");
}

TEST(Solve, ReadsTheFrozenCheckpoint) {
    const test::Scratch scratch;
    copy(test::test_path("solve/samples/solve.journal"), scratch.path("solve.journal"));
    const auto state = open_game({"laska", "5x5"});
    state->play_moves("b2-a3");
    const auto solver = make_solver(*state, {}, {.work = scratch.path()});
    EXPECT_EQ(solver->solve(*state, {{}}, {.nodes = 1}).front().text(), "win in 29 plies");
}

TEST(Solve, SlowShardsGiveWhatOneProcessDoes) {
    const auto state = open_game({"laska", "5x5"});
    for (const int plies : {1, 2, 14, 15, 20})
        for (const u64 count : {1, 3, 40}) {
            std::vector<std::vector<Bounds>> parts;
            for (u64 number = 1; number <= count; ++number)
                parts.push_back(solve_shard(*state, {.plies = plies}, {}, {.shard = {number, count}}));
            const Solution merged = merge_solutions(*state, plies, parts);
            EXPECT_EQ(merged.line.size(), plies < 15 ? 0 : 15);
            EXPECT_EQ(merged.moves, solved(*state, {.limits = {.plies = plies}, .all_moves = true}).moves);
        }
    EXPECT_REFUSED(merge_solutions(*state, 9, {{}, {}}), "too few positions");
}

}  // namespace
}  // namespace lasker
