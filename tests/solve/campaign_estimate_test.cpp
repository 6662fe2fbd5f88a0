#include <gtest/gtest.h>

#include "games/open.hpp"
#include "solve/campaign/estimate.hpp"

namespace lasker {
namespace {

// Campaigns whose jobs are made up, so that what is left of them is known.
class CampaignEstimate : public testing::Test {
protected:
    void split(u32 node, float guess, u64 nodes) {
        const auto state = open_game({"chess"}, graph[node].position);
        graph.add({.outcome = JobOutcome::split,
                   .position = graph[node].position,
                   .nodes = nodes,
                   .guesses = std::vector<float>(state->move_count(), guess)});
    }
    u32 child(u32 node, std::size_t edge = 0) const { return graph[node].edges.at(edge).node; }
    double rest() const { return estimate_rest(graph, CampaignPlan(graph)).nodes; }

    // Each side has 20 moves at first.
    CampaignGraph graph{{"chess", open_game({"chess"})->position(), Side::white}};
};

TEST_F(CampaignEstimate, OneBlunderInADiveDoesNotSwellIt) {
    split(CampaignGraph::root, 1e5F, 1000);
    for (std::size_t edge = 0; edge < 10; ++edge) split(child(CampaignGraph::root, edge), 1e4F, 1000);
    const double before = rest();
    split(child(CampaignGraph::root, 10), 1e30F, 1000);
    EXPECT_LT(rest(), 10 * before);
}

TEST_F(CampaignEstimate, AHugeProofDoesNotLookSmallAtFirst) {
    split(CampaignGraph::root, 1e18F, 1000);
    EXPECT_GT(rest(), 1e15);
}

TEST_F(CampaignEstimate, AFoundWinCostsWhatTheOthersDid) {
    constexpr u64 nodes_for_a_proof = 5'000'000;
    split(CampaignGraph::root, 0, 4 * nodes_for_a_proof);
    const u32 defence = child(CampaignGraph::root);
    split(defence, 0, nodes_for_a_proof);
    for (std::size_t edge = 1; edge < 20; ++edge)
        graph.add({.outcome = JobOutcome::refuted, .position = graph[child(CampaignGraph::root, edge)].position});
    for (std::size_t edge = 0; edge < 10; ++edge)
        graph.add(
            {.outcome = JobOutcome::won, .position = graph[child(defence, edge)].position, .nodes = nodes_for_a_proof});
    EXPECT_NEAR(rest(), 10.0 * nodes_for_a_proof, nodes_for_a_proof);
}

}  // namespace
}  // namespace lasker
