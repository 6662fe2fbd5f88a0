#pragma once

#include <array>
#include <cstdlib>
#include <span>
#include <string_view>

#include "games/draughts/board.hpp"
#include "games/game.hpp"

namespace lasker::draughts {

// Material that may stand only so long. Both sides have a king in each.
enum class Ending : u8 {
    one_or_two_against_king,
    three_against_king,
    three_against_king_on_long_diagonal,
    two_kings_against_king,
    three_kings_against_king,
    three_or_more_kings_against_king,
    four_or_five_pieces,  // for these two, a capture or a crowning restarts the count
    six_or_seven_pieces,
};

struct EndingLimit {
    Ending ending;
    int moves;  // by each side
    std::string_view reason;
};

struct DrawRules {
    int repetitions = 3;
    int king_moves = 0;  // by each side, without a capture; 0 for no limit
    std::string_view king_moves_reason;
    std::span<const EndingLimit> endings;
    bool king_against_king = false;  // drawn at once, unless a capture is forced
    bool one_piece_each = false;     // drawn at once
};

struct Clock {
    int reversible_plies = 0;
    std::array<u8, 5> ending_plies{};  // for each of DrawRules::endings
};

// Keeps the counts of the draw rules.
template <class Word>
class DrawCounter {
public:
    explicit DrawCounter(const Board<Word>& board);

    const DrawRules& rules() const { return rules_; }

    Clock advance(const Clock& clock, const Position<Word>& before, const Move<Word>& move,
                  const Position<Word>& after) const {
        const bool reversible =
            !move.captured && ((before.kings & only<Word>(move.from)) || std::abs(move.from - move.to) == sideways_);
        Clock next{reversible ? clock.reversible_plies + 1 : 0};
        if (may_be_ending(before)) count_endings(clock, before, after, next);
        return next;
    }

    struct Deadline {
        int plies_left;  // 0 or less: drawn
        std::string_view reason;
    };

    // The first that a running count will reach.
    Deadline deadline(const Position<Word>& position, const Clock& clock) const {
        const Deadline by_king_moves{
            rules_.king_moves ? 2 * rules_.king_moves - clock.reversible_plies : no_draw_in_sight + 1,
            rules_.king_moves_reason};
        return may_be_ending(position) ? ending_deadline(position, clock, by_king_moves) : by_king_moves;
    }

private:
    bool may_be_ending(const Position<Word>& position) const {
        return (position.white & position.kings) && (position.black & position.kings) && !rules_.endings.empty();
    }
    bool stands(Ending ending, const Position<Word>& position) const;
    void count_endings(const Clock& clock, const Position<Word>& before, const Position<Word>& after,
                       Clock& next) const;
    Deadline ending_deadline(const Position<Word>& position, const Clock& clock, Deadline first) const;

    DrawRules rules_;
    Word long_diagonals_;
    int sideways_ = 0;  // the length in bits of a man's step along his rank, if he has one
};

}  // namespace lasker::draughts
