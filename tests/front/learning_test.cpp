#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "support/program.hpp"
#include "support/reference_data.hpp"
#include "support/scratch.hpp"

namespace lasker::test {
namespace {

// Laska on 5x5 keeps these quick.
class Learning : public testing::Test {
protected:
    nlohmann::json selfplay(const std::string& name, int games, int threads = 1) const {
        return lasker_json({"selfplay", "--board", "5x5", "--nodes", "60", "--games", std::to_string(games),
                            "--threads", std::to_string(threads), "--out", scratch.path(name)});
    }
    nlohmann::json train(const std::string& games, const std::string& name, std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"train", games, "--threads", "2", "--epochs", "3", "--out", scratch.path(name)});
        return lasker_json(more);
    }

    Scratch scratch;
};
using LearningThreads = Learning;

TEST_F(LearningThreads, SelfplayResumesToTheSameGames) {
    const auto totals = selfplay("whole", 20);
    const std::string whole = scratch.read("whole");
    scratch.write("killed", whole.substr(0, whole.size() * 2 / 3));
    selfplay("killed", 20);
    EXPECT_EQ(scratch.read("killed"), whole);
    EXPECT_EQ(selfplay("threaded", 20, 3), totals);
}

TEST_F(Learning, ZerosThatAPowerCutLeftAreDropped) {
    selfplay("whole", 40);
    const std::string whole = scratch.read("whole");
    const std::string cut = scratch.write("cut", whole.substr(0, whole.size() - 30) + std::string(4096, '\0'));
    EXPECT_GT(train(cut, "network")["positions"], 100);
    selfplay("cut", 40);
    EXPECT_TRUE(scratch.read("cut") == whole);
}

TEST_F(Learning, TheGamesOfAnEarlierVersionAreResumed) {
    const std::string frozen = read_file(test_path("front/samples/learning/4x4.selfplay"), 1 << 20);
    scratch.write("games", frozen);
    const auto totals = lasker_json({"selfplay", "--game", "english", "--board", "4x4", "--nodes", "30",
                                     "--opening-plies", "2", "--games", "500", "--out", scratch.path("games")});
    EXPECT_EQ(totals["games"], 500);
    EXPECT_TRUE(scratch.read("games").starts_with(frozen));
}

// All were begun by release 0.1.0, with the network that it had for the game.
TEST_F(Learning, WhatBeganWithAnEarlierBuiltInNetworkGoesOnWithTodays) {
    for (const std::string game : {"international", "laska"}) {
        const std::string frozen = read_file(test_path("front/samples/" + game + ".selfplay"), 1 << 20);
        const std::string games = scratch.write("games", frozen);
        std::vector<std::string> selfplay{"selfplay", "--game", game, "--nodes", "50", "--games", "3", "--out", games};
        EXPECT_EQ(lasker_json(selfplay)["games"], 3);
        EXPECT_TRUE(scratch.read("games").starts_with(frozen));
        selfplay.insert(selfplay.end(), {"--evaluation", "hand-written"});
        EXPECT_THAT(run_lasker(selfplay).err, testing::HasSubstr("its network is"));

        scratch.write("book.journal", read_file(test_path("front/samples/" + game + "-book.journal"), 1 << 20));
        EXPECT_EQ(lasker_json({"book", "build", "--game", game, "--positions", "10", "--plies", "1", "--nodes", "1000",
                               "--work", scratch.path(), "--out", scratch.path("book")})["searches"],
                  0);
    }
}

TEST_F(Learning, ABookBegunWithAChosenEvaluationDoesNotGoOnWithTheDefault) {
    std::vector<std::string> build{"book",         "build",   "--positions",  "10",    "--nodes",
                                   "1000",         "--work",  scratch.path(), "--out", scratch.path("book"),
                                   "--evaluation", "material"};
    EXPECT_EQ(run_lasker(build).status, 0);
    EXPECT_EQ(run_lasker(build).status, 0);
    build.resize(build.size() - 2);
    EXPECT_THAT(run_lasker(build).err, testing::HasSubstr("from another job"));
}

TEST_F(Learning, TrainingMayStartFromANetworkWithTheSameInputsAndAddsPatterns) {
    const std::string games = scratch.path("games");
    lasker_json({"selfplay", "--game", "russian", "--board", "4x4", "--nodes", "30", "--games", "200", "--out", games});
    const std::string english = test_path("front/samples/learning/4x4.network");
    train(games, "network", {"--from", english});
    // The two diamonds of this board have 80 inputs each, and an input has 256 bytes.
    EXPECT_EQ(scratch.read("network").size(), std::filesystem::file_size(english) + 2 * 80 * 256);
    EXPECT_THAT(
        run_lasker({"train", test_path("front/samples/5x5.selfplay"), "--from", english, "--out", scratch.path("no")})
            .err,
        testing::HasSubstr("which is for english 4x4, does not have the inputs of laska 5x5"));
}

