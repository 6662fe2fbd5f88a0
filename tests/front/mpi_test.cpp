#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace lasker::test {
namespace {

std::string on_ranks(int ranks, std::string_view arguments) {
    return fmt::format("mpirun --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader -n {} {} {}",
                       ranks, shell_quote(program_path()), arguments);
}

void expect_same_tables(const Scratch& scratch, std::string_view one, std::string_view other) {
    const Finished compared =
        run_shell(fmt::format("diff -r {} {}", shell_quote(scratch.path(one)), shell_quote(scratch.path(other))));
    EXPECT_EQ(compared.status, 0) << compared.out;
}

// With this memory the 3-man stages are dealt out whole, and the 4-man ones divided by slices.
std::string build_arguments(const Scratch& scratch, std::string_view endings, std::string_view directory) {
    return fmt::format("table build {} --threads 2 --memory 52M --json --tables {}", endings,
                       shell_quote(scratch.path(directory)));
}

TEST(Ranks, BuildTheSameBytesAsOneProcessSlow) {
    const Scratch scratch;
    for (const int ranks : {1, 2, 3}) {
        const Finished built = run_shell(on_ranks(ranks, build_arguments(scratch, "kpk krkb", std::to_string(ranks))));
        ASSERT_EQ(built.status, 0) << built.err;
        EXPECT_EQ(std::ranges::count(built.out, '\n'), 1);
        EXPECT_EQ(built.out.find("traffic_bytes") != std::string::npos, ranks > 1);
        if (ranks > 1) expect_same_tables(scratch, "1", std::to_string(ranks));
    }
}

TEST(Ranks, ShareLaskaSlicesAndDraughtsEndingsSlow) {
    const Scratch scratch;
    for (const int ranks : {1, 3})
        for (const std::string_view endings : {"3v2 --board 5x5", "KMvM --game english"}) {
            const Finished built = run_shell(on_ranks(ranks, build_arguments(scratch, endings, std::to_string(ranks))));
            ASSERT_EQ(built.status, 0) << built.err;
            EXPECT_THAT(built.out, testing::Not(testing::HasSubstr("\"built\":false")));
        }
    expect_same_tables(scratch, "1", "3");
}

TEST(Ranks, ShareACampaignSlow) {
    const Scratch scratch;
    const std::string proof = scratch.path("proof");
    const Finished solved = run_shell(on_ranks(
        3,
        fmt::format(
            "solve --board 5x5 --moves b2-a3 --job-nodes 300 --threads 1 --memory 16M --json --campaign {} --proof {}",
            shell_quote(scratch.path("campaign")), shell_quote(proof))));
    ASSERT_EQ(solved.status, 0) << solved.err;
    EXPECT_EQ(std::ranges::count(solved.out, '\n'), 1);
    EXPECT_THAT(run_lasker({"verify", proof}).out, testing::HasSubstr("black wins within"));
    EXPECT_TRUE(std::filesystem::exists(scratch.path("campaign/campaign-3-of-3.journal")));
}

TEST(Ranks, StopWhenOneIsKilledAndResumeInAnotherNumberSlow) {
    const Scratch scratch;
    ASSERT_EQ(run_shell(on_ranks(1, build_arguments(scratch, "kbbkn_1100", "whole"))).status, 0);
    const std::string log = shell_quote(scratch.path("broken/kbbkn_1100.dtc.table.work/slice-1.draft"));
    const Finished broken =
        run_shell(fmt::format("{} & until [ -n \"$(find {} -size +2M 2>/dev/null)\" ] || ! kill -0 $!; do sleep 0.02; "
                              "done; pkill -KILL -n -P $!; wait $!",
                              on_ranks(3, build_arguments(scratch, "kbbkn_1100", "broken")), log));
    EXPECT_NE(broken.status, 0);
    EXPECT_THAT(broken.err, testing::HasSubstr("exited on signal 9"));
    const Finished resumed = run_shell(on_ranks(2, build_arguments(scratch, "kbbkn_1100", "broken")));
    ASSERT_EQ(resumed.status, 0) << resumed.err;
    expect_same_tables(scratch, "whole", "broken");
}

// The row for ply 14 is Klasen and Steuer's.
TEST(Ranks, TakeOneCensusAndResumeItInAnyNumberSlow) {
    const Scratch scratch;
    const auto census = [&](int ranks, std::string_view arguments) {
        const Finished taken =
            run_shell(on_ranks(ranks, fmt::format("census {} --csv --threads 2 --memory 16M", arguments)));
        EXPECT_EQ(taken.status, 0) << taken.err;
        return taken.out;
    };
    const std::string alone = census(1, "14");
    EXPECT_THAT(alone, testing::EndsWith("14,742638,331296,165648,549872,58\n"));
    EXPECT_EQ(census(2, "14"), alone);
    EXPECT_EQ(census(3, "14 --disk 2M"), alone);
    const std::string work = " --work " + shell_quote(scratch.path());
    census(3, "10" + work);
    census(1, "12" + work);
    EXPECT_EQ(census(2, "14" + work), alone);
}

}  // namespace
}  // namespace lasker::test
