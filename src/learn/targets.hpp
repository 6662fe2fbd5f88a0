#pragma once

#include <span>
#include <vector>

#include "learn/scored_game.hpp"

namespace lasker {

// The scale at which 1 / (1 + exp(-score / scale)) best predicts these games' results from their scores.
// The sides alternate, beginning with `first`.
double fit_score_scale(std::span<const ScoredGame> games, Side first);

// For each ply, the share of the point that the network should predict for the side to move: a blend of that ply's
// score with those after it and the result, in which each later search counts `foresight` times the one before
// (temporal-difference learning). The blend ends at a detour.
std::vector<float> training_targets(const ScoredGame& game, Side first, double score_scale, double foresight);

}  // namespace lasker
