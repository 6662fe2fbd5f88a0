#pragma once

#include <filesystem>

#include "laska_records/proof/ply_bound.hpp"
#include "laska_records/proof/shortest.hpp"

namespace lasker {

struct LongestRequest {
    MoveLine known;     // the longest game known without a promotion
    int split_ply = 8;  // or the known game's length, if that is less
    std::filesystem::path split_file;
    std::optional<double> seconds;
    bool fits_potentials = true;  // otherwise it uses the plain ones
};

// That a line is the longest without a promotion.
struct LongestClaim {
    MoveLine line;
    int no_longer_than = 0;   // by the potentials alone, until the search is finished
    u64 split_positions = 0;  // in a shard, its own
    u64 split_done = 0;
    std::vector<Potential> potentials;  // that the search used; none after a merge

    bool proven() const { return no_longer_than == int(line.size()); }
};

struct LongestResult {
    LongestClaim claim;
    ProofWork work;
};

// Throws InputError if the position has an officer, buried or not.
void require_no_officer(const GameState& state);

JobIdentity longest_identity(const GameState& state, const LongestRequest& request);

// Searches every game without a promotion that could be longer than the longest so far. Any such game
// passes through a position at the split ply, or its mirror image, so those are independent tasks. The length to beat
// only grows, so a task that was finished against a shorter one stays finished.
LongestResult prove_longest(const GameState& state, const LongestRequest& request, const JobOptions& job);

// For a claim that is proven: the text that certificate.hpp checks.
std::string longest_certificate(const GameState& state, const LongestClaim& claim);

struct CostEstimate {
    u64 shards = 0;
    u64 sampled = 0;
    double seconds = 0;                   // of search, for all the shards on one thread
    std::optional<double> seconds_error;  // one standard error; nothing from one shard alone
    double positions = 0;
    double setup_seconds = 0;  // that each shard spends as well
    MoveLine line;             // the longest met
};

// Runs `samples` of that many shards, chosen at random, each alone on a thread with an empty table.
CostEstimate estimate_longest(const GameState& state, const LongestRequest& request, u64 samples, u64 shards,
                              const JobOptions& job);

}  // namespace lasker
