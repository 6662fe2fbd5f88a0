#pragma once

#include "search/evaluation_cache.hpp"
#include "search/move_statistics.hpp"

namespace lasker {

// What one thread keeps from search to search. Like the hash table, it holds for one game and one evaluation.
struct ThreadMemory {
    MoveStatistics statistics;
    EvaluationCache evaluations;

    void clear() {
        statistics = {};
        evaluations.clear();
    }
};

}  // namespace lasker
