#pragma once

#include "solve/campaign/directory.hpp"
#include "solve/solver.hpp"

namespace lasker {

struct FinishedJob {
    CampaignJob record;
    std::string packed_choices;  // if it is won
};

// Gives one leaf to the solver, within limits that include a number of nodes. A win counts only once its strategy has
// passed the checker, with its exact keys. If there is no result, or the strategy has more than so many positions, the
// leaf is split. Nothing if the time or a stop came first.
std::optional<FinishedJob> run_campaign_job(Solver& solver, GameState& leaf, Side attacker, SolveLimits limits,
                                            u64 most_proof_positions);

}  // namespace lasker
