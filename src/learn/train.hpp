#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "games/game_state.hpp"
#include "jobs/job.hpp"
#include "network/network.hpp"

namespace lasker {

struct TrainRequest {
    std::vector<std::filesystem::path> files;  // of self-play; if not all fit the memory, the last are preferred
    int epochs = 4;
    double rate = 0.003;
    double foresight = 0.85;  // see training_targets
    const Network* start = nullptr;
    int width = 0;  // of the accumulator; 0 for that of the start, or else one bank
};

struct EpochLoss {
    double training;
    double held_out;
};

struct TrainingResult {
    Network network;
    u64 positions = 0;
    u64 held_out_positions = 0;
    double fitted_scale = 0;  // of the last file
    std::vector<EpochLoss> epochs;
};

// The width of the network that a request gives. Throws InputError if there is no such.
int trained_width(int wanted, const Network* start);

// Fits a network. One game in 32 is held out. With a work directory it resumes at the last whole epoch.
// Throws Interrupted.
TrainingResult train(const GameState& state, const TrainRequest& request, const JobOptions& job,
                     const std::function<void(const TrainingResult& so_far)>& after_epoch = {});

}  // namespace lasker
