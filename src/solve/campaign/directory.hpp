#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "jobs/job.hpp"
#include "jobs/journal.hpp"
#include "solve/win_measure.hpp"

// A campaign's directory has one journal for each process that has worked on it. Each process appends to its own, and
// reads them all. Any set of records, in any order, is a sound campaign, so no process waits for another and a kill
// loses only the jobs that were running. docs/formats.md gives the layout.
namespace lasker {

// That the attacker wins a bare position.
struct CampaignGoal {
    std::string game;
    std::string position;
    Side attacker = Side::white;

    std::unique_ptr<GameState> open() const;
    JobIdentity identity() const;
};

enum class JobOutcome : u8 {
    begun = 1,  // only a hint to the other processes
    won,
    refuted,
    split,
};

constexpr std::string_view name_of(JobOutcome outcome) {
    return outcome == JobOutcome::won       ? "won"
           : outcome == JobOutcome::refuted ? "refuted"
           : outcome == JobOutcome::split   ? "split"
                                            : "begun";
}

// Where a won job's strategy lies.
struct StrategyPlace {
    u32 journal = 0;
    u64 offset = 0;
};

struct CampaignJob {
    JobOutcome outcome = JobOutcome::begun;
    std::string position;
    u64 nodes = 0;
    double seconds = 0;          // of CPU time
    WinMeasure measure;          // if it is won
    u64 proof_positions = 0;     // likewise
    std::vector<float> guesses;  // if it is split: the nodes still needed after each move
    StrategyPlace strategy;      // set by the reader

    static void fields(auto& self, auto& field) {
        field(self.outcome, self.position, self.nodes, self.seconds);
        if (self.outcome == JobOutcome::won) field(self.measure, self.proof_positions);
        if (self.outcome == JobOutcome::split) field(self.guesses);
    }
};

// Nothing if no campaign has begun there.
std::optional<CampaignGoal> stored_goal(const std::filesystem::path& directory);
// Throws an InputError that names the difference, if a campaign with another goal has.
void require_no_other_goal(const std::filesystem::path& directory, const CampaignGoal& goal);

class CampaignReader {
public:
    // Throws InputError if there is no campaign.
    explicit CampaignReader(std::filesystem::path directory);

    const CampaignGoal& goal() const { return goal_; }
    // What was added since the last call, taking from the journals in turn. Throws InputError for one that is damaged
    // or has another goal.
    std::vector<CampaignJob> news();
    std::string packed_choices(StrategyPlace place) const;

private:
    struct Followed {
        std::filesystem::path path;
        u64 offset = 0;
    };

    std::vector<CampaignJob> read_on(u32 journal);

    std::filesystem::path directory_;
    CampaignGoal goal_;
    std::vector<Followed> journals_;
    std::map<std::filesystem::path, u32> numbers_;
};

class CampaignWriter {
public:
    // Throws InputError if the directory has another goal, or this shard is at work already.
    CampaignWriter(const std::filesystem::path& directory, const CampaignGoal& goal, Shard shard);

    // Any thread may call this.
    void append(const CampaignJob& job, std::string_view packed_choices = {});

private:
    Journal journal_;
    std::mutex mutex_;
};

}  // namespace lasker
