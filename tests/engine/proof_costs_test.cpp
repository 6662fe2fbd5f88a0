#include <gtest/gtest.h>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "engine/networks.hpp"
#include "games/open.hpp"
#include "solve/proof_checker.hpp"
#include "solve/solution.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

// So many plies before the end of a game of random moves.
std::unique_ptr<GameState> before_the_end(Random& random, std::size_t plies) {
    auto state = open_game({"laska"});
    while (!state->end()) state->play(random.below(state->move_count()));
    for (; plies > 0 && !state->played().empty(); --plies) state->undo();
    return open_game({"laska"}, state->position());
}

TEST(ProofCosts, GuideOnlyTheGameThatTheyWereLearnedOn) {
    EXPECT_TRUE(solver_guides(*open_game({"laska"}), {}).attack_cost);
    EXPECT_TRUE(solver_guides(*open_game(read_spec("laska quiet-limit=20")), {}).defence_cost);
    for (const char* const game : {"laska 5x5", "laska rejump=never", "international", "chess"})
        EXPECT_FALSE(solver_guides(*open_game(read_spec(game)), {}).attack_cost) << game;
    EXPECT_FALSE(solver_guides(*open_game({"laska"}), {.evaluation = Evaluation::hand_written}).attack_cost);
}

// With the two networks swapped, the guide is as wrong as it can be.
TEST(ProofCosts, SlowEveryProofHoldsHoweverBadTheGuide) {
    const SolverGuides good = solver_guides(*open_game({"laska"}), {});
    const SolverGuides bad{good.evaluation, good.defence_cost, good.attack_cost};
    Random random(1);
    std::array<int, 2> proven{};
    for (int round = 0; round < 40; ++round) {
        const auto state = before_the_end(random, 4 + round);
        for (const bool is_good : {false, true}) {
            const test::Scratch scratch;
            const SolveRequest request{.limits = {.nodes = 30'000, .result_only = true},
                                       .proof = scratch.path("proof")};
            const Solution solution = solve_position(*state, request, is_good ? good : bad, {.memory = 16 * mebibyte});
            if (!solution.proof_positions) continue;
            ++proven[is_good];
            const ProofCheck check = check_proof(scratch.read("proof"), "proof");
            EXPECT_EQ(check.fault, "") << state->position();
            EXPECT_EQ(check.proven.result(), solution.bounds.result()) << state->position();
        }
    }
    EXPECT_GT(proven[false], 0);
    EXPECT_GT(proven[true], proven[false]);
}

TEST(ProofCosts, ThreadsFindTheLengthsThatOneFindsWithoutAGuide) {
    const SolverGuides guides = solver_guides(*open_game({"laska"}), {});
    Random random(2);
    int compared = 0;
    for (int round = 0; round < 8; ++round) {
        const auto state = before_the_end(random, 6);
        const Bounds plain =
            solve_position(*state, {.limits = {.nodes = 100'000}}, {}, {.memory = 16 * mebibyte}).bounds;
        if (!plain.plies()) continue;
        ++compared;
        EXPECT_EQ(solve_position(*state, {}, guides, {.threads = 2, .memory = 16 * mebibyte}).bounds, plain)
            << state->position();
    }
    EXPECT_GT(compared, 2);
}

}  // namespace
}  // namespace lasker
