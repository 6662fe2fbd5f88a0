#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solve/bounds.hpp"

namespace lasker {

constexpr std::string_view proof_signature = "lasker proof 1";

struct ProofCheck {
    std::string game;
    std::string position;
    std::vector<std::string> claims;
    std::string fault;  // the first; empty if the proof is valid
    Bounds proven;      // nothing unless it is valid
    u64 positions = 0;  // those visited
};

// Checks a proof by the rules of its game alone; docs/solving.md gives the format. It shares no code with the solver.
// Throws an InputError, which begins with the name, if the text is not in that format.
ProofCheck check_proof(std::string_view text, std::string_view name);

}  // namespace lasker
