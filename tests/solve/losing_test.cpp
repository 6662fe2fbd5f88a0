// Losing draughts is won by the side that has no move, so its wins are even and its losses odd.
#include <gtest/gtest.h>

#include <set>

#include "games/list.hpp"
#include "games/open.hpp"
#include "slow_solver.hpp"
#include "solve/proof_checker.hpp"
#include "solve/solution.hpp"
#include "solve/win_prover.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

std::unique_ptr<GameState> small_losing_game() { return open_game({"losing", "6x6"}); }

TEST(Losing, SlowLengthsAgreeWithPlainMinimax) {
    constexpr int plies = 8;
    Random random(1);
    const auto state = small_losing_game();
    std::set<int> lengths;
    for (int round = 0; round < 80; ++round) {
        test::go_near_the_end(*state, random, round % 10);
        const auto win = test::quickest_win(*state, state->turn(), plies);
        const auto loss = test::quickest_win(*state, opponent(state->turn()), plies);
        lengths.insert(win.value_or(loss.value_or(-1)));

        const SolveRequest request{.limits = {.plies = plies}, .all_moves = round % 3 == 0};
        const Solution solution = solve_position(*state, request, {}, {});
        const Bounds expected = win    ? Bounds::exactly(Result::win, *win)
                                : loss ? Bounds::exactly(Result::loss, *loss)
                                       : Bounds{{plies + 2}, {plies + 1}};
        EXPECT_EQ(solution.bounds.text(), expected.text()) << state->position();

        const auto& typed = dynamic_cast<const TypedState<draughts::DraughtsNotation<u64>>&>(*state);
        ProofTable table(0);
        Effort effort(u64{1} << 40);
        Meter meter(effort);
        WinProver prover(typed.rules(), table, meter);
        EXPECT_EQ(prover.fastest_win({typed.history().position()}, plies), win);
        EXPECT_EQ(prover.loses({typed.history().position()}, plies), loss.has_value());

        if (!expected.plies()) continue;
        ASSERT_EQ(int(solution.line.size()), *expected.plies());
        for (const MoveId move : solution.line) state->play(move);
        EXPECT_EQ(state->move_count(), 0U);
    }
    EXPECT_GE(lengths.size(), 8U);
}

TEST(Losing, SlowForwardsBackwardsAndTheCheckerAgree) {
    Random random(2);
    const auto state = small_losing_game();
    const test::Scratch scratch;
    std::set<std::optional<Result>> results;
    for (int round = 0; round < 40; ++round) {
        test::go_near_the_end(*state, random, round % 14);
        if (!has_few_pieces(*state)) continue;
        const Solution backwards =
            solve_position(*state, {.limits = {.nodes = 200'000}, .count_reachable = true}, {}, {});
        if (!backwards.reachable) continue;
        const Solution forwards =
            solve_position(*state, {.proof = scratch.path("proof")}, {}, {.work = scratch.path()});
        EXPECT_EQ(forwards.bounds, backwards.bounds) << state->position();
        const ProofCheck check = check_proof(scratch.read("proof"), "proof");
        EXPECT_EQ(check.fault, "") << state->position();
        EXPECT_EQ(check.proven.result(), backwards.bounds.result());
        results.insert(check.proven.result());
    }
    EXPECT_GE(results.size(), 2U);
}

TEST(Losing, TheCheckerGivesTheGameToTheSideWithoutAMove) {
    const auto check = [](std::string_view position, std::string_view claim) {
        return check_proof(fmt::format("lasker proof 1\ngame losing\nposition {}\nclaim {}\n", position, claim), "");
    };
    // White must take Black's last man.
    EXPECT_EQ(check("W:W32:B28", "black wins within 1").proven.result(), Result::loss);
    EXPECT_NE(check("W:W32:B28", "white wins within 1").fault, "");
    EXPECT_NE(check("W:W32:B28", "white never loses").fault, "");
    EXPECT_EQ(check("B:W23:B", "black wins within 0").proven.text(), "win in 0 plies");
    EXPECT_NE(check("B:W23:B", "white wins within 0").fault, "");
}

}  // namespace
}  // namespace lasker
