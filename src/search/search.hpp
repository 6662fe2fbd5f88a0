#pragma once

#include <span>

#include "games/game_state.hpp"
#include "search/evaluator.hpp"
#include "search/request.hpp"
#include "search/table.hpp"
#include "search/thread_memory.hpp"
#include "search/tuning.hpp"

namespace lasker {

struct SearchResources {
    SearchTable& table;
    std::span<ThreadMemory> threads;
    Tuning tuning;
    Scoring scoring;
};

// Every thread searches the whole position, and they help each other through the table alone (lazy SMP).
SearchReport search_position(const GameState& state, const SearchResources& resources, const SearchRequest& request,
                             const SearchObserver& observer = {});

}  // namespace lasker
