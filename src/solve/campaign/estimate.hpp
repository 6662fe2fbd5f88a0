#pragma once

#include "solve/campaign/plan.hpp"

namespace lasker {

// Positions still to be searched. Four times in five the truth should lie between `least` and `most`.
struct RestEstimate {
    double nodes = 0;
    double least = 0;
    std::optional<double> most;  // nothing until some job has had a result, and so shown where the proof ends

    RestEstimate times(double factor) const {
        return {nodes * factor, least * factor, most ? std::optional(*most * factor) : std::nullopt};
    }
};

// These two are for a root that is open. The leaves that the plan still needs, each once.
std::vector<u32> open_leaves(const CampaignGraph& graph, const CampaignPlan& plan);
// The root must be split.
RestEstimate estimate_rest(const CampaignGraph& graph, const CampaignPlan& plan);

}  // namespace lasker
