#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/program.hpp"
#include "support/reference_data.hpp"
#include "support/scratch.hpp"
#include "support/skip.hpp"

namespace lasker::test {
namespace {

using testing::HasSubstr;

constexpr const char* one_bad_of_three = "a3-b4 *\nc3-d4 c5-b4 *\ng3-f4 e5xg3 1-0\n";

TEST(Replay, PrintsEveryPosition) {
    EXPECT_EQ(run_lasker({"replay", "-", "--brief", "--board", "3x3"}, "a1-b2 c3xa1").out,
              "Game 1: laska 3x3\n0\t-\to.o||x.x w\n1\ta1-b2\t.o|o|x.x b\n2\tc3xa1\toX.o||x. w\n");
    const std::string boards =
        run_lasker({"replay", "-"}, "[White \"A\x1b[2J\"] c3-d4! {so\xC2\x9B} (a3-b4) e5xc3").out;
    EXPECT_THAT(boards, testing::StartsWith("Game 1: A?[2J - ?, laska\n"));
    EXPECT_THAT(boards, HasSubstr("\n1. c3-d4! {so?\?} (1. a3-b4)\n    +---"));
}

TEST(Replay, ReportsABadGameAndLoadsTheOthers) {
    const Finished finished = run_lasker({"replay", "-", "--json"}, one_bad_of_three);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("line 2 (game 2): move 1... 'c5-b4'"));
    const auto json = nlohmann::ordered_json::parse(finished.out);
    EXPECT_EQ(json.back(), 2);
    EXPECT_EQ(json["count"], 2);
    EXPECT_EQ(json["games"][1]["number"], 3);
    EXPECT_EQ(json["games"][1]["plies"], 2);
    EXPECT_EQ(json["games"][1]["outcome"], "1-0");
    EXPECT_EQ(lasker_json({"replay", "-", "--select", "3"}, one_bad_of_three)["count"], 1);
    EXPECT_THAT(run_lasker({"replay", "-", "--select", "4"}, one_bad_of_three).err, HasSubstr("the file holds 3"));
}

TEST(Replay, NeverLosesGamesByWritingOverItsInput) {
    const Scratch scratch;
    const std::string file = scratch.write("games.pdn", one_bad_of_three);
    EXPECT_EQ(run_lasker({"replay", file, "--out", file}).status, 2);
    EXPECT_EQ(run_lasker({"replay", file, "--out", file, "--select", "1"}).status, 2);
    EXPECT_EQ(run_lasker({"replay", "-", "--out", file}, "no game here").status, 2);
    EXPECT_EQ(run_lasker({"puzzles", file, "--out", file}).status, 2);
    EXPECT_EQ(scratch.read("games.pdn"), one_bad_of_three);
}

TEST(Replay, RewritesAFileInPlaceWithAllItsText) {
    const Scratch scratch;
    const std::string file = scratch.write("games.pgn", "Our club\n[White \"M\xFCller\"]\n1. e4 *\n\nThe end\n");
    EXPECT_THAT(run_lasker({"replay", file, "--out", file}).err, HasSubstr("WINDOWS-1252"));
    EXPECT_THAT(scratch.read("games.pgn"),
                testing::AllOf(HasSubstr("Our club"), HasSubstr("Müller"), HasSubstr("The end")));

    const std::string epd = "# mine\n4k3/8/8/8/8/8/8/R3K3 w Q -\n";
    EXPECT_EQ(run_lasker({"replay", scratch.write("a.epd", epd), "--out", scratch.path("a.epd")}).status, 2);
    EXPECT_EQ(scratch.read("a.epd"), epd);
}

TEST(Replay, TakesTheEncodingThatItIsGiven) {
    const std::string game = "[White \"\xD2\xE0\xEB\xFC\"] 1. e4 *";
    EXPECT_EQ(lasker_json({"replay", "-", "--encoding", "windows-1251"}, game)["games"][0]["tags"]["White"], "Таль");
    EXPECT_THAT(run_lasker({"replay", "-", "--encoding", "klingon"}, game).err, HasSubstr("no encoding 'klingon'"));
}

// The signal is sent once the review has printed its first row, and it could not end by itself.
TEST(Replay, CtrlCLeavesTheOldFileAndNamesThePart) {
    const Scratch scratch;
    std::string games;
    for (int game = 0; game < 5000; ++game) games += "1. e4 e5 2. Nf3 Nc6 *\n";
    const std::string rows = shell_quote(scratch.write("rows", ""));
    const Finished finished =
        run_shell(fmt::format("{} replay {} --review --nodes 5000 --threads 1 --memory 1M --out {} >{} & "
                              "until grep -q e5 {}; do kill -0 $! || break; sleep 0.05; done; kill -TERM $!; wait $!",
                              shell_quote(program_path()), shell_quote(scratch.write("in.pgn", games)),
                              shell_quote(scratch.write("out.pgn", "old")), rows, rows));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("out.part.pgn"));
    EXPECT_EQ(scratch.read("out.pgn"), "old");
    EXPECT_THAT(scratch.read("out.part.pgn"), HasSubstr("1. e4"));
}

