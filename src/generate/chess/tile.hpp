#pragma once

#include <span>
#include <vector>

#include "tables/chess/layout.hpp"

// A tile is the words of one row. Eight of them make a line, which is a cache line, and work is skipped by lines.
namespace lasker::chess {

constexpr int line_words = 8;

struct alignas(64) Tile {
    std::array<u64, 64> words;
};

// A bit for each line that has one of these lanes.
constexpr unsigned lines_of(u64 lanes) {
    constexpr u64 low = 0x7f7f7f7f7f7f7f7f;
    return unsigned(((lanes | ((lanes & low) + low)) & ~low) * 0x0002040810204081 >> 56);
}

// A move of one of a row's men, which is the same move in all its 4,096 positions but for those that block it.
struct Step {
    u64 offset;     // of the other row's first word
    Bitboard bits;  // the black king's squares that allow it
    u64 lanes;      // and the lanes
};

// What the frames of a slice hold. An exit is a move out of the stage: a capture, or a pawn's move.
enum FrameKind : u8 {
    won_frame,        // White to move wins at this depth
    lost_frame,       // Black to move loses at it
    exit_frame,       // an exit wins at it
    pawn_exit_frame,  // the last of Black's pawn moves loses at it
};

// A frame is a list of rows in order: the row's number, a bit for each lane that follows, and those words.
struct FrameRow {
    u64 row;
    u64 lanes;
    const u64* words;

    template <class Visitor>
    void each_word(Visitor visit) const {
        const u64* word = words;
        for (const int lane : each_bit(lanes)) visit(lane, *word++);
    }
};

template <class Visitor>
void each_frame_row(std::span<const u64> frame, Visitor visit) {
    for (std::size_t at = 0; at < frame.size(); at += 2 + count_bits(frame[at + 1]))
        visit(FrameRow{frame[at], frame[at + 1], frame.data() + at + 2});
}

inline void add_frame_row(std::vector<u64>& frame, u64 row, u64 lanes, const u64* tile) {
    if (!lanes) return;
    std::array<u64, 66> words;
    words[0] = row;
    words[1] = lanes;
    u64* end = words.data() + 2;
    for (const int lane : each_bit(lanes)) *end++ = tile[lane];
    frame.insert(frame.end(), words.data(), end);
}

// Frames, and the threads on one slice, divide it into chunks of this many rows: a whole number of the file's runs.
inline u64 chunk_rows(const Layout& layout) {
    return std::max<u64>(1 << 14, std::bit_ceil(layout.words() >> 13)) / layout.lanes();
}
inline u32 chunks_in_slice(const Layout& layout) { return u32((layout.rows() - 1) / chunk_rows(layout) + 1); }

}  // namespace lasker::chess
