#include "solve/campaign/campaign.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "games/open.hpp"
#include "slow_solver.hpp"
#include "solve/campaign/run.hpp"
#include "solve/compact/compact_proof.hpp"
#include "solve/solution.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

class Campaigns : public testing::Test {
protected:
    CampaignStatus run(JobOptions job = {}) const {
        job.memory = 8 * mebibyte;
        run_campaign(*state, request, {}, job);
        return Campaign(request.directory).status();
    }
    // The proof must show just what the status says.
    void expect_proven() const {
        const Campaign campaign(request.directory);
        ASSERT_EQ(campaign.status().verdict, CampaignVerdict::won) << state->position();
        WholeFile file(scratch.path("proof"));
        campaign.write_proof(file);
        file.commit();
        const ProofCheck check = check_compact_proof(scratch.path("proof"), {});
        ASSERT_EQ(check.fault, "") << state->position();
        EXPECT_EQ(check.position, bare_position(*state));
        EXPECT_EQ(check.proven,
                  bounds_of_win(state->turn() == campaign.status().goal.attacker, *campaign.status().plies));
        EXPECT_EQ(check.draw_rules->text(), campaign.status().draw_rules->text());
    }
    void begin_afresh() const { std::filesystem::remove_all(request.directory); }

    test::Scratch scratch;
    std::unique_ptr<GameState> state = open_game({"laska", "5x5"});
    CampaignRequest request{.directory = scratch.path("campaign"), .attacker = Side::white, .job_nodes = 100};
};

TEST_F(Campaigns, SlowSplitsJobsUntilFiveByFiveIsProven) {
    request.attacker.reset();
    const CampaignStatus status = run();
    EXPECT_EQ(status.goal.attacker, Side::white);
    EXPECT_GT(status.jobs.at(JobOutcome::split), 3U);
    EXPECT_GE(status.plies, 15);
    EXPECT_EQ(status.share_proven, 1);
    EXPECT_FALSE(status.rest);
    expect_proven();
    // The two winning moves are mirror images, and so one position.
    for (const auto& [move, verdict, share] : status.moves)
        EXPECT_EQ(verdict == CampaignVerdict::won, state->write_move(move).ends_with("c3"));
    EXPECT_EQ(run().nodes, status.nodes);
}

TEST_F(Campaigns, SlowChangesTheAttackersMoveWhenAGuessMisleads) {
    CampaignJob first{.outcome = JobOutcome::split, .position = state->position(), .nodes = 1};
    for (MoveId move = 0; move < state->move_count(); ++move)
        first.guesses.push_back(state->write_move(move) == "b2-a3" || state->write_move(move) == "d2-e3" ? 1 : 3000);
    CampaignWriter(request.directory, {"laska 5x5", first.position, Side::white}, {}).append(first);
    const auto losing = state->clone();
    losing->play_moves("b2-a3");
    while (losing->move_count() == 1) losing->play(0);
    run();
    expect_proven();
    const Campaign campaign(request.directory);
    EXPECT_EQ(folded_key(*open_game({"laska", "5x5"}, campaign.jobs().at(1).position)), folded_key(*losing));
    EXPECT_TRUE(state->write_move(campaign.status().line.at(0)).ends_with("c3"));
}