TEST(Replay, ReadsFilesAsPeopleSavedThem) {
    const auto folder = shared_path("data/saved-files");
    SKIP_UNLESS(exists(folder), shared_files);
    int checked = 0;
    for (const auto& row : read_rows(folder / "index.tsv")) {
        if (!row[1].starts_with("replay ")) continue;
        const Finished finished = run_shell(
            fmt::format("cd {} && {} {} --json", shell_quote(folder.string()), shell_quote(program_path()), row[1]));
        ++checked;
        EXPECT_EQ(finished.status, row[2] == "error" ? 2 : 0) << row[0];
        if (row[2] == "error") {
            EXPECT_THAT(finished.err, testing::ContainsRegex(row[3])) << row[0];
            continue;
        }
        std::string pointer = '/' + row[2];
        std::ranges::replace(pointer, '.', '/');
        EXPECT_EQ(nlohmann::json::parse(finished.out).at(nlohmann::json::json_pointer(pointer)),
                  nlohmann::json::parse(row[3]))
            << row[0];
    }
    EXPECT_GT(checked, 20);
}

TEST(Replay, ConvertsBetweenEpdAndPgn) {
    const Scratch scratch;
    const std::string epd = "4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id \"x\";\n";
    ASSERT_EQ(run_lasker({"replay", scratch.write("a.epd", epd), "--out", scratch.path("b.pgn")}).status, 0);
    ASSERT_EQ(run_lasker({"replay", scratch.path("b.pgn"), "--out", scratch.path("c.epd")}).status, 0);
    EXPECT_EQ(scratch.read("c.epd"), epd);
}

TEST(Replay, WarnsOfAnOverriddenGameType) {
    const Finished finished =
        run_lasker({"replay", "-", "--game", "international", "--json"}, "[GameType \"21\"] 1. 32-28 *");
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr("warning: --game international overrides GameType '21'"));
}

TEST(Replay, StepsForwardsAndBackOnATerminal) {
    const Scratch scratch;
    const std::string replay =
        shell_quote(program_path()) + " replay " + shell_quote(scratch.write("a.pdn", "c3-d4 e5xc3 b2xd4 * a3-b4 *"));
    const std::string shown =
        run_shell("script -qec " + shell_quote(replay) + " /dev/null", "n\x1b[C\x1b[D\x1b[F\x1b[Bkq").out;
    std::string plies;
    for (std::size_t place = 0; (place = shown.find("Ply ", place)) != std::string::npos; ++place)
        plies += shown.substr(place + 4, 8);
    EXPECT_EQ(plies, "0 of 3. 1 of 3. 2 of 3. 1 of 3. 3 of 3. 0 of 1. 0 of 3. ");
}

TEST(Replay, ReviewsAndAnnotates) {
    const Scratch scratch;
    const auto json = lasker_json({"replay", "-", "--review", "--nodes", "2000", "--threads", "1", "--memory", "1M",
                                   "--out", scratch.path("a.pgn")},
                                  "1. f3 e5 2. g4 Qh4#");
    const auto& blunder = json["games"][0]["review"][2];
    EXPECT_EQ(blunder["move"], "g4");
    EXPECT_EQ(blunder["quality"], "blunder");
    EXPECT_EQ(blunder["score"]["loss_plies"], 2);
    EXPECT_THAT(scratch.read("a.pgn"), testing::ContainsRegex("g4[ \n]\\$4[ \n]\\{Blunder"));
}

TEST(Puzzles, FindsTheOneWinningMoveOnce) {
    const std::string game = "[FEN \"q4r1k/6pp/7N/8/8/1Q6/r5PP/7K w\"] 1. Qg8+ Rxg8 2. Nf7# 1-0\n";
    const auto json = lasker_json({"puzzles", "-", "--nodes", "500", "--kind", "win"}, game + game);
    ASSERT_EQ(json["count"], 1);
    EXPECT_EQ(json["puzzles"][0]["moves"], nlohmann::json({"Qg8+", "Rxg8", "Nf7#"}));
    EXPECT_EQ(json["puzzles"][0]["unique_within"], 7);
}

}  // namespace
}  // namespace lasker::test
