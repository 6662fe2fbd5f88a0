#pragma once

#include <span>
#include <utility>

#include "tables/chess/material.hpp"

// Where a position lies in a table. From the outside in:
//
//   stage  a placement of the pawns, or its mirror image
//   slice  a colouring of the bishops (abcd or badc) and, if the table is sliced by him, the white king's square
//   row    the squares of all other men but two, like men being one combination
//   lane   the square of one chosen man; a row's 64 words, or 32 for a bishop, are what vector code works on
//   bit    the black king's square
//
// Men of different groups may coincide. Such words hold no position, and cost next to nothing in a file.
namespace lasker::chess {

// With fewer pieces a stage of pawns is small enough to be one slice, and the king makes the cheapest lane.
constexpr int pieces_that_need_king_slices = 3;

struct Stage {
    Stage() = default;
    Stage(Bitboard white_pawns, Bitboard black_pawns);

    u64 steps_to_go = 0;  // a pawn's move leads to an earlier stage in this order
    Bitboard white = 0;
    Bitboard black = 0;

    Stage mirrored() const { return {map_squares(mirror_files, white), map_squares(mirror_files, black)}; }
    Stage canonical() const { return std::min(*this, mirrored()); }
    auto operator<=>(const Stage&) const = default;
};

// The canonical placements of the material's pawns, in order; one empty placement if it has none.
std::vector<Stage> all_stages(const Material& material);
// Nearly their number, without listing them.
double stage_estimate(const Material& material);

// Like men. A set of them is numbered by the combinatorial number system over the squares of their domain.
struct Group {
    Side side;
    Kind kind;
    Bitboard domain;  // in the table's own colouring
    int count;
    int shift;  // 1 for bishops, whose 32 squares differ in their upper five bits
    u64 size = 0;
    u64 stride = 0;  // in rows

    Bitboard domain_in(bool recoloured) const { return recoloured && shift ? ~domain : domain; }
    int square_of(int slot, bool recoloured) const {
        return slot << shift | int(~domain_in(recoloured) >> (slot << shift) & 1);
    }
    u64 number_of(Bitboard squares) const {
        u64 number = 0;
        const u64* choose = binomials[1].data();
        for (const int square : each_bit(squares)) number += choose[square >> shift], choose += binomials[1].size();
        return number;
    }
    Bitboard squares_of(u64 number, bool recoloured) const;

    static const std::array<std::array<u64, 65>, most_table_men> binomials;  // [k][n]
};

struct SliceId {
    bool recoloured = false;
    int king = -1;  // if the table is sliced by him
};

struct Row {
    std::array<Bitboard, most_table_men> squares;  // of each group
    std::array<u64, most_table_men> numbers;
    Bitboard white = 0;  // with the pawns and the slice's king, without the lane's man
    Bitboard black = 0;
    bool overlaps_own = false;

    bool is_real() const { return !overlaps_own && !(white & black); }
};

// Within a stage.
struct Place {
    u64 slice;
    u64 word;
    int symmetry;  // takes the position's squares to the table's
};

// The index within a stage, which depends on the material alone.
class Layout {
public:
    // The material is canonical, and White has more than a king.
    explicit Layout(const Material& material);

    const Material& material() const { return material_; }
    bool has_pawns() const { return has_pawns_; }
    u64 slices() const { return colourings_ * count_bits(king_squares_ | !king_squares_); }
    u64 rows() const { return rows_; }
    // White's groups come first, so its moves stay within a run of this many rows.
    u64 white_rows() const { return white_rows_; }
    int lanes() const { return 64 >> lane_.shift; }
    u64 words() const { return rows_ * lanes(); }
    const Group& lane() const { return lane_; }
    std::span<const Group> groups() const { return groups_; }

    SliceId slice_id(u64 slice) const;
    u64 slice_number(bool recoloured, int king) const {
        const u64 first = colourings_ == 2 && recoloured ? slices() / 2 : 0;
        return first + count_bits(king_squares_ & (bit(king) - 1));
    }
    Material material_in(const SliceId& slice) const { return slice.recoloured ? material_.recoloured() : material_; }

