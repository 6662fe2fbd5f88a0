#pragma once

#include "retro/position.hpp"

namespace lasker::retro {

// Men that lock one another in: however the rest of the board helps, no retractions can bring them all home. Empty if
// none are found.
//
// It tries every series of retractions by some of the men alone, in any order of the sides, with the others taken off
// the board. That allows all that a real game does. A man that gets far is taken off too, and the trial begins again.
Bitboard find_cage(const RetroPosition& position);
// Leaves out the men that the cage does not need.
Bitboard essence_of_cage(const RetroPosition& position, Bitboard cage);

}  // namespace lasker::retro