TEST_F(Learning, AWidenedNetworkBeginsWithTheScoresOfItsStart) {
    const std::string games = test_path("front/samples/5x5.selfplay");
    train(games, "narrow");
    train(games, "wide", {"--from", scratch.path("narrow"), "--width", "256", "--rate", "0.000001"});
    EXPECT_GT(scratch.read("wide").size(), scratch.read("narrow").size() * 19 / 10);
    const auto analysed = [&](const std::string& name) {
        return lasker_json(
            {"analyse", "--board", "5x5", "--depth", "3", "--threads", "1", "--network", scratch.path(name)})["lines"];
    };
    EXPECT_EQ(analysed("wide"), analysed("narrow"));

    for (const auto& [width, message] : {std::pair{"128", "has 256 units"}, {"300", "a multiple of 128"}})
        EXPECT_THAT(
            run_lasker({"train", games, "--from", scratch.path("wide"), "--width", width, "--out", scratch.path("no")})
                .err,
            testing::HasSubstr(message));
    EXPECT_EQ(run_lasker({"learn", "--board", "5x5", "--width", "192", "--work", scratch.path("work"), "--out",
                          scratch.path("no")})
                  .status,
              2);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("work/1.selfplay")));
}

TEST_F(Learning, NoCommandWritesOverWhatItReads) {
    std::filesystem::copy(test_path("front/samples/learning"), scratch.path());
    const std::string games = scratch.path("4x4.selfplay");
    const std::string network = scratch.path("4x4.network");
    const std::string before = scratch.read("4x4.selfplay") + scratch.read("4x4.network");
    for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
             {"train", games, "--out", scratch.path("./4x4.selfplay")},
             {"train", games, "--from", network, "--out", network},
             {"selfplay", "--network", network, "--out", network},
             {"learn", "--network", network, "--work", scratch.path("work"), "--out", network}}) {
        words.insert(words.end(), {"--game", "english", "--board", "4x4"});
        const Finished finished = run_lasker(words);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, testing::HasSubstr("--out would replace"));
    }
    EXPECT_TRUE(scratch.read("4x4.selfplay") + scratch.read("4x4.network") == before);
}

TEST_F(Learning, SlowTrainingDoesNotResumeOnOtherGamesThatFillTheSameMemory) {
    for (const char* seed : {"1", "2"})
        lasker_json({"selfplay", "--game", "english", "--board", "6x6", "--nodes", "1", "--games", "4000", "--seed",
                     seed, "--out", scratch.path(seed)});
    const auto train_on = [&](const char* games) {
        return run_lasker({"train", scratch.path(games), "--epochs", "1", "--memory", "1M", "--work",
                           scratch.path("work"), "--out", scratch.path("network")});
    };
    EXPECT_EQ(train_on("1").status, 0);
    EXPECT_THAT(train_on("2").err, testing::HasSubstr("set of games"));
}

TEST_F(LearningThreads, FrozenGamesTrainANetworkThatResumesToTheSameBytes) {
    const std::string games = test_path("front/samples/5x5.selfplay");
    const std::vector<std::string> work{"--work", scratch.path()};
    EXPECT_GT(train(games, "whole", work)["positions"], 100);
    const std::string checkpoint = scratch.read("train.journal");
    scratch.write("train.journal", checkpoint.substr(0, checkpoint.size() / 2));
    train(games, "resumed", work);
    EXPECT_TRUE(scratch.read("resumed") == scratch.read("whole"));

    const auto analyse = [&](const std::string& board) {
        return run_lasker({"analyse", "--depth", "2", "--board", board, "--network", scratch.path("whole")});
    };
    EXPECT_EQ(analyse("5x5").status, 0);
    EXPECT_EQ(analyse("7x7").status, 2);
    EXPECT_THAT(analyse("7x7").err, testing::HasSubstr("the network is for laska 5x5, not for laska"));
}

TEST_F(Learning, FrozenNetworkAndCheckpointsStillOpen) {
    std::filesystem::copy(test_path("front/samples/learning"), scratch.path());
    const std::string network = scratch.path("4x4.network");
    const auto with_options = [&](std::vector<std::string> words) {
        words.insert(words.end(), {"--game", "english", "--board", "4x4", "--network", network, "--work",
                                   scratch.path(), "--epochs", "1", "--out", scratch.path("out")});
        return lasker_json(words);
    };
    EXPECT_EQ(with_options({"train", scratch.path("4x4.selfplay")})["epochs"][0]["training_loss"], 0.29551354638079486);
    EXPECT_TRUE(scratch.read("out") == scratch.read("4x4.network"));
    EXPECT_EQ(with_options({"learn", "--generations", "1"})["generations"][0]["positions"], 438);
}

TEST_F(Learning, SlowTrainingLowersTheHeldOutLoss) {
    selfplay("games", 4000, 2);
    const auto epochs = train(scratch.path("games"), "network", {"--rate", "0.01"})["epochs"];
    EXPECT_LT(epochs[2]["held_out_loss"], 0.9 * epochs[0]["training_loss"].get<double>());
}

TEST_F(Learning, SlowTheLoopDropsAWeakNetworkAndResumes) {
    const std::vector<std::string> command{"learn",
                                           "--generations",
                                           "1",
                                           "--games",
                                           "64",
                                           "--nodes",
                                           "50",
                                           "--epochs",
                                           "1",
                                           "--rate",
                                           "0.1",
                                           "--test-nodes",
                                           "100",
                                           "--test-games",
                                           "60",
                                           "--threads",
                                           "1",
                                           "--work",
                                           scratch.path("work"),
                                           "--out",
                                           scratch.path("best")};
    const auto json = lasker_json(command);
    EXPECT_EQ(json["generations"][0]["kept"], false);
    EXPECT_TRUE(scratch.read("best") == read_file(test_path("../data/laska.network"), 1 << 24));
    std::filesystem::remove(scratch.path("work/1.selfplay"));
    EXPECT_EQ(lasker_json(command), json);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("work/1.selfplay")));
}

}  // namespace
}  // namespace lasker::test
