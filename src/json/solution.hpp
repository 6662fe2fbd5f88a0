#pragma once

#include "json/json.hpp"
#include "solve/proof_checker.hpp"
#include "solve/solution.hpp"

namespace lasker {

Json solution_json(const GameState& state, const SolveRequest& request, const Solution& solution, double seconds);
Json proof_check_json(const ProofCheck& check);
Json draw_rules_json(const std::optional<DrawRuleBearing>& bearing);

// One shard's check, which does not call itself valid, and back.
Json verify_shard_json(const ProofCheck& share);
ProofCheck read_verify_shard(const Json& json);

// What solve_shard() gave, and back.
Json solve_shard_json(const std::vector<Bounds>& positions);
std::vector<Bounds> read_solve_shard(const Json& json);

}  // namespace lasker
