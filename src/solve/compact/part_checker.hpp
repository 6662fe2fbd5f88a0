#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "solve/win_measure.hpp"

namespace lasker {

// Checking takes about so much memory for each of a part's positions.
constexpr std::size_t bytes_for_a_checked_position = 160;

// That the proof's winner wins a position within a measure.
struct WinClaim {
    std::string position;
    WinMeasure measure;
};

// One part of a compact proof: a strategy from a position, to the end of the game or to positions that other parts
// claim, which are its lemmas.
//
// It holds no positions, only choices. The checker walks depth first, through every move of the loser and one of the
// winner, and takes the next choice whenever the winner has several moves. It goes no further from a position with
// several moves if that, or a symmetric form of it, is a lemma or was finished earlier in the walk. A position that is
// only begun counts for nothing, so no strategy can rest on itself.
struct ProofPart {
    std::string_view position;
    std::string_view choices;
    u64 most_positions = 0;  // with several moves, that the walk may enter
    std::span<const WinClaim> lemmas;
};

struct PartCheck {
    std::string fault;  // empty if it is a win
    WinMeasure measure;
    u64 positions = 0;  // counted in that way
};

// Is told of each finished position with several moves.
using WinListener = std::function<void(std::string_view folded_key, bool mover_wins, const WinMeasure& measure)>;

// By the rules of that game alone. Throws InputError for a position that cannot be read.
PartCheck check_part(const GameState& game, Side winner, const ProofPart& part, const WinListener& listener = {});

// Exact, and the same for a position's symmetric forms.
std::string folded_key(const GameState& state);
// Its text without counters.
std::string bare_position(const GameState& state);

}  // namespace lasker
