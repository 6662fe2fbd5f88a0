#pragma once

#include "games/draughts/draughts.hpp"
#include "games/draughts/square_names.hpp"
#include "games/notation.hpp"

namespace lasker::draughts {

// Style::written is PDN, with the variant's own square names and capture sign. Style::protocol is Hub, whose squares
// are numbered from the top left in every variant.
template <class Word>
class DraughtsNotation {
public:
    using Rules = Draughts<Word>;

    explicit DraughtsNotation(const ChosenVariant& variant);

    const Rules& rules() const { return rules_; }
    const GameInfo& info() const { return info_; }

    Setup<Rules> read_position(std::string_view text) const;
    std::string write_position(const Setup<Rules>& setup, Style style) const;
    MoveId read_move(const Position<Word>& position, const Moves<Word>& legal, std::string_view text,
                     Style style) const;
    std::string write_move(const Position<Word>& position, const Moves<Word>& legal, const Move<Word>& move,
                           Style style) const;
    std::string_view name_of_end(const Position<Word>& position) const {
        return rules_.has_broken_through(position) ? "breakthrough" : "no legal move";
    }

    Diagram diagram(const Position<Word>& position) const;
    MoveTrace trace(const Position<Word>& position, const Move<Word>& move) const;
    int bit_of(int file, int rank) const { return rules_.layout().bit_at({file, rank}); }

private:
    std::string write_hub_move(const Move<Word>& move) const;

    Rules rules_;
    GameInfo info_;
    SquareNames names_;
    SquareNames hub_names_;
    char capture_sign_;
};

static_assert(Notation<DraughtsNotation<u64>> && Notation<DraughtsNotation<u128>>);

}  // namespace lasker::draughts
