#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace lasker::test {
namespace {

// With a data directory of its own.
Finished run_with_records(const Scratch& scratch, const std::string& arguments, std::string_view input = "") {
    return run_shell(
        "XDG_DATA_HOME=" + shell_quote(scratch.path()) + " " + shell_quote(program_path()) + " " + arguments, input);
}

TEST(CensusCommand, PrintsJsonAndCsv) {
    const auto json = lasker_json({"census", "4", "--list", "1", "--transpositions"});
    EXPECT_EQ(
        json["plies"][4],
        nlohmann::json::parse(
            R"({"ply": 4, "leaves": 54, "positions": 53, "mirror_classes": 27, "boards_so_far": 83, "towers": 4})"));
    EXPECT_EQ(json["count"], 6);
    EXPECT_EQ(json["transpositions"]["equal"].size(), 1);
    EXPECT_EQ(run_lasker({"census", "1", "--game", "chess", "--csv"}).out,
              "ply,leaves,positions,mirror_classes,boards_so_far,towers\n0,1,1,1,0,\n1,20,20,20,20,\n");
    EXPECT_EQ(run_lasker({"census", "3", "--list", "4"}).status, 2);
}

TEST(HuntCommand, ProvesInShardsAndChecksTheGameSlow) {
    const Scratch scratch;
    std::string shards;
    for (const std::string shard : {"1/2", "2/2"})
        shards += run_with_records(scratch, "hunt tower_height 7 --prove --shard " + shard).out;
    const auto merged = lasker_json({"merge", "-"}, shards);
    EXPECT_EQ(merged["plies"], 12);
    EXPECT_EQ(merged["proven"], true);

    const auto partial =
        nlohmann::json::parse(run_with_records(scratch, "hunt tower_height 20 --prove --plies 9 --json").out);
    EXPECT_EQ(partial["proven"], false);
    EXPECT_EQ(partial["no_shorter_than"], 10);

    const std::string game = shell_quote(scratch.path("game.pdn"));
    EXPECT_EQ(run_with_records(scratch, "hunt tower_height 5 --out " + game).status, 0);
    const Finished added = run_with_records(scratch, "records add " + game);
    EXPECT_THAT(added.out, testing::HasSubstr("game 1: tower_height 5 in 10 plies matches the record"));
    EXPECT_THAT(added.out, testing::HasSubstr(" 0 new"));
    EXPECT_EQ(run_with_records(scratch, "records check -", "1. c3-c4").status, 2);
}

}  // namespace
}  // namespace lasker::test
