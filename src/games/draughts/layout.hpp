#pragma once

#include <array>

#include "games/draughts/settings.hpp"

namespace lasker::draughts {

constexpr int most_bits = 128;

// Directions come in pairs: an even one raises the bit number, and the odd one after it is its reverse. Pieces step
// in the first four; the others are the ranks and files along which Frisian pieces also capture.
constexpr int step_directions = 4;
constexpr int most_directions = 8;
constexpr int reverse_of(int direction) { return direction ^ 1; }

// Files and ranks count from 0 at White's left hand.
struct Place {
    int file;
    int rank;
};

// Which bit stands for which square. The board is read row by row with unused "ghost" squares after each row, so that
// a step in any direction is one shift, and a step off the board reaches no square. The rows are the ranks, or the
// files if only that fits the narrower word.
//
// Elsewhere in this folder a "square" is a bit's number.
class Layout {
public:
    // Throws InputError if the board needs more than 128 bits.
    explicit Layout(const Settings& settings);

    const BoardSize& size() const { return size_; }
    // One more than the highest bit in use.
    int bits() const { return bits_; }
    bool is_turned() const { return turned_; }

    bool holds(Place place) const;
    int bit_at(Place place) const;
    Place place_of(int bit) const { return {files_[bit], ranks_[bit]}; }
    // How many ranks lie behind a square, as a side sees it.
    int ranks_behind(int bit, Side side) const {
        return side == Side::white ? ranks_[bit] : size_.ranks - 1 - ranks_[bit];
    }

    // Square numbers run from 0 at the top left, rank by rank, with White at the bottom.
    int square_count() const { return square_count_; }
    int bit_of_number(int number) const { return bits_by_number_[number]; }
    int number_of_bit(int bit) const { return numbers_[bit]; }

    int direction_count() const { return direction_count_; }
    // What a step adds to the bit number, and to the file and rank.
    int offset(int direction) const;
    Place displacement(int direction) const;

private:
    struct CellStep {
        int rows;
        int columns;
    };

    CellStep cell_step(int direction) const;
    int stride() const;
    // The place in reading order, squares of both colours and ghosts counted.
    int cell_of(Place place) const;
    int bits_needed() const;

    BoardSize size_;
    bool straight_;
    int direction_count_;
    bool turned_ = false;
    int bits_ = 0;
    int square_count_ = 0;
    std::array<u8, most_bits> files_{};
    std::array<u8, most_bits> ranks_{};
    std::array<u8, most_bits> numbers_{};
    std::array<u8, most_bits> bits_by_number_{};
};

}  // namespace lasker::draughts
