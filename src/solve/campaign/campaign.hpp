#pragma once

#include "solve/campaign/estimate.hpp"
#include "solve/compact/part_checker.hpp"

namespace lasker {

struct CampaignStatus {
    struct Move {
        MoveId move;
        CampaignVerdict verdict;  // for the attacker
        double share_proven;
    };
    struct EarlierEstimate {
        u64 jobs;
        u64 nodes;
        RestEstimate rest;
    };

    CampaignGoal goal;
    CampaignVerdict verdict = CampaignVerdict::open;
    std::optional<int> plies;  // if it is won: within so many
    std::optional<DrawRuleBearing> draw_rules;
    double share_proven = 0;
    std::vector<Move> moves;   // once the root is split
    std::vector<MoveId> line;  // the attacker's choices against the hardest defence
    std::map<JobOutcome, u64> jobs;
    u64 positions = 0;  // in the top of the proof
    u64 open_leaves = 0;
    u64 nodes = 0;
    double seconds = 0;                    // of CPU time
    std::optional<RestEstimate> rest;      // while it is open, from the first job on
    std::vector<EarlierEstimate> history;  // after 1, 2, 4, … jobs

    u64 job_count() const;
    // In CPU seconds, at the pace so far.
    std::optional<RestEstimate> seconds_left() const {
        return rest ? std::optional(rest->times(seconds / double(nodes))) : std::nullopt;
    }
};

// A campaign as it stands in its directory, where others may be at work. Throws InputError if there is none, or if it
// is damaged.
class Campaign {
public:
    explicit Campaign(const std::filesystem::path& directory);

    const CampaignStatus& status() const { return status_; }
    // Each finished job, with what it took.
    const std::vector<CampaignJob>& jobs() const { return jobs_; }

    // For a campaign that is won: a compact proof, copied a part at a time. Returns how many parts it has.
    u64 write_proof(WholeFile& file, StopToken stop = {}) const;
    // Tells of the won positions of the top that are wanted, by their folded keys, and of all in their jobs'
    // strategies.
    void list_wins(const std::function<bool(std::string_view key)>& is_wanted, const WinListener& listener,
                   StopToken stop = {}) const;

private:
    void count(const CampaignJob& job);
    void describe_moves(GameState& state);

    CampaignReader reader_;
    CampaignGraph graph_;
    std::optional<CampaignPlan> plan_;
    std::vector<CampaignJob> jobs_;
    CampaignStatus status_;
};

}  // namespace lasker
