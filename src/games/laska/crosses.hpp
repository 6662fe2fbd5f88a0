#pragma once

#include <array>

#include "games/laska/position.hpp"

namespace lasker::laska {

// The patterns that a network sees: whose towers stand on each cross, which is an inner square and its four
// neighbours. Who blocks, backs up or threatens whom is then an input. Stored networks depend on these numbers.
class Crosses {
public:
    // Each square is empty, an own tower's or an enemy tower's; an empty cross is no input.
    static constexpr int kinds = 3 * 3 * 3 * 3 * 3 - 1;

    explicit Crosses(const Geometry& geometry) : centres_(geometry.can_step[0] & geometry.can_step[2]) {
        int number = 0;
        for (const int centre : each_bit(centres_)) {
            first_input_[index_of(Side::white)][centre] = u16(number * kinds);
            first_input_[index_of(Side::black)][centre] = u16((count_bits(centres_) - ++number) * kinds);
        }
    }

    int inputs() const { return count_bits(centres_) * kinds; }

    // Writes what `before` has on the crosses where the two differ at `removed`, and what `after` has at `added`,
    // numbered from `first`, and moves both on. Each needs room for one more. Both positions have one side to move.
    void write_changes(const Position& before, const Position& after, int first, u16*& removed, u16*& added) const {
        const std::size_t side = index_of(after.side);
        const Bitboard own[2] = {before.own(), after.own()};
        const Bitboard enemy[2] = {before.enemy(), after.enemy()};
        const Bitboard changed = (own[0] ^ own[1]) | (enemy[0] ^ enemy[1]);
        const auto& digits = ternary[side];
        u16* ends[2] = {removed, added};
        for (const int centre :
             each_bit(centres_ & (changed | changed >> 3 | changed >> 4 | changed << 3 | changed << 4)))
            for (const int time : {0, 1}) {
                const int kind =
                    digits[own[time] >> (centre - 4) & 511] + 2 * digits[enemy[time] >> (centre - 4) & 511];
                *ends[time] = u16(first + first_input_[side][centre] + kind - 1);
                ends[time] += kind != 0;
            }
        removed = ends[0];
        added = ends[1];
    }

private:
    // By the side to move, which sees the board from its own end, and the nine squares from a cross's lowest on.
    static constexpr auto ternary = [] {
        std::array<std::array<u8, 512>, 2> digits{};
        for (int squares = 0; squares < 512; ++squares)
            for (const int place : {0, 1, 4, 7, 8}) {
                digits[0][squares] = u8(3 * digits[0][squares] + (squares >> (8 - place) & 1));
                digits[1][squares] = u8(3 * digits[1][squares] + (squares >> place & 1));
            }
        return digits;
    }();

    Bitboard centres_;
    std::array<std::array<u16, square_count>, 2> first_input_{};
};

}  // namespace lasker::laska
