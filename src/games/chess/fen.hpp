#pragma once

#include <string>
#include <string_view>

#include "games/chess/chess.hpp"
#include "games/notation.hpp"

namespace lasker::chess {

// A FEN's first field. It checks the form alone: the board may hold any men, with any number of kings.
Position read_placement(std::string_view field);
std::string write_placement(const Position& position);

// Throws an InputError unless play can go on from the position, whether or not a game could reach it.
void require_playable(const Position& position);

// Any number of fields may be missing from the end. The operations of an EPD line may stand for the two counters.
Setup<Chess> read_fen(std::string_view text);
// Board editors leave castling rights and en passant squares behind. Any other text comes back as it is.
std::string without_impossible_rights(std::string_view text);
std::string write_fen(const Setup<Chess>& setup);

}  // namespace lasker::chess
