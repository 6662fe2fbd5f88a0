#pragma once

#include <array>

#include "games/draughts/draughts.hpp"
#include "tables/sliced/catalogue.hpp"
#include "tables/sliced/combinations.hpp"

// Draughts positions by rows. A row holds the positions that differ only in the square of one piece, the runner. Each
// square is a lane of the row, so a set of squares is also a set of its positions. The rows with the same placement of
// the men, the runner apart, make a cell.
namespace lasker::rows {

using Rules = draughts::NarrowDraughts;
using draughts::only;

// White's men, Black's men, White's kings or Black's kings.
using Kind = std::size_t;
constexpr Kind kinds = 4;
constexpr Kind men_of(Side side) { return index_of(side); }
constexpr Kind kings_of(Side side) { return 2 + index_of(side); }
constexpr bool is_king(Kind kind) { return kind >= 2; }
constexpr Side owner_of(Kind kind) { return Side(kind % 2); }

using Pieces = std::array<u64, kinds>;
using Counts = std::array<int, kinds>;

constexpr u64 occupied_by(const Pieces& pieces) { return pieces[0] | pieces[1] | pieces[2] | pieces[3]; }
constexpr u64 lanes_below(int lane) { return only<u64>(lane) - 1; }
constexpr u64 lanes_above(int lane) { return ~u64{1} << lane; }
constexpr Counts with_colours_exchanged(const Counts& counts) { return {counts[1], counts[0], counts[3], counts[2]}; }

constexpr Rules::Position position_of(const Pieces& pieces, Side mover) {
    return {pieces[0] | pieces[2], pieces[1] | pieces[3], pieces[2] | pieces[3], mover};
}
constexpr Pieces pieces_of(const Rules::Position& position) {
    return {position.white & ~position.kings, position.black & ~position.kings, position.white & position.kings,
            position.black & position.kings};
}

// One material with one side to move, and the way that it is cut into rows.
struct Shape {
    Counts others{};  // without the runner and the new king
    Kind runner = 0;
    Side mover = Side::white;
    bool has_new_king = false;  // the last move has crowned it, so it stands on its far rank

    // With the new king as any other.
    Shape plain() const;
    Counts all() const;
    auto operator<=>(const Shape&) const = default;
};

// The board of a game that can be held in rows.
class Geometry {
public:
    // Men must only ever advance, and a position must be no more than its pieces.
    static bool suits(const Rules& rules);
    explicit Geometry(const Rules& rules);

    const draughts::Board<u64>& board() const { return board_; }
    u64 squares_for(Kind kind) const { return squares_[kind]; }

    int turned(int square) const { return images_[square]; }
    // With the colours exchanged.
    Pieces turned(const Pieces& pieces) const {
        Pieces images{};
        for (Kind kind = 0; kind < kinds; ++kind)
            for (const int square : each_bit(pieces[kind])) images[kind ^ 1] |= only<u64>(images_[square]);
        return images;
    }

    // How a file holds some material. The runner is of the kind that has the fewest, and a king if there is any. Of
    // several of that kind, it is the one on the highest square.
    struct Filing {
        Shape shape;
        bool is_turned;
    };
    Filing filing(Counts all, Side mover) const;
    // Whether the file holds only White to move.
    bool is_one_sided(const Counts& all) const { return can_turn_ && all == with_colours_exchanged(all); }
    sliced::PartId part_of(const Counts& all, Side mover) const;

private:
    draughts::Board<u64> board_;
    Pieces squares_{};
    bool can_turn_ = false;
    std::array<u8, 64> images_{};
};

// Numbers the rows of a shape. The digits are, from the highest: the men of one side and of the other, the new king,
// the kings of the runner's opponent, and those of its own side. Rows in which pieces collide are unused.
//
// A man's move always leads to a cell with a lower number, and not far back: so an ending is solved in the order of
// its cells, and only the last few ranks of one man need be in memory.
class RowLayout {
public:
    RowLayout(const Geometry& geometry, const Shape& shape);

    const Shape& shape() const { return shape_; }
    u64 rows() const { return cells_ * cell_rows_; }
    u64 cells() const { return cells_; }
    u64 cell_rows() const { return cell_rows_; }
    // The most cells that a man's move goes back.
    u64 reach() const { return reach_; }
    Kind inner_kings() const { return kings_of(owner_of(shape_.runner)); }
    Kind outer_kings() const { return inner_kings() ^ 1; }
    u64 placings(Kind kind) const { return placings_[kind]; }
    u64 new_king_squares() const { return new_king_squares_; }

    // What one kind adds to the number of a row, modulo 2^64.
    u64 term(Kind kind, u64 set) const { return sliced::rank_among(set, squares_[kind]) * strides_[kind]; }
    u64 row_of(const Pieces& others) const {
        return origin_ + term(0, others[0]) + term(1, others[1]) + term(2, others[2]) + term(3, others[3]);
    }
    u64 row_of(const Pieces& others, int new_king) const {
        return row_of(others) + u64(count_bits(new_king_squares_ & lanes_below(new_king))) * new_king_stride_;
    }
    // The men may collide.
    Pieces men_in(u64 cell) const;
    // Every placing of one kind, in the order of its digit.
    std::vector<u64> sets_of(Kind kind) const;

private:
    Shape shape_;
    Pieces squares_{};
    std::array<u64, kinds> placings_{}, strides_{};
    Kind outer_men_ = 0;
    u64 new_king_squares_ = 0, new_king_stride_ = 0;
    u64 origin_ = 0, cell_rows_ = 0, cells_ = 0, reach_ = 0;
};

}  // namespace lasker::rows
