#pragma once

#include <algorithm>

#include "search/score.hpp"
#include "tables/value.hpp"

namespace lasker {

// A table's win of unknown length is above every evaluation, but is no claim: a draw rule may yet spoil it.
constexpr int table_win_score = 25000;

// For a win or loss that a draw rule is known to spoil along best play.
inline int spoilt_table_score(const TableValue& value) { return value.verdict == Verdict::win ? 10 : -10; }

// For an exact value, this many plies from the root. It is decisive only if the depth to the end is known and
// `may_claim` says that no draw rule can come first.
inline int table_score(const TableValue& value, int ply, bool may_claim) {
    if (value.verdict == Verdict::draw) return 0;
    if (value.cursed) return spoilt_table_score(value);
    constexpr int longest_claim = win_score - least_win_score - most_search_plies;
    const int plies =
        ply + value.dtm_plies.value_or(value.dtc_moves ? 2 * *value.dtc_moves : value.dtz_plies.value_or(0));
    const int score = may_claim && value.dtm_plies && plies <= longest_claim ? win_score - plies
                                                                             : table_win_score - std::min(plies, 4000);
    return value.verdict == Verdict::win ? score : -score;
}

}  // namespace lasker
