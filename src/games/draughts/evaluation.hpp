#pragma once

#include <array>

#include "games/draughts/board.hpp"

namespace lasker::draughts {

// One evaluation for every variant: its sets of squares come from the board, and its king's value from the rules.
// Scores are for the side to move, with 100 for a man.
template <class Word>
class Evaluator {
public:
    explicit Evaluator(const Board<Word>& board);

    int material(const Position<Word>& position) const;
    int evaluate(const Board<Word>& board, const Position<Word>& position) const;

private:
    // A small number on each square, kept as one set for each binary digit, so that a sum needs no loop over the
    // pieces.
    template <int Digits>
    struct SquareValues {
        std::array<Word, Digits> digits{};

        void set(int square, int value) {
            for (int digit = 0; digit < Digits; ++digit) digits[digit] |= Word(value >> digit & 1) << square;
        }
        int sum(Word set) const {
            int total = 0;
            for (int digit = 0; digit < Digits; ++digit) total += count_bits(set & digits[digit]) << digit;
            return total;
        }
    };

    struct Score {
        int opening = 0;
        int ending = 0;
    };

    Score side_score(const Board<Word>& board, const Position<Word>& position, Side side) const;
    int freedom(const Board<Word>& board, const Position<Word>& position, Side side) const;
    int runaway(const Board<Word>& board, const Position<Word>& position, Side side) const;
    int with_ending_knowledge(const Board<Word>& board, const Position<Word>& position, int score) const;

    int crown_value_;         // what a king is worth beyond a man
    int full_army_;           // both sides' men at the start
    bool kings_escape_;       // a lone king is hard to catch
    SquareValues<4> across_;  // from 0 at the left to 14 at the right
    SquareValues<2> centrality_;
    std::array<SquareValues<4>, 2> progress_;
    std::array<Word, 2> home_guard_{};
    std::array<Word, 2> far_half_{};
    // By side and square: the squares from which a man there could be stopped.
    std::array<std::array<Word, word_bits<Word>>, 2> cones_{};
};

}  // namespace lasker::draughts
