#pragma once

#include "front/cli/sharded_command.hpp"
#include "solve/solution.hpp"

namespace lasker::cli {

// The part of `solve` that belongs to --campaign.
class CampaignOptions {
public:
    Parameters parameters();

    bool is_given() const { return !directory_.empty(); }
    // Throws InputError for an option of one kind of solving that is given to the other.
    void require_fitting(const SolveRequest& request, const CommonOptions& common) const;

    int run(const SolveRequest& request, const CommonOptions& common) const;
    ShardPart run_shard(const SolveRequest& request, const CommonOptions& common) const;
    static bool are_its_shards(const Merging& shards);
    static int merge(const Merging& shards);

private:
    void work(const SolveLimits& limits, const CommonOptions& common) const;

    std::string directory_;
    std::string attacker_;
    std::optional<u64> job_nodes_;
    bool only_status_ = false;
    bool lists_jobs_ = false;
};

}  // namespace lasker::cli
