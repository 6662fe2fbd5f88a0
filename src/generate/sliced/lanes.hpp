#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "base/bits.hpp"

// The results of all the Laska positions that differ only in which stones are officers, side by side in words. With a
// side's stones numbered, a choice of its officers is a number below 32. One side's choice names a row and the
// other's a column, and a move only renumbers the stones.
namespace lasker::sliced {

constexpr int lane_stones = 5;
constexpr int lane_choices = 1 << lane_stones;

using Choices = u32;  // a set of one side's choices
constexpr Choices all_choices = ~Choices{0};
inline constexpr std::array<Choices, lane_stones> with_officer{0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00,
                                                               0xffff0000};

// A row holds the columns that are lost in its low half, and those that are won in its high half.
using Rows = std::array<u64, lane_choices>;
constexpr u64 in_both_halves(Choices columns) { return u64{columns} << 32 | columns; }
constexpr Choices lost_in(u64 row) { return Choices(row); }
constexpr Choices won_in(u64 row) { return Choices(row >> 32); }

// Threads share them. Bits are only ever set, so a row that is read too early is still true.
using SharedRows = std::array<std::atomic<u64>, lane_choices>;

// Stones' numbers as the octal digits of a word, the first lowest.
using StoneList = u32;
constexpr StoneList stones_in_order = 043210;
constexpr StoneList first_stones(StoneList list, int count) { return list & ((1U << 3 * count) - 1); }

// Another numbering of one side's stones.
struct Renumbering {
    struct Swap {
        int distance;
        u64 lower;  // the columns that change places with those so far above
    };

    std::array<u8, lane_choices> choice;      // what each choice is called there
    std::array<Swap, lane_stones - 1> swaps;  // these bring columns back from there
    int swap_count;
};

class Renumberings {
public:
    Renumberings() {
        std::array<int, lane_stones> stones{0, 1, 2, 3, 4};
        for (std::size_t number = 0; number < all_.size(); ++number) {
            StoneList list = 0;
            for (int place = 0; place < lane_stones; ++place) list |= StoneList(stones[place]) << 3 * place;
            numbers_[list] = u8(number);
            all_[number] = made_from(stones);
            std::ranges::next_permutation(stones);
        }
    }

    // The one that numbers the stones by their places in this list.
    u8 number_of(StoneList list) const { return numbers_[list]; }
    const Renumbering& operator[](u8 number) const { return all_[number]; }

private:
    static Renumbering made_from(std::array<int, lane_stones> stones) {
        Renumbering made{};
        for (int choice = 0; choice < lane_choices; ++choice)
            for (int place = 0; place < lane_stones; ++place)
                made.choice[choice] |= u8((choice >> stones[place] & 1) << place);
        for (int low = 0; low < lane_stones; ++low) {
            const auto high = std::ranges::find(stones, low) - stones.begin();
            if (high == low) continue;
            std::swap(stones[low], stones[high]);
            made.swaps[made.swap_count++] = {(1 << high) - (1 << low),
                                             in_both_halves(with_officer[low] & ~with_officer[high])};
        }
        return made;
    }

    std::array<Renumbering, 120> all_{};
    std::array<u8, 1 << 3 * lane_stones> numbers_{};
};

// Rows that were stored under other numberings, under ours.
inline Rows renumbered(const SharedRows& stored, const Renumbering& of_rows, const Renumbering& of_columns) {
    Rows rows;
    for (int row = 0; row < lane_choices; ++row)
        rows[row] = stored[of_rows.choice[row]].load(std::memory_order_relaxed);
    for (int swap = 0; swap < of_columns.swap_count; ++swap) {
        const auto [distance, lower] = of_columns.swaps[swap];
        for (u64& row : rows) {
            const u64 differing = (row >> distance ^ row) & lower;
            row ^= differing | differing << distance;
        }
    }
    return rows;
}

// Exchanges rows and columns, in each half.
inline void transpose(Rows& rows) {
#pragma GCC unroll 5
    for (int stone = 0; stone < lane_stones; ++stone) {
        const int distance = 1 << stone;
#pragma GCC unroll 16
        for (int first = 0; first < lane_choices; first += 2 * distance)
            for (int row = first; row < first + distance; ++row) {
                const u64 differing =
                    (rows[row] >> distance ^ rows[row + distance]) & in_both_halves(~with_officer[stone]);
                rows[row] ^= differing << distance;
                rows[row + distance] ^= differing;
            }
    }
}

}  // namespace lasker::sliced
