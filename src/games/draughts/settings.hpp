#pragma once

#include "games/side.hpp"
#include "games/spec.hpp"

namespace lasker::draughts {

// Each enumeration that a --rule sets is in the order of that rule's values.

enum class Duplicates : u8 { merge, keep };
enum class King : u8 { short_range, flying };
// Where a flying king may stop behind its victim. `killer`: anywhere, but just behind a king that it takes last.
enum class Landing : u8 { free, next, killer };
// Which captures must be preferred. Under `italian` a man also cannot take a king.
enum class Precedence : u8 { none, most, italian, spanish, czech, frisian };
// A man that reaches the far rank in a capture goes on as a man, stops there, or goes on as a king.
enum class Crowning : u8 { at_end, stop, in_passing };
enum class Removal : u8 { at_end, at_once };
// Who wins: the side that leaves the other without a move, the side that is left without one, or also the first to
// crown.
enum class Goal : u8 { usual, losing, breakthrough };
enum class Draws : u8 { none, international, russian, pool, english, repetition_only, frisian, turkish };

// All that decides how a game of draughts is played. The defaults are those of international draughts.
struct Settings {
    BoardSize board{10, 10};
    int ranks_of_men = 4;
    Side first = Side::white;
    bool men_capture_back = true;
    bool orthogonal_captures = false;
    // Every square is played on, and pieces go along ranks and files alone, never straight back within a capture. The
    // armies begin on their second ranks.
    bool straight = false;
    King king = King::flying;
    Landing landing = Landing::free;
    Precedence precedence = Precedence::most;
    Crowning crowning = Crowning::at_end;
    Removal removal = Removal::at_end;
    int longest_king_streak = 0;  // plain moves in a row by one king of a side that has a man; 0 for no limit
    Goal goal = Goal::usual;
    Draws draws = Draws::international;
    Duplicates duplicates = Duplicates::merge;
};

}  // namespace lasker::draughts
