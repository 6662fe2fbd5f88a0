#pragma once

#include "retro/position.hpp"

namespace lasker::retro {

// The quick tests of Chass for a position whose move number is known: each side has had time for its captures and for
// its men's journeys over an empty board, and the game began from the initial array. True if the number is unknown.
bool fits_move_number(const RetroPosition& position);

}  // namespace lasker::retro
