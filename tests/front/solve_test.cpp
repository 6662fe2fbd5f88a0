#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

TEST(SolveCommand, WritesAProofThatVerifyChecks) {
    const test::Scratch scratch;
    const auto answer = test::lasker_json({"solve", "--board", "3x3", "--all", "--proof", scratch.path("proof")});
    EXPECT_EQ(answer["result"], "loss");
    EXPECT_EQ(answer["moves"][1]["plies"], 4);
    EXPECT_EQ(test::lasker_json({"verify", scratch.path("proof")})["valid"], true);

    std::string proof = scratch.read("proof");
    EXPECT_EQ(test::run_lasker({"verify", "-", "--game", "chess"}, proof).status, 2);
    proof.replace(proof.find("within 4"), 8, "within 2");
    EXPECT_EQ(test::run_lasker({"verify", "-"}, proof).status, 1);
    EXPECT_EQ(test::run_lasker({"verify", "-"}, "1. e4").status, 2);
}

TEST(SolveCommand, SlowACampaignInShardsEndsInAProofThatShardsCheck) {
    const test::Scratch scratch;
    const std::string directory = scratch.path("campaign");
    const std::string proof = scratch.path("proof");
    const auto open = test::lasker_json({"solve", "--board", "5x5", "--campaign", directory, "--job-nodes", "300",
                                         "--nodes", "1", "--threads", "1", "--proof", proof});
    EXPECT_EQ(open["verdict"], "open");
    EXPECT_TRUE(open["proof_parts"].is_null());
    EXPECT_LT(open["nodes_left"]["at_least"], open["nodes_left"]["estimate"]);
    EXPECT_EQ(test::run_lasker({"solve", "--campaign", directory, "--status", "--board", "3x3"}).status, 2);
    EXPECT_EQ(test::run_lasker({"solve", "--status"}).status, 2);

    const auto in_shards = [](std::vector<std::string> command) {
        std::string parts;
        for (const std::string shard : {"2/2", "1/2"}) {
            command.insert(command.end(), {"--shard", shard});
            parts += test::run_lasker(command).out;
            command.resize(command.size() - 2);
        }
        return test::lasker_json({"merge", "-"}, parts);
    };
    EXPECT_EQ(in_shards({"solve", "--campaign", directory, "--job-nodes", "300"})["verdict"], "won");
    const auto won = test::lasker_json({"solve", "--campaign", directory, "--status", "--proof", proof});
    const auto check = test::lasker_json({"verify", proof});
    EXPECT_EQ(check["bounds"]["win"]["at_most"], won["win_within"]);
    EXPECT_EQ(check["draw_rules"], won["draw_rules"]);
    EXPECT_EQ(in_shards({"verify", proof}), check);
    EXPECT_EQ(test::run_lasker({"verify", "-"}, scratch.read("proof")).status, 2);
}

TEST(SolveCommand, MergesItsShards) {
    std::string parts;
    for (const std::string shard : {"2/2", "1/2"})
        parts += test::run_lasker({"solve", "--board", "3x3", "--all", "--shard", shard, "--json"}).out;
    EXPECT_EQ(test::lasker_json({"merge", "-"}, parts)["moves"],
              test::lasker_json({"solve", "--board", "3x3", "--all"})["moves"]);
}

TEST(SolveCommand, SlowAnalysisUsesTheSolverWhenItIsQuick) {
    const auto draw = test::lasker_json({"analyse", "--game", "english", "--position", "W:WK1:BK32"});
    EXPECT_EQ(draw["solved"], true);
    EXPECT_EQ(draw["lines"][0]["score"]["cp"], 0);
    const std::string win = "..|.O|..|.|X.O. w";
    EXPECT_EQ(test::lasker_json({"analyse", "--position", win})["lines"][0]["score"]["win_plies"],
              test::lasker_json({"solve", "--position", win})["plies"]);
    // Every move is quiet, and so draws at once.
    const auto hurried = test::lasker_json({"analyse", "--position", win, "--rule", "quiet-limit=1"});
    EXPECT_EQ(hurried["solved"], true);
    EXPECT_EQ(hurried["lines"][0]["score"]["cp"], 0);
}

TEST(TableVerdictCommand, SlowThreeKingsWinOnSevenBySixButNotOnSixBySix) {
    const test::Scratch scratch;
    const auto verdict = [&](const std::string& board) {
        return test::lasker_json(
            {"table", "verdict", "--game", "international", "--board", board, "--tables", scratch.path()});
    };
    EXPECT_EQ(verdict("7x6")["verdict"], "won");
    EXPECT_EQ(verdict("6x6")["verdict"], "not won");
    EXPECT_EQ(verdict("6x6")["longest_win"], 17);
}

}  // namespace
}  // namespace lasker
