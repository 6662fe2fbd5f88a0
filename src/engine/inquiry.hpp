#pragma once

#include <optional>
#include <vector>

#include "base/stopwatch.hpp"
#include "exact/draw_rule_prover.hpp"
#include "search/request.hpp"

namespace lasker {

// A question on its way down the engine's chain. Each source either answers it, or narrows it for those that follow.
struct Inquiry {
    const GameState& state;
    SearchRequest request;                 // its only_moves shrink
    std::vector<SearchLine> proven_lines;  // wins and losses that the search need not find again
    bool is_drawn = false;                 // by the tables, so that only the evaluation can choose a move
    bool lacks_depth = false;              // the tables hold a win or loss, but not how it goes
    bool ignores_tables = false;
    Stopwatch watch;

    // For one source: a small share of the time that the answer may take.
    DrawProofLimits source_limits() const;
    bool allows(MoveId move) const;
    std::size_t moves_allowed() const;
    // Neither a depth nor a number of nodes was asked for, so any way to the answer will do.
    bool leaves_the_method_open() const { return !request.nodes && request.depth == most_search_depth; }
};

// The answer, if the moves' values settle the lines that are asked for and `may_answer`. Otherwise the moves that
// cannot be among them are struck from the request. The moves are as DrawRuleProver::moves() gave them.
std::optional<SearchReport> answer_or_narrow(Inquiry& inquiry, DrawRuleProver& prover,
                                             const std::vector<MoveInGame>& moves, bool may_answer);

// Puts the proven lines in place of the search's, wherever that has found no better.
void add_proven_lines(SearchReport& report, const Inquiry& inquiry);

}  // namespace lasker
