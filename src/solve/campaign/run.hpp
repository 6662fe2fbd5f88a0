#pragma once

#include "solve/campaign/directory.hpp"
#include "solve/solver_guides.hpp"

namespace lasker {

struct CampaignRequest {
    std::filesystem::path directory;
    // By default that of the campaign in the directory, or for a new one the side that a short search favours.
    std::optional<Side> attacker;
    u64 job_nodes = 20'000'000;  // a leaf that takes more is split
    // For this run and this process.
    std::optional<double> seconds;
    std::optional<u64> nodes;
};

// Begins or resumes the campaign for a bare position, and works until it is settled, a limit is met or it is stopped.
// Each thread runs one job at a time. The shards or ranks of one directory work together as far as they run at the same
// time. Throws InputError if the directory holds another campaign.
void run_campaign(const GameState& state, const CampaignRequest& request, const SolverGuides& guides,
                  const JobOptions& job);

// Throws that error alone.
void require_campaign_for(const GameState& state, const CampaignRequest& request);

}  // namespace lasker
