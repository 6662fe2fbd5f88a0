#pragma once

#include <cstddef>

#include "base/bits.hpp"

namespace lasker::chess {

struct FrameRow;
struct Step;

// What `trap` looks at. The three maps are those of a whole slice.
struct Trap {
    const u64* won;
    const u64* fresh;         // newly won
    const u64* pawns_beaten;  // all of Black's pawn moves lose; null if it has no pawn
    const Step* self;         // the row itself, and its real positions
    const Step* moves;        // Black's; those into rows with fresh wins come first
    std::size_t fresh_moves;
    std::size_t all_moves;
    bool is_fresh;  // the row itself has fresh wins
};

// A row fixes every man but two: one chooses the word, or lane, and the black king chooses the bit. A move by any other
// man leads from each of the row's positions to the same word and bit of one other row, unless one of those two men
// stands in its way. So it is played for all 4,096 at once, as an OR or an AND of two tiles under the Step's masks,
// and the black king's moves are shifts within each word. Illegal positions are marked as won beforehand, so that
// "every move loses" is a plain AND that needs no test of legality.
//
// Vector code over the given lines of a tile. Those that return a word give the lanes that are not empty.
struct TileKernels {
    // Adds the tile's positions to the rows that the steps lead to.
    void (*push)(u64* slice, const u64* tile, unsigned lines, const Step* steps, std::size_t count);
    // Removes from `fresh` what was won already, and adds the rest to `won`.
    u64 (*settle)(u64* fresh, u64* won, unsigned lines);
    // Adds to the tile the positions in which Black's king or a man of the row has a move to a fresh win, and then
    // keeps those in which all their moves and the pawns' lose.
    u64 (*trap)(u64* tile, unsigned lines, const Trap& trap);
    // Applies a symmetry of the board to each word.
    void (*map)(u64* images, const u64* words, std::size_t count, int symmetry);
    // With 64 bytes for each lane of a row, sets those of the frame's positions to the value.
    void (*paint)(u8* bytes, const FrameRow& row, u8 value);
};

// For the widest instructions that this CPU has.
const TileKernels& tile_kernels();

}  // namespace lasker::chess
