#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace lasker::test {
namespace {

using testing::HasSubstr;

TEST(ExploreCommand, GoesOnPastBadGamesAndFilesAndFollowsChanges) {
    const Scratch scratch;
    const std::string index = scratch.path("index");
    const std::string file = scratch.write("a.pgn", "[White \"M\xFCller\"] 1. e4 1-0\n\n1. e5 *\n\n1. d4 0-1\n");
    const Finished first = run_lasker({"explore", scratch.path("none.pgn"), file, file, "--index", index});
    EXPECT_EQ(first.status, 2);
    EXPECT_THAT(first.err, testing::AllOf(HasSubstr("none.pgn"), HasSubstr("line 3 (game 2)")));
    EXPECT_THAT(first.out, HasSubstr("chess: 2 of 2 games"));

    EXPECT_EQ(lasker_json({"explore", "--index", index, "--white", "muller", "--out", scratch.path("b.pgn")})["wins"],
              1);
    EXPECT_THAT(scratch.read("b.pgn"), testing::AllOf(HasSubstr("Müller"), testing::Not(HasSubstr("d4"))));
    EXPECT_EQ(run_lasker({"explore", "--index", index, "--out", file}).status, 2);
    EXPECT_EQ(run_lasker({"explore", "--index", index, file, "--out", file}).status, 2);

    scratch.write("a.pgn", "1. c4 1-0\n");
    EXPECT_EQ(lasker_json({"explore", "--index", index})["moves"][0]["move"], "c4");
    EXPECT_EQ(lasker_json({"explore", "-", "--index", index}, "1. Nf3 Nf6 *")["moves"][0]["move"], "Nf3");
    EXPECT_EQ(lasker_json({"explore", "--index", index, "--list"})["files"].size(), 1);
    EXPECT_EQ(lasker_json({"explore", "--index", index, "--remove", file})["files"].size(), 0);
    EXPECT_EQ(run_lasker({"explore", "--index", index}).status, 2);
}

TEST(PuzzlesCommand, GivesCombinationsUnlessOnlyWinsAreWanted) {
    const std::string game = "[GameType \"20\"] 1. 32-28 18-23 2. 37-32 *";
    const auto shot = lasker_json({"puzzles", "-", "--traps", "0"}, game)["puzzles"].at(0);
    EXPECT_EQ(shot["kind"], "combination");
    EXPECT_EQ(shot["moves"][0], "23-29");
    EXPECT_TRUE(shot["win_plies"].is_null());
    EXPECT_EQ(lasker_json({"puzzles", "-", "--kind", "win"}, game)["count"], 0);
    EXPECT_EQ(run_lasker({"puzzles", "-", "--kind", "shot"}, game).status, 2);
}

}  // namespace
}  // namespace lasker::test
