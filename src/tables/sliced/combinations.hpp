#pragma once

#include <array>
#include <cmath>

#include "base/bit_selection.hpp"

// Numbers the ways to choose some of a set's squares, in colexicographic order.
namespace lasker::sliced {

constexpr int most_chosen = 12;

// ways[k][n] is n choose k.
inline constexpr auto ways = [] {
    std::array<std::array<u64, 129>, most_chosen + 1> table{};
    table[0].fill(1);
    for (std::size_t k = 1; k < table.size(); ++k)
        for (std::size_t n = 1; n < table[k].size(); ++n) table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
    return table;
}();

template <class Word>
u64 rank_among(Word chosen, Word squares) {
    u64 rank = 0;
    for (std::size_t k = 1; chosen; chosen &= chosen - 1, ++k)
        rank += ways[k][count_bits(squares & ((chosen & -chosen) - 1))];
    return rank;
}

template <class Word>
Word choice_among(u64 rank, int count, Word squares) {
    Word chosen = 0;
    for (int k = count; k > 1; --k) {
        int place = 0;
        if (k == 2)
            place = int(1 + std::sqrt(float(8 * rank + 1))) / 2;
        else
            for (int step = 4 * sizeof(Word); step > 0; step /= 2) place += step & -int(ways[k][place + step] <= rank);
        rank -= ways[k][place];
        chosen |= nth_bit(squares, place);
    }
    return count > 0 ? chosen | nth_bit(squares, int(rank)) : 0;
}

}  // namespace lasker::sliced
