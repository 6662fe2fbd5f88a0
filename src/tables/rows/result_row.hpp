#pragma once

#include "tables/rows/row_layout.hpp"

namespace lasker::rows {

// The squares from which a step of this many bits reaches the set.
constexpr u64 step_before(u64 set, int offset) { return offset > 0 ? set >> offset : set << -offset; }

// The results of a row's positions for the side to move, in two bits a lane.
//
// The best move is the one that is worst for the opponent. So a solver starts from all(top), lowers that by the row
// after each move in the lanes in which the move can be made, and has the row's own values from backed().
struct ResultRow {
    using Value = u8;
    static constexpr Value loss = 0, draw = 1, win = 2, top = win;

    u64 lost;
    u64 not_won;

    static ResultRow all(Value value) { return {-u64(value == loss), -u64(value != win)}; }
    // For the codes of tables/sliced.
    static constexpr Value from_code(unsigned code) { return code == 0 ? draw : code % 2 == 0 ? win : loss; }

    Value at(int lane) const { return Value(win - (lost >> lane & 1) - (not_won >> lane & 1)); }
    u64 lanes_with(Value value) const { return value == loss ? lost : value == win ? ~not_won : not_won & ~lost; }
    Value least(u64 lanes) const { return Value(win - ((lost & lanes) != 0) - ((not_won & lanes) != 0)); }
    ResultRow backed() const { return {~not_won, ~lost}; }

    void reset(u64 lanes) { lost &= ~lanes, not_won &= ~lanes; }
    void lower(const ResultRow& other, u64 lanes) { lost |= other.lost & lanes, not_won |= other.not_won & lanes; }
    // For these two the lane must be at the top.
    void take(int lane, Value value) { lower(all(value), only<u64>(lane)); }
    void take(int lane, const ResultRow& other, int its_lane) {
        lost |= (other.lost >> its_lane & 1) << lane;
        not_won |= (other.not_won >> its_lane & 1) << lane;
    }
    // Each lane by the one that a step leads to.
    void lower_by_step(const ResultRow& after, int offset, u64 lanes) {
        lower({step_before(after.lost, offset), step_before(after.not_won, offset)}, lanes);
    }
    // Each lane by all those further along a ray.
    void lower_along(const ResultRow& after, u64 ray, bool ascends, u64 lanes) {
        const auto before_last = [&](u64 set) {
            return ascends ? lanes_below(highest_bit((set & ray) | 1))
                           : lanes_above(lowest_bit((set & ray) | only<u64>(63)));
        };
        lower({before_last(after.lost), before_last(after.not_won)}, lanes);
    }
    // Each lane by all that a flying king reaches from there, doubling the distance with each round.
    void lower_by_slides(const ResultRow& after, const draughts::Board<u64>& board, u64 empty) {
#pragma GCC unroll 2
        for (int direction = 0; direction < draughts::step_directions; direction += 2) {
            const int offset = board.offsets[direction];
            ResultRow up{after.lost & empty, after.not_won & empty}, down = up;
            u64 open_up = empty, open_down = empty;
            for (int shift = offset; shift < 64 && shift > 0; shift *= 2) {
                up.lower({up.lost >> shift, up.not_won >> shift}, open_up);
                down.lower({down.lost << shift, down.not_won << shift}, open_down);
                open_up &= open_up >> shift;
                open_down &= open_down << shift;
            }
            lost |= up.lost >> offset | down.lost << offset;
            not_won |= up.not_won >> offset | down.not_won << offset;
        }
    }

    // What a solver must remember of the moves that leave a cell: the lanes in which one of them does not lose.
    using Exits = u64;
    Exits as_exits() const { return not_won; }
    // The lanes that no other move can change.
    u64 settled_by_exits() const { return lost; }
    // Takes in the worst rows after the moves within the cell. Returns the lanes that change, which are then settled.
    u64 update(const ResultRow& worst, Exits exits, u64& open) {
        const u64 wins = open & worst.lost;
        const u64 losses = open & ~(worst.not_won | exits);
        not_won &= ~wins;
        lost |= losses;
        open &= ~(wins | losses);
        return wins | losses;
    }
};

}  // namespace lasker::rows
