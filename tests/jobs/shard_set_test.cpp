#include "jobs/shard_set.hpp"

#include "support/refusal.hpp"

namespace lasker {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ShardLabel label_of(u64 number, u64 count = 4, double started = 0) {
    return {fmt::format("{}.json", number), {{"depth", "9"}}, {number, count}, true, started, 10};
}

TEST(Shards, AreCountedFromOne) {
    EXPECT_EQ(text_of(read_shard(" 03 / 10 ")), "3/10");
    EXPECT_REFUSED(read_shard("0/4"), "counted from 1");
    EXPECT_REFUSED(read_shard("5/4"), "no shard 5 of 4");
    EXPECT_REFUSED(read_shard("1/0"), "from 1 to 1,000,000");
    for (const char* text : {"3", "/4", "1/2/3", "-1/4", "a/b", "1.5/2"}) EXPECT_REFUSED(read_shard(text), "I/N");
}

TEST(Shards, ShareOutEveryTask) {
    for (u64 tasks = 0; tasks < 12; ++tasks) {
        for (Shard shard{1, 5}; shard.number <= 5; ++shard.number) {
            u64 owned = 0;
            for (u64 task = 0; task < tasks; ++task) owned += shard.owns(task);
            EXPECT_EQ(share_of(shard, tasks), owned);
        }
    }
}

TEST(Shards, AWholeSetComesOutInOrder) {
    const ShardSet set = survey_shards(std::vector{label_of(3, 3), label_of(1, 3), label_of(2, 3)});
    EXPECT_THAT(set.finished, ElementsAre(1, 2, 0));
    EXPECT_TRUE(set.faults.empty() && set.to_run.empty());
    EXPECT_EQ(set.seconds, 30);
}

TEST(Shards, TheOddOneOutIsNamedEvenIfItComesFirst) {
    std::vector labels{label_of(1), label_of(2), label_of(3), label_of(3), label_of(4, 5), label_of(4)};
    labels[0].job["depth"] = "8";
    labels[3].source = "copy.json";
    labels[5].finished = false;
    const ShardSet set = survey_shards(labels);
    EXPECT_THAT(set.faults,
                ElementsAre("1.json is from another job than 2.json: its depth is '8', not '9'",
                            "copy.json repeats shard 3/4, which is in 3.json", HasSubstr("one of 5 shards, not of 4"),
                            HasSubstr("4/4, which was interrupted")));
    EXPECT_THAT(set.to_run, ElementsAre(1, 4));
}

TEST(Shards, ARunThatFinishedReplacesOneThatDidNot) {
    std::vector labels{label_of(1, 1), label_of(1, 1)};
    labels[0].finished = false;
    EXPECT_THAT(survey_shards(labels).finished, ElementsAre(1));
    EXPECT_TRUE(survey_shards(labels).faults.empty());
}

TEST(Shards, TimeLeftFollowsThePaceWithoutItsPauses) {
    // Two at a time, for ten seconds each, with a night between the rounds.
    const ShardSet set =
        survey_shards(std::vector{label_of(1, 12), label_of(2, 12), label_of(4, 12, 40'000), label_of(7, 12, 40'000)});
    EXPECT_EQ(set.work_left, 80);
    EXPECT_EQ(set.time_left, 40);
    EXPECT_EQ(ranges_text(set.to_run), "3,5-6,8-12");
}

}  // namespace
}  // namespace lasker
