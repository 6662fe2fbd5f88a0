#pragma once

#include <array>

#include "games/draughts/board.hpp"

namespace lasker::draughts {

// The patterns that a network sees: the men on each diamond, which is the four squares around an unplayed one. Who
// backs up or blocks whom is then an input, and need not be learned from single squares. Stored networks depend on
// these numbers.
template <class Word>
class Diamonds {
public:
    // Each square is empty, an own man's or an enemy man's; an empty diamond is no input.
    static constexpr int kinds = 3 * 3 * 3 * 3 - 1;

    explicit Diamonds(const Board<Word>& board) {
        if (board.settings.straight) return;
        // A diamond goes by its lowest bit. The two steps from there reach neighbouring bits.
        step_ = board.offsets[0];
        corners_ =
            board.squares & board.squares >> step_ & board.squares >> (step_ + 1) & board.squares >> (2 * step_ + 1);
        count_ = count_bits(corners_);
        int number = 0;
        for (const int corner : each_bit(corners_)) {
            first_input_[index_of(Side::white)][corner] = u16(number * kinds);
            first_input_[index_of(Side::black)][corner] = u16((count_ - ++number) * kinds);
        }
        for (int men = 0; men < 256; ++men) {
            const auto on = [&](int square) { return (men >> square & 1) + 2 * (men >> (4 + square) & 1); };
            kind_[index_of(Side::white)][men] = u8(on(0) + 3 * on(1) + 9 * on(2) + 27 * on(3));
            kind_[index_of(Side::black)][men] = u8(on(3) + 3 * on(2) + 9 * on(1) + 27 * on(0));
        }
    }

    int inputs() const { return count_ * kinds; }

    // Writes what `before` has on the diamonds where the two differ at `removed`, and what `after` has at `added`,
    // numbered from `first`, and moves both on. Each needs room for one more. Both positions have one side to move.
    void write_changes(const Position<Word>& before, const Position<Word>& after, int first, u16*& removed,
                       u16*& added) const {
        const std::size_t side = index_of(after.side);
        const Word own[2] = {before.own() & ~before.kings, after.own() & ~after.kings};
        const Word enemy[2] = {before.enemy() & ~before.kings, after.enemy() & ~after.kings};
        const Word changed = (own[0] ^ own[1]) | (enemy[0] ^ enemy[1]);
        u16* ends[2] = {removed, added};
        for (const int corner :
             each_bit(corners_ & (changed | changed >> step_ | changed >> (step_ + 1) | changed >> (2 * step_ + 1))))
            for (const int time : {0, 1}) {
                const int kind = kind_[side][four_bits(own[time] >> corner) | four_bits(enemy[time] >> corner) << 4];
                *ends[time] = u16(first + first_input_[side][corner] + kind - 1);
                ends[time] += kind != 0;
            }
        removed = ends[0];
        added = ends[1];
    }

private:
    unsigned four_bits(Word from_corner) const {
        return unsigned((from_corner & 1) | (from_corner >> (step_ - 1) & 6) | (from_corner >> (2 * step_ - 2) & 8));
    }

    int step_ = 1;
    int count_ = 0;
    Word corners_ = 0;
    // By the side to move, which sees the board from its own end.
    std::array<std::array<u16, word_bits<Word>>, 2> first_input_{};
    std::array<std::array<u8, 256>, 2> kind_{};
};

}  // namespace lasker::draughts
