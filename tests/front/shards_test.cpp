#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"
#include "support/reference_data.hpp"
#include "support/scratch.hpp"

namespace lasker::test {
namespace {

using testing::HasSubstr;
using Arguments = std::vector<std::string>;

// Shard I's output goes to I.json.
void run_shards(const Scratch& scratch, const Arguments& command, int count, bool each_with_out = false) {
    for (int number = 1; number <= count; ++number) {
        Arguments arguments = command;
        arguments.insert(arguments.end(), {"--shard", fmt::format("{}/{}", number, count)});
        if (each_with_out) arguments.insert(arguments.end(), {"--out", scratch.path(fmt::format("{}.out", number))});
        const Finished shard = run_lasker(arguments);
        ASSERT_EQ(shard.status, 0) << shard.err;
        scratch.write(fmt::format("{}.json", number), shard.out);
    }
}

nlohmann::json without_times(nlohmann::json json) {
    json.erase("seconds");
    if (json.contains("engines"))
        for (auto& engine : json["engines"]) engine.erase("seconds");
    return json;
}

TEST(Merge, PerftShardsMayShareAWorkDirectory) {
    const Scratch scratch;
    run_shards(scratch, {"perft", "8", "--divide", "--work", scratch.path("work")}, 3);
    const auto merged = lasker_json({"merge", scratch.path()});
    EXPECT_EQ(merged["leaves"], 2148);
    EXPECT_EQ(without_times(merged), without_times(lasker_json({"perft", "8", "--divide"})));
}

TEST(Merge, ReadsFrozenShardsHoweverTheyAreLaidOut) {
    const std::string frozen = test_path("front/samples/perft-shards-1.json");
    EXPECT_EQ(lasker_json({"merge", frozen})["leaves"], 197'281);

    const Scratch scratch;
    const auto rows = read_rows(frozen);
    scratch.write("1.json", "\xef\xbb\xbf" + nlohmann::json::parse(rows[0][0]).dump(4));
    scratch.write("2.json", "\r\n" + rows[2][0] + "\r\n\r\n " + rows[1][0] + "\r\n");
    EXPECT_THAT(run_lasker({"merge", scratch.path()}).out, HasSubstr("197281 leaves at depth 4"));
}

TEST(Merge, SlowNamesEachBadShardAndThoseToRunAgain) {
    const Scratch scratch;
    run_shards(scratch, {"perft", "8"}, 8);
    auto altered = nlohmann::json::parse(scratch.read("2.json"));
    altered["leaves"] = altered["leaves"].get<int>() + 1;
    scratch.write("2.json", altered.dump());
    scratch.write("3.json", scratch.read("3.json").substr(0, 60));
    scratch.write("4.json", "");
    scratch.write("6.json", run_lasker({"perft", "8", "--shard", "6/8", "--rule", "rejump=never"}).out);
    scratch.write("7.json", scratch.read("1.json"));
    scratch.write("whole.json", run_lasker({"perft", "8", "--json"}).out);
    scratch.write("deep.json", std::string(100'000, '[') + std::string(100'000, ']'));

    const Finished refused = run_lasker({"merge", scratch.path()});
    EXPECT_EQ(refused.status, 2);
    EXPECT_EQ(refused.out, "");
    for (const char* text : {"2.json is damaged", "3.json is damaged", "4.json is empty", "6.json is from another job",
                             "7.json repeats shard 1/8", "whole.json is not the output", "deep.json is damaged",
                             "3 of 8 shards are finished", "of work is left", "shards 2-4,6-7 of 8"})
        EXPECT_THAT(refused.err, HasSubstr(text));
    EXPECT_EQ(run_lasker({"merge", scratch.path(), "--missing"}).out, "2\n3\n4\n6\n7\n");
}

TEST(Merge, OtherCommandsRefuseAShard) {
    const Finished refused = run_lasker({"show", "--shard", "1/2"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("show takes no --shard"));
}

TEST(Merge, SlowSelfplayGivesTheSameFile) {
    const Scratch scratch;
    Arguments command{"selfplay", "--games", "10", "--nodes", "200", "--threads", "1"};
    run_shards(scratch, command, 3, true);
    command.insert(command.end(), {"--out", scratch.path("whole")});
    EXPECT_EQ(lasker_json({"merge", scratch.path(), "--out", scratch.path("merged")}), lasker_json(command));
    EXPECT_EQ(scratch.read("merged"), scratch.read("whole"));

    scratch.write("2.out", scratch.read("1.out"));
    EXPECT_THAT(run_lasker({"merge", scratch.path(), "--out", scratch.path("merged")}).err,
                HasSubstr("2.out does not hold shard 2/3"));
    EXPECT_EQ(scratch.read("merged"), scratch.read("whole"));
}

TEST(Merge, SlowMatchGivesTheSameGamesAndStopsAtTheSameOne) {
    for (const Arguments& length : {Arguments{"--games", "7"}, Arguments{"--games", "40", "--sprt", "0,200"}}) {
        const Scratch scratch;
        Arguments command{"match", "--depth", "6,1", "--threads", "1"};
        for (int side = 0; side < 2; ++side)
            command.insert(command.end(), {"--engine", "lasker engine --threads 1 --memory 1M --no-book"});
        command.insert(command.end(), length.begin(), length.end());
        run_shards(scratch, command, 5);
        command.insert(command.end(), {"--out", scratch.path("whole")});
        const auto merged = lasker_json({"merge", scratch.path(), "--out", scratch.path("merged")});
        EXPECT_EQ(without_times(merged), without_times(lasker_json(command)));
        EXPECT_LT(merged["games"], 40);
        EXPECT_EQ(scratch.read("merged"), scratch.read("whole"));
    }
}

}  // namespace
}  // namespace lasker::test
