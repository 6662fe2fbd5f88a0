#pragma once

#include <array>

#include "games/chess/board.hpp"

namespace lasker::chess {

// A symmetry of the board is a sum of these, applied in this order.
constexpr int mirror_files = 1;
constexpr int mirror_ranks = 2;
constexpr int transpose = 4;  // about the diagonal a1-h8
constexpr int board_symmetries = 8;

constexpr int inverse_of(int symmetry) { return symmetry == 5 || symmetry == 6 ? symmetry ^ 3 : symmetry; }
constexpr bool swaps_colours(int symmetry) { return ((symmetry ^ symmetry >> 1) & 1) != 0; }

constexpr int map_square(int symmetry, int square) {
    square ^= (symmetry & mirror_files ? 7 : 0) | (symmetry & mirror_ranks ? 56 : 0);
    return symmetry & transpose ? square_at(rank_of(square), file_of(square)) : square;
}

// Exchanges the bits of `lower` with those `distance` above them.
struct BitSwap {
    Bitboard lower;
    int distance;
};
// Three swaps for each of the three parts of a symmetry.
constexpr BitSwap symmetry_swaps[3][3] = {
    {{0x5555555555555555, 1}, {0x3333333333333333, 2}, {0x0f0f0f0f0f0f0f0f, 4}},
    {{0x00ff00ff00ff00ff, 8}, {0x0000ffff0000ffff, 16}, {0x00000000ffffffff, 32}},
    {{0x00aa00aa00aa00aa, 7}, {0x0000cccc0000cccc, 14}, {0x00000000f0f0f0f0, 28}}};

constexpr Bitboard map_squares(int symmetry, Bitboard squares) {
    const auto apply = [&](const BitSwap(&swaps)[3]) {
        for (const auto& [lower, distance] : swaps) {
            const Bitboard differing = (squares ^ squares >> distance) & lower;
            squares ^= differing | differing << distance;
        }
    };
    if (symmetry & mirror_files) apply(symmetry_swaps[0]);
    if (symmetry & mirror_ranks) squares = flip_ranks(squares);
    if (symmetry & transpose) apply(symmetry_swaps[2]);
    return squares;
}

constexpr Bitboard long_diagonal = 0x8040201008040201;
constexpr Bitboard on_or_below_diagonal = 0x80c0e0f0f8fcfeff;
constexpr Bitboard queenside = 0x0f0f0f0f0f0f0f0f;
// a1-d1-d4, to which some symmetry brings every square.
constexpr Bitboard king_triangle = on_or_below_diagonal & queenside;

constexpr int symmetry_into_triangle(int square) {
    const int mirrors = (file_of(square) > 3 ? mirror_files : 0) | (rank_of(square) > 3 ? mirror_ranks : 0);
    return bit(map_square(mirrors, square)) & king_triangle ? mirrors : mirrors | transpose;
}

}  // namespace lasker::chess
