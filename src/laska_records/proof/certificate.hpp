#pragma once

#include <string>
#include <string_view>

#include "jobs/job.hpp"
#include "solve/proof_checker.hpp"

// The certificate of a longest game without a promotion: that game, and potentials that keep the search for a longer
// one small. docs/records.md gives the format.
namespace lasker {

constexpr std::string_view certificate_signature = "lasker longest-game certificate 1";

// The words of its claim.
std::string longest_claim(int plies);

bool is_longest_certificate(std::string_view text);

// Replays the game, measures the potentials on the rules' own moves, and searches job.shard's share of all that they
// leave open. It shares no code with the prover but the rules. Throws an InputError, which begins with the name, if the
// text is not in that format.
ProofCheck check_longest_certificate(std::string_view text, std::string_view name, const JobOptions& job);

}  // namespace lasker