TEST_F(Campaigns, SlowAgreeWithTheSolverInEveryFamily) {
    Random random(4);
    request.job_nodes = 100;
    request.nodes = 60'000;
    std::multiset<CampaignVerdict> verdicts;
    for (const GameSpec& game : std::vector<GameSpec>{
             {"laska", "5x5"}, {"english", "6x6"}, {"losing", "6x6"}, {"frisian"}, {"bashni"}, {"chess"}}) {
        state = open_game(game);
        for (int round = 0; round < 8; ++round) {
            test::go_near_the_end(*state, random, 2 * round);
            const auto result =
                solve_position(*state, {.limits = {.nodes = 50'000, .result_only = true}}, {}, {}).bounds.result();
            if (!result) continue;
            for (const Side attacker : {Side::white, Side::black}) {
                begin_afresh();
                request.attacker = attacker;
                const CampaignVerdict verdict = *verdicts.insert(run().verdict);
                if (verdict == CampaignVerdict::open) continue;
                EXPECT_EQ(verdict == CampaignVerdict::won,
                          result == (attacker == state->turn() ? Result::win : Result::loss))
                    << state->position();
                if (verdict == CampaignVerdict::won) expect_proven();
            }
        }
    }
    EXPECT_GT(verdicts.count(CampaignVerdict::won), 20U);
    EXPECT_GT(verdicts.count(CampaignVerdict::refuted), 10U);
}

// With every position split, the graph alone decides, among all the cycles that kings make.
TEST(CampaignGraph, SlowCyclesNeitherMakeAWinNorHideOne) {
    std::set<CampaignVerdict> verdicts;
    for (const std::string position : {"W:WK1:BK18", "W:WK1,K3:BK18"}) {
        const CampaignGoal goal{"english 6x6", position, Side::white};
        const auto state = goal.open();
        CampaignGraph graph(goal);
        for (u32 node = 0; node < graph.size(); ++node) {
            if (graph[node].state != CampaignGraph::State::leaf) continue;
            state->set_position(graph[node].position);
            graph.add({.outcome = JobOutcome::split,
                       .position = graph[node].position,
                       .guesses = std::vector<float>(state->move_count(), 1)});
        }
        const CampaignPlan plan(graph);
        const auto solver = make_solver(*state, {}, {});
        ASSERT_TRUE(solver->solve_reachable(*goal.open(), {}));
        for (u32 node = 0; node < graph.size(); ++node) {
            if (graph[node].position.empty()) continue;
            state->set_position(graph[node].position);
            const Bounds truth = solver->known(*state);
            const WinBounds& win = graph[node].attacks ? truth.win : truth.loss;
            ASSERT_EQ(plan.verdict(node), win.is_won() ? CampaignVerdict::won : CampaignVerdict::refuted)
                << state->position();
            ASSERT_TRUE(!win.is_won() || plan.measure(node).plies == win.most) << state->position();
            verdicts.insert(plan.verdict(node));
        }
    }
    EXPECT_EQ(verdicts.size(), 2U);
}

TEST_F(Campaigns, SlowResumesFromWhereverAKillCutItsJournal) {
    run();
    const std::string whole = scratch.read("campaign/campaign.journal");
    for (std::size_t length = 200; length < whole.size(); length += whole.size() / 12) {
        scratch.write("campaign/campaign.journal", std::string_view(whole).substr(0, length));
        const CampaignStatus cut = Campaign(request.directory).status();
        EXPECT_EQ(cut.verdict, CampaignVerdict::open);
        EXPECT_LT(cut.share_proven, 1);
        EXPECT_EQ(cut.rest.has_value(), cut.job_count() > 0);
        if (cut.rest) {
            EXPECT_TRUE(0 < cut.rest->least && cut.rest->least < cut.rest->nodes &&
                        cut.rest->nodes < cut.rest->most.value_or(1e300));
        }
        EXPECT_GT(run().job_count(), cut.job_count());
        expect_proven();
    }
}

TEST_F(Campaigns, ThreadsAndShardsShareOneDirectory) {
    on_each_thread(2, [&](int shard) { run({.threads = 2, .shard = {u64(shard) + 1, 2}}); });
    expect_proven();
}

TEST_F(Campaigns, SlowShardsThatRunInTurnGoOnFromEachOther) {
    request.nodes = 1;
    u64 turns = 0;
    while (run({.shard = {turns++ % 3 + 1, 3}}).verdict == CampaignVerdict::open) ASSERT_LT(turns, 5000U);
    const Campaign campaign(request.directory);
    std::set<std::string> positions;
    for (const CampaignJob& job : campaign.jobs()) positions.insert(job.position);
    EXPECT_EQ(positions.size(), turns);
    expect_proven();
}

TEST_F(Campaigns, RefusesAnotherGoalAndDamage) {
    EXPECT_REFUSED(Campaign{request.directory}, "no campaign");
    request.nodes = 2000;
    run();
    request.attacker = Side::black;
    EXPECT_REFUSED(run(), "its attacker is 'white', not 'black'");
    request.attacker.reset();
    state->play(0);
    EXPECT_REFUSED(run({.shard = {1, 2}}), "its position is");
    std::string bytes = scratch.read("campaign/campaign.journal");
    bytes[bytes.rfind('|')] = '.';
    scratch.write("campaign/campaign.journal", bytes + bytes.substr(17));
    EXPECT_REFUSED(Campaign{request.directory}, "is damaged");
}

TEST_F(Campaigns, ReadsTheFrozenOne) {
    copy(test::test_path("solve/samples/campaign-1"), request.directory);
    expect_proven();
}

}  // namespace
}  // namespace lasker
