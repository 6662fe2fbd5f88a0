#pragma once

#include <array>

#include "base/bit_selection.hpp"
#include "games/laska/position.hpp"

namespace lasker::laska {

// A board without the side to move, exactly, in the top 91 bits of a word. From the top: the occupied squares; a bit a
// tower for a black top, then for buried stones, then for an officer on top; and at the bottom three bits a buried
// stone. Boards that look alike sort together, and only the few tall towers need a loop.
class Packer {
public:
    static constexpr int spare_bits = 37;

    struct Oriented {
        u128 board;      // the same for a board and its mirror image
        bool mirrored;   // it is the image that was packed
        bool symmetric;  // the two are alike
    };

    explicit Packer(const Geometry& geometry) : image_{geometry.image[0], geometry.image[1]} {
        for (std::size_t view = 0; view < 2; ++view)
            for (const int square : each_bit(geometry.squares))
                for (u32 part = 0; part < part_count; ++part)
                    if (part >> square % part_bits & 1)
                        parts_[view][square / part_bits][part] |= bit(image_[view][square]);
    }

    u128 pack(const Position& position, bool mirrored = false) const {
        const Bitboard occupied = seen(position.occupied(), mirrored);
        const Bitboard tall = seen(tall_towers(position), mirrored);
        const int towers = count_bits(occupied);
        u64 buried = 0;
        int used = 0;
        for (const int square : each_bit(tall)) {
            const Tower tower = position.towers[image_[mirrored][square]];
            const Shape& shape = shapes[u8(tower.word())];
            buried |= (shape.code | u64(tower.officers() >> 1) << shape.code_bits) << used;
            used += shape.all_bits;
        }
        const auto plane = [&](Bitboard squares) { return gather_bits<square_count>(squares, occupied); };
        const u64 kinds = u64(plane(seen(position.tops[1], mirrored))) << towers | plane(tall);
        const u128 tops = u128(kinds) << towers | plane(seen(position.officers, mirrored));
        return u128(occupied) << tops_end | tops << (tops_end - 3 * towers) | u128(buried) << spare_bits;
    }

    Oriented pack_either(const Position& position) const {
        const u64 plain = u64(position.occupied()) << 32 | position.tops[1];
        const u64 image = u64(seen(position.occupied(), true)) << 32 | seen(position.tops[1], true);
        if (plain != image) [[likely]]
            return {pack(position, image < plain), image < plain, false};
        const u128 one = pack(position, false);
        const u128 other = pack(position, true);
        return {other < one ? other : one, other < one, one == other};
    }

    // The spare bits may hold anything.
    static Position unpack(u128 board, Side side) {
        const auto occupied = Bitboard(board >> tops_end);
        const int towers = count_bits(occupied);
        const auto plane = [&](int index) {
            return scatter_bits<square_count>(u32(board >> (tops_end - index * towers)), occupied);
        };
        Position position;
        position.tops = {occupied ^ plane(1), plane(1)};
        position.officers = plane(3);
        position.side = side;
#pragma GCC unroll 1
        for (int square = 0; square < square_count; ++square)
            position.towers[square] = std::bit_cast<Tower>(u32((occupied & square_bits[square]) != 0) |
                                                           u32((position.officers & square_bits[square]) != 0) << 8);
        auto buried = u64(board >> spare_bits);
        for (const int square : each_bit(plane(2))) {
            const int below = lowest_bit(buried) + 1;
            const u64 mask = (u64{1} << below) - 1;
            const int guards = int(buried >> below & mask);
            const u32 officers = u32(buried >> 2 * below & mask) << 1 | (position.officers >> square & 1);
            position.towers[square] = Tower(guards + 1, below - guards, officers);
            buried >>= 3 * below;
        }
        return position;
    }

    // The towers of more than one stone.
    static Bitboard tall_towers(const Position& position) {
        Bitboard tall = 0;
#pragma GCC unroll 1
        for (int square = 0; square < square_count; ++square)
            tall |= -Bitboard((position.towers[square].word() & 0xfe) != 0) & square_bits[square];
        return tall;
    }

private:
    static constexpr int tops_end = 128 - square_count;
    static constexpr int part_bits = 9;
    static constexpr u32 part_count = 1 << part_bits;
    // A loop over this table becomes a few vector operations.
    static constexpr auto square_bits = [] {
        std::array<Bitboard, square_count> each{};
        for (int square = 0; square < square_count; ++square) each[square] = bit(square);
        return each;
    }();

    // A tower with N buried stones takes three fields of N bits: N in unary, the number of guards, and the officers.
    struct Shape {
        u64 code;  // the first two
        int code_bits;
        int all_bits;
    };
    static constexpr auto shapes = [] {
        std::array<Shape, 256> each{};
        for (int own = 1; own <= stones_a_side; ++own)
            for (int prisoners = own == 1; prisoners <= stones_a_side; ++prisoners) {
                const int below = own + prisoners - 1;
                each[Tower(own, prisoners, 0).word()] = {u64(2 * own - 1) << (below - 1), 2 * below, 3 * below};
            }
        return each;
    }();

    Bitboard seen(Bitboard squares, bool mirrored) const {
        const auto& parts = parts_[mirrored];
        return parts[0][squares % part_count] | parts[1][squares / part_count % part_count] |
               parts[2][squares / part_count / part_count];
    }

    std::array<std::array<u8, square_count>, 2> image_;
    std::array<std::array<std::array<Bitboard, part_count>, 3>, 2> parts_{};
};

}  // namespace lasker::laska
