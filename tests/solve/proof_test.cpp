#include <gtest/gtest.h>

#include <set>

#include "base/memory.hpp"
#include "base/text.hpp"
#include "games/open.hpp"
#include "slow_solver.hpp"
#include "solve/proof_checker.hpp"
#include "solve/solution.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

std::string frozen_proof(std::string_view name) { return read_file(test::test_path("solve/samples") / name, mebibyte); }

std::string with_replaced(std::string text, std::string_view old_part, std::string_view new_part) {
    return text.replace(text.find(old_part), old_part.size(), new_part);
}

// Returns the result, if it was proven.
std::optional<Result> expect_checked(const GameState& state, SolveRequest request, const JobOptions& job = {}) {
    const test::Scratch scratch;
    request.proof = scratch.path("proof");
    const Solution solution = solve_position(state, request, {}, job);
    EXPECT_EQ(exists(request.proof), solution.bounds.result().has_value());
    if (!solution.proof_positions) return std::nullopt;
    const ProofCheck check = check_proof(scratch.read("proof"), "proof");
    EXPECT_EQ(check.fault, "") << state.position();
    EXPECT_EQ(check.proven.result(), solution.bounds.result()) << state.position();
    EXPECT_LE(check.proven.win.most, solution.bounds.win.most);
    EXPECT_LE(check.proven.loss.most, solution.bounds.loss.most);
    return check.proven.result();
}

TEST(Proof, TheFrozenOnesAreValid) {
    EXPECT_EQ(check_proof(frozen_proof("win-1.proof"), "").proven.win.most, 15);
    EXPECT_EQ(check_proof(frozen_proof("draw-1.proof"), "").proven.result(), Result::draw);
}

TEST(Proof, FailsWithoutAnyOneOfItsReplies) {
    for (const std::string& proof : {frozen_proof("win-1.proof"), frozen_proof("draw-1.proof")}) {
        const auto lines = split(proof, '\n');
        for (std::size_t line = 4; line + 1 < lines.size(); line += lines.size() / 12 + 1) {
            if (lines[line].starts_with("claim")) continue;
            std::string spoiled = proof;
            spoiled.erase(std::size_t(lines[line].data() - proof.data()), lines[line].size());
            EXPECT_THAT(check_proof(spoiled, "").fault, testing::HasSubstr("there is no reply")) << lines[line];
        }
    }
}

TEST(Proof, FailsWithAWrongMoveOrClaim) {
    const std::string proof = frozen_proof("win-1.proof");
    const auto fault = [&](std::string_view old_part, std::string_view new_part) {
        const ProofCheck check = check_proof(with_replaced(proof, old_part, new_part), "");
        EXPECT_FALSE(check.proven.result());
        return check.fault;
    };
    const std::string_view first = split(proof, '\n').at(4).substr(0, 5);
    EXPECT_NE(fault(first, "b2-a3"), "");
    EXPECT_THAT(fault(first, "a1-b2"), testing::HasSubstr("cannot be played"));
    EXPECT_THAT(fault("within 15", "within 13"), testing::HasSubstr("not over in time"));
    EXPECT_NE(fault("white wins", "black wins"), "");
    EXPECT_NE(check_proof("lasker proof 1\ngame laska 3x3\nposition o.o||x.x w\nclaim white never loses\n"
                          "a1-b2 o.o||x.x w\n",
                          "")
                  .fault.find("the game is lost"),
              std::string::npos);
}

TEST(Proof, EndlessPlayIsNoWin) {
    const std::string proof = with_replaced(frozen_proof("draw-1.proof"), "white never loses", "white wins within 99");
    EXPECT_NE(check_proof(proof, "").fault, "");
}

TEST(Proof, IsReadAsPeopleSaveIt) {
    const std::string proof = frozen_proof("win-1.proof");
    std::string saved = "\xef\xbb\xbf# A title\r\n\r\n";
    const std::string shouted = with_replaced(proof, "claim white", "Claim  WHITE");
    for (const std::string_view line : split(shouted, '\n')) saved += fmt::format("  {} \r\n\r\n", line);
    EXPECT_EQ(check_proof(saved, "").proven.win.most, 15);
    EXPECT_REFUSED(check_proof("", "empty"), "begins with 'lasker proof 1'");
    EXPECT_REFUSED(check_proof(with_replaced(proof, "proof 1", "proof 2"), "p"), "p, line 1");
    EXPECT_REFUSED(check_proof(proof.substr(0, proof.find("claim")), "p"), "'claim' should stand here");
    EXPECT_REFUSED(check_proof(with_replaced(proof, "within 15", "within 5000"), "p"), "p, line 4");
    EXPECT_REFUSED(check_proof(proof + std::string(split(proof, '\n').at(4)), "p"), "already has a move");
}

TEST(Proof, SlowEveryResultInEveryFamilyCanBeChecked) {
    Random random(3);
    std::set<std::optional<Result>> results;
    for (const GameSpec& game :
         std::vector<GameSpec>{{"laska"}, {"laska", "5x5"}, {"english", "6x6"}, {"frisian"}, {"ktar-12"}}) {
        const auto state = open_game(game);
        for (int round = 0; round < 12; ++round) {
            test::go_near_the_end(*state, random, int(random.below(16)));
            results.insert(expect_checked(*state, {.limits = {.nodes = 100'000}, .all_moves = round % 3 == 0}));
        }
    }
    EXPECT_THAT(results, testing::IsSupersetOf({Result::win, Result::loss}));
    EXPECT_EQ(expect_checked(*open_game({"chess"}, "kbK5/pp6/1P6/8/8/8/8/R7 w"), {}), Result::win);
    EXPECT_EQ(expect_checked(*open_game({"chess"}, "7k/5Q2/6K1/8/8/8/8/8 b"), {}), Result::draw);
    EXPECT_EQ(expect_checked(*open_game({"english"}, "W:WK1:BK32"), {.all_moves = true}), Result::draw);
    EXPECT_EQ(expect_checked(*open_game({"english"}, "W:WK1:BK32"), {.count_reachable = true}), Result::draw);
}

TEST(Proof, SlowWhatTheTableForgotIsProvenAgain) {
    const auto state = open_game({"laska", "5x5"});
    state->play_moves("b2-a3");
    EXPECT_EQ(expect_checked(*state, {}, {.memory = mebibyte / 4}), Result::win);
}

// Far more can be reached than the memory holds.
TEST(Proof, SlowAClosedStrategyProvesADraw) {
    const auto state = open_game({"english"}, "W:WK1,K5:BK28,K32");
    EXPECT_EQ(expect_checked(*state, {.limits = {.nodes = 50'000'000}}, {.memory = 48 * mebibyte}), Result::draw);
}

}  // namespace
}  // namespace lasker
