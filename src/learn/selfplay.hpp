#pragma once

#include <filesystem>

#include "games/game_state.hpp"
#include "jobs/job.hpp"
#include "jobs/journal.hpp"
#include "network/network.hpp"

namespace lasker {

struct SelfplayRequest {
    std::filesystem::path file;
    u64 games = 10'000;
    u64 nodes = 2'000;                 // a move
    int opening_plies = 12;            // on average
    const Network* network = nullptr;  // null for the hand-written evaluation
};

// Of all the games in the file; for a shard, of those that were asked for.
struct SelfplayTotals {
    u64 games = 0;
    u64 positions = 0;  // that were searched
    u64 white_wins = 0;
    u64 draws = 0;
    u64 black_wins = 0;
};

JobIdentity selfplay_identity(const GameSpec& game, const SelfplayRequest& request, u64 seed);

// Plays those of the games that the file does not yet hold, until interrupted(). Each depends only on its number, the
// seed and the request.
SelfplayTotals selfplay(const GameState& state, const SelfplayRequest& request, const JobOptions& job);

}  // namespace lasker
