#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solve/bounds.hpp"
#include "solve/proof_signature.hpp"
#include "solve/win_measure.hpp"

namespace lasker {

// Of a whole proof, or of one shard of it. A shard shows nothing until all are merged.
struct ProofCheck {
    std::string game;
    std::string position;
    std::vector<std::string> claims;
    std::string fault;                          // the first; empty if the proof is valid
    Bounds proven;                              // nothing unless it is valid
    std::optional<DrawRuleBearing> draw_rules;  // for a valid proof of a win
    u64 positions = 0;                          // those visited
    std::optional<u64> parts;                   // of a compact proof
    std::string digest;                         // of all that the shards must agree on
};

// Checks a proof in text by the rules of its game alone; docs/solving.md gives the format. It shares no code with the
// solver. Throws an InputError, which begins with the name, if the text is not in that format.
ProofCheck check_proof(std::string_view text, std::string_view name);

// Takes every shard of one check.
ProofCheck merge_proof_checks(std::span<const ProofCheck> shards);

// What follows from a strategy that wins within so many plies.
Bounds bounds_of_win(bool mover_wins, int plies);

}  // namespace lasker