    Row row(const Stage& stage, const SliceId& slice, u64 number) const;
    // All but the lane's man. The row's men must not overlap their own side's.
    Men men_of(const Stage& stage, const SliceId& slice, const Row& row) const;
    // The row in this slice of the image under a symmetry of another slice's row.
    u64 mapped_row(const Row& row, int symmetry, const SliceId& slice) const;
    // The lanes whose squares are among these.
    u64 lanes_of(Bitboard squares, const SliceId& slice) const {
        if (!lane_.shift) return squares;
        u64 lanes = squares & lane_.domain_in(slice.recoloured);
        lanes = (lanes | lanes >> 1) & symmetry_swaps[0][0].lower;
        lanes = (lanes | lanes >> 1) & symmetry_swaps[0][1].lower;
        lanes = (lanes | lanes >> 2) & symmetry_swaps[0][2].lower;
        lanes = (lanes | lanes >> 4) & symmetry_swaps[1][0].lower;
        lanes = (lanes | lanes >> 8) & symmetry_swaps[1][1].lower;
        return (lanes | lanes >> 16) & symmetry_swaps[1][2].lower;
    }

    // The one place at which a file holds these men. With pawns, `pawns` are theirs and `stage` is their canonical
    // form.
    [[gnu::always_inline]] Place locate(const Men& men, const Material& material, const Stage& stage) const {
        const int symmetry = has_pawns_ ? int(men.of(Side::white, Kind::pawn) != stage.white ||
                                              men.of(Side::black, Kind::pawn) != stage.black)
                                        : symmetry_into_triangle(men.white_king());
        const Place place = place_under(symmetry, men, material);
        const int twin =
            has_pawns_ ? twin_symmetry(stage, 0) : twin_symmetry(stage, map_square(symmetry, men.white_king()));
        if (!twin) return place;
        const Place other = place_under(symmetry ^ twin, men, material);
        return std::pair(other.slice, other.word) < std::pair(place.slice, place.word) ? other : place;
    }

    // Of the positions of a word, whose men these are: one of each set of symmetric ones. None if the file holds those
    // men in another word.
    Bitboard unique(const Men& men, const Stage& stage, u64 slice, const SliceId& id, u64 word) const;

    static const std::array<std::array<u8, 64>, board_symmetries> square_maps;

private:
    // The symmetry that keeps a stage and a king's square as they are, or 0.
    int twin_symmetry(const Stage& stage, int king) const {
        if (!has_pawns_) return bit(king) & long_diagonal ? transpose : 0;
        return map_squares(mirror_files, stage.white) == stage.white &&
                       map_squares(mirror_files, stage.black) == stage.black
                   ? mirror_files
                   : 0;
    }

    // Nearly every look into a lower table comes through here, and a call would return the place through memory.
    [[gnu::always_inline]] Place place_under(int symmetry, const Men& men, const Material& material) const {
        const bool swapped = swaps_colours(symmetry);
        const bool recoloured = !mirrors_itself_ && (material != material_) != swapped;
        const auto& map = square_maps[symmetry];
        const auto squares_in = [&](const Group& group) {
            return men.of(group.side, group.kind) & group.domain_in(recoloured != swapped);
        };
        const int lane_square = lane_has_like_men_ ? highest_bit(map_squares(symmetry, squares_in(lane_)))
                                                   : map[lowest_bit(squares_in(lane_))];
        u64 row = 0;
        for (const Group& group : groups_) {
            const Bitboard squares = squares_in(group);
            row +=
                group.stride * (several(squares) ? group.number_of(map_squares(symmetry, squares) & ~bit(lane_square))
                                                 : map[lowest_bit(squares)] >> group.shift);
        }
        return {slice_number(recoloured, map[men.white_king()]), row * lanes() + (lane_square >> lane_.shift),
                symmetry};
    }

    void choose_lane(std::vector<Group>& groups);

    Material material_;
    bool has_pawns_;
    bool mirrors_itself_;
    bool lane_has_like_men_ = false;
    u64 colourings_;
    Bitboard king_squares_ = 0;  // those that have slices
    Group lane_{};
    std::vector<Group> groups_;
    u64 rows_ = 1;
    u64 white_rows_ = 1;
};

// Calls visit(word, men, unique) for the words of some rows of a slice that the file holds.
template <class Visitor>
void each_stored_word(const Layout& layout, const Stage& stage, u64 slice, u64 first_row, u64 rows, Visitor visit) {
    const SliceId id = layout.slice_id(slice);
    const Group& lane = layout.lane();
    for (u64 number = first_row; number < std::min(first_row + rows, layout.rows()); ++number) {
        const Row row = layout.row(stage, id, number);
        if (!row.is_real()) continue;
        Men men = layout.men_of(stage, id, row);
        for (const int square : each_bit(lane.domain_in(id.recoloured) & ~men.occupied())) {
            const u64 word = number * layout.lanes() + (square >> lane.shift);
            men.toggle(lane.side, lane.kind, bit(square));
            if (const Bitboard unique = layout.unique(men, stage, slice, id, word))
                visit(word, std::as_const(men), unique);
            men.toggle(lane.side, lane.kind, bit(square));
        }
    }
}

}  // namespace lasker::chess
