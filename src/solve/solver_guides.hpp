#pragma once

#include <cmath>
#include <memory>

namespace lasker {

struct Network;

// What steers the solver. No result depends on it, and any may be null.
struct SolverGuides {
    // Who stands better.
    std::shared_ptr<const Network> evaluation;
    // What it costs to prove a win, with the attacker to move and with the defender. Both or neither.
    std::shared_ptr<const Network> attack_cost;
    std::shared_ptr<const Network> defence_cost;
};

// The cost of a proof is the common logarithm of its positions. The greatest also stands for no win at all.
constexpr float greatest_proof_cost = 22;
constexpr int proof_cost_scale = 1000;
// From the score of one of those networks.
inline float proof_cost_of(int score) { return greatest_proof_cost / (1 + std::exp(-float(score) / proof_cost_scale)); }

// For a network that outlives the solver.
inline std::shared_ptr<const Network> unowned(const Network* network) { return {std::shared_ptr<void>(), network}; }

}  // namespace lasker
