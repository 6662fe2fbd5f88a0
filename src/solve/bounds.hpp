#pragma once

#include <optional>
#include <string>

#include "games/side.hpp"

namespace lasker {

constexpr int most_solved_plies = 1000;

// How many plies one side needs to force a win: from `least` to `most`, where `never` stands for no win at all.
struct WinBounds {
    static constexpr int never = 1 << 20;

    int least = 0;
    int most = never;

    bool is_won() const { return most != never; }
    bool is_ruled_out() const { return least == never; }
    bool is_exact() const { return least == most; }
    bool operator==(const WinBounds&) const = default;
};

constexpr WinBounds no_win{WinBounds::never, WinBounds::never};

// A length tells who wins. Most games end with the loser to move, so that wins are odd and losses even. In one that is
// won by having no move, it is the other way round.
struct WinParity {
    bool wins_are_odd = true;

    bool mover_wins_in(int plies) const { return (plies % 2 == 1) == wins_are_odd; }
    // The longest that a win of the mover, or of the other side, can be within so many plies. It may be -1.
    int longest_within(int plies, bool for_mover) const { return plies - (mover_wins_in(plies) != for_mover); }
};

// All that is proven of a position, for the side to move. Endless play is a draw, and no count of moves ends it.
// Bounds{} holds for any position that has a move.
struct Bounds {
    WinBounds win{1};
    WinBounds loss;

    static Bounds exactly(Result result, int plies);
    // Where to begin with add_move(): the bounds of a position that has moves, before any is known.
    static Bounds before_any_move() { return {no_win, {0, 0}}; }

    std::optional<Result> result() const;
    // The length under best play.
    std::optional<int> plies() const;
    bool is_exact() const { return win.is_exact() && loss.is_exact(); }

    // Those of the move that leads here, for the mover and with that move counted.
    Bounds for_mover() const;
    // The inverse.
    Bounds for_opponent() const;
    void add_move(const Bounds& move);
    // Adds other knowledge of the same position. Throws JobError if the two contradict each other.
    void narrow(const Bounds& other);
    // What a search of so many plies, and no more, can tell.
    Bounds within(int plies, WinParity parity = {}) const;
    // Orders moves by what they are sure of, and then by what they may reach.
    bool is_better_than(const Bounds& other) const;

    // "win in 15 plies", "loss in 24 to 38 plies", "unknown: no win in under 21 plies, no loss"
    std::string text() const;
    bool operator==(const Bounds&) const = default;
};

}  // namespace lasker
