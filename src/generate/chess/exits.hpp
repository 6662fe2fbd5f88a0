#pragma once

#include <deque>

#include "generate/chess/tables_below.hpp"
#include "generate/chess/tile.hpp"
#include "generate/frame_log.hpp"

namespace lasker::chess {

// Prepares a slice for solving, from the tables below. One for each thread.
//
// The map of won positions starts with those that Black may not move into, so that an illegal move counts as a losing
// one. A black man's capture is a move to the word, or for the king the bit, where the two men coincide; those hold the
// value after the capture. Black's pawn moves are summed up in a second map. Whatever comes true only at a depth above
// 0, and so every exit of White's, goes into a frame of that depth.
//
// Under the 50-move rule every exit restarts the count, so no depth is read. What lies beyond it counts as depth 0, or
// as 100 if it is cursed.
class Exits {
public:
    explicit Exits(const TablesBelow& below);

    // The maps are the whole slice's. Without a log it only fills them.
    void prepare(const Stage& stage, const SliceId& slice, u32 chunk, u64* won, u64* pawns_beaten, FrameLog* log);

private:
    // The black king's squares at which White wins, and how soon.
    struct KingWins {
        Bitboard won = 0;
        Bitboard deep = 0;  // the rest have depth 0
        std::array<u16, 64> depths;

        Bitboard at_once() const { return won & ~deep; }
        int depth(int square) const { return deep & bit(square) ? depths[square] : 0; }
        void set_depth(int square, int depth) { deep |= bit(square), depths[square] = u16(depth); }
    };

    // One kind of frame, being written for every depth at once.
    class Sorter {
    public:
        void add(int depth, int lane, Bitboard bits);
        void end_row(u64 row);
        void end_chunk(u8 kind, u32 chunk, FrameLog* log);

    private:
        struct Depth {
            u64 lanes = 0;
            Tile tile{};
            std::vector<u64> frame;
        };
        std::vector<Depth> depths_;
        std::vector<int> in_row_;
    };

    void prepare_row(const Stage& stage, const SliceId& slice, u64 number, u64* won, u64* pawns_beaten);
    Bitboard after_capture(Men men, int square);
    Bitboard king_captures(Men& men, Bitboard attacked);
    // These three play their moves only at the squares `open`. White's take out those at which no exit can be quicker.
    void white_captures(Men& men, Bitboard& open);
    void white_pawn_moves(const Men& men, Bitboard& open);
    template <class Visitor>
    void each_pawn_move(const Men& men, Side side, const Bitboard& open, Visitor visit);
    Bitboard black_pawn_moves(const Men& men);
    void allow_en_passant(const Men& men, Side mover, int passed, Bitboard wanted, KingWins& wins);

    // Only legal positions may be wanted.
    void look_up(const Men& men, const Material& material, Side to_move, Bitboard wanted, KingWins& wins);
    // Returns the positions that are won at once; the others are filed under their depth plus `more`.
    Bitboard file(Sorter& sorter, const KingWins& wins, int more);

    const TablesBelow& below_;
    const Layout& layout_;
    TableReader reader_;
    bool depths_carry_over_;  // from the tables that conversions lead into
    bool under_fifty_moves_;
    Material material_;
    int lane_ = 0;
    Sorter exits_;
    Sorter pawn_exits_;
};

}  // namespace lasker::chess
