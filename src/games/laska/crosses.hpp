#pragma once

#include <array>
#include <span>

#include "games/laska/position.hpp"

namespace lasker::laska {

// The patterns that a network sees: whose towers stand on each cross, which is an inner square and its four
// neighbours. Who blocks, backs up or threatens whom is then an input. Stored networks depend on these numbers.
class Crosses {
public:
    // Each square is empty, an own tower's or an enemy tower's; an empty cross is no input.
    static constexpr int kinds = 3 * 3 * 3 * 3 * 3 - 1;

    explicit Crosses(const Geometry& geometry) {
        for (const int centre : each_bit(geometry.can_step[0] & geometry.can_step[2])) {
            lowest_squares_[index_of(Side::white)][count_] = u8(centre - 4);
            lowest_squares_[index_of(Side::black)][count_++] = u8(geometry.image[2][centre] - 4);
        }
    }

    int inputs() const { return count_ * kinds; }

    // Writes the position's inputs, numbered from `first`, and returns their end. It needs room for one more. Most
    // crosses differ between two positions of a search, so this is quicker than to find which do.
    u16* write_all(const Position& position, int first, u16* inputs) const {
        const std::size_t side = index_of(position.side);
        const Bitboard own = position.own();
        const Bitboard enemy = position.enemy();
        for (const int lowest : std::span(lowest_squares_[side]).first(std::size_t(count_))) {
            const int kind = ternary[side][own >> lowest & 511] + 2 * ternary[side][enemy >> lowest & 511];
            *inputs = u16(first + kind - 1);
            inputs += kind != 0;
            first += kinds;
        }
        return inputs;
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

    int count_ = 0;
    std::array<std::array<u8, square_count>, 2> lowest_squares_{};
};

}  // namespace lasker::laska
