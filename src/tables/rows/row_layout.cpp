#include "tables/rows/row_layout.hpp"

#include <algorithm>

#include "tables/sliced/draughts_index.hpp"

namespace lasker::rows {
namespace {

// Of White's kind and Black's, the one that has fewer, but some.
Kind scarcer(const Counts& counts, Kind white) {
    return counts[white] == 0 || (counts[white + 1] > 0 && counts[white + 1] < counts[white]) ? white + 1 : white;
}

}  // namespace

Shape Shape::plain() const {
    Shape shape{others, runner, mover};
    shape.others[kings_of(opponent(mover))] += has_new_king;
    return shape;
}

Counts Shape::all() const {
    Counts counts = plain().others;
    ++counts[runner];
    return counts;
}

bool Geometry::suits(const Rules& rules) {
    const draughts::Settings& settings = rules.settings();
    return !settings.straight && !settings.orthogonal_captures && settings.longest_king_streak == 0 &&
           settings.removal == draughts::Removal::at_end && !rules.layout().is_turned();
}

Geometry::Geometry(const Rules& rules) : board_(rules.board()) {
    for (const Side side : {Side::white, Side::black}) {
        squares_[men_of(side)] = board_.squares & ~board_.far_rank[index_of(side)];
        squares_[kings_of(side)] = board_.squares;
    }
    const sliced::DraughtsIndex<u64> index(rules);
    can_turn_ = index.can_turn();
    for (const int square : each_bit(board_.squares))
        images_[square] = u8(lowest_bit(index.turned({.kings = only<u64>(square)}).kings));
}

Geometry::Filing Geometry::filing(Counts all, Side mover) const {
    const auto strength = [&](Side side) {
        return std::tuple(all[men_of(side)] + all[kings_of(side)], all[kings_of(side)], side == mover);
    };
    const bool is_turned = can_turn_ && strength(Side::black) > strength(Side::white);
    if (is_turned) all = with_colours_exchanged(all);
    const Kind runner = scarcer(all, all[2] + all[3] > 0 ? 2 : 0);
    --all[runner];
    return {{all, runner, is_turned ? opponent(mover) : mover}, is_turned};
}

sliced::PartId Geometry::part_of(const Counts& all, Side mover) const {
    const Side other = opponent(mover);
    return sliced::DraughtsIndex<u64>::Material{all[men_of(mover)], all[kings_of(mover)], all[men_of(other)],
                                                all[kings_of(other)], can_turn_ ? Side::white : mover}
        .part();
}

RowLayout::RowLayout(const Geometry& geometry, const Shape& shape)
    : shape_(shape), outer_men_(scarcer(shape.others, 0)) {
    for (Kind kind = 0; kind < kinds; ++kind) {
        squares_[kind] = geometry.squares_for(kind);
        placings_[kind] = sliced::ways[shape.others[kind]][count_bits(squares_[kind])];
    }
    strides_[inner_kings()] = 1;
    strides_[outer_kings()] = placings_[inner_kings()];
    cell_rows_ = new_king_stride_ = placings_[2] * placings_[3];
    if (shape.has_new_king) {
        new_king_squares_ = geometry.board().far_rank[index_of(opponent(shape.mover))];
        cell_rows_ *= u64(count_bits(new_king_squares_));
    }
    strides_[outer_men_ ^ 1] = cell_rows_;
    strides_[outer_men_] = cell_rows_ * placings_[outer_men_ ^ 1];
    cells_ = placings_[0] * placings_[1];
    // Black's men go up the board's bits, so their digit counts down.
    origin_ = (placings_[1] - 1) * strides_[1];
    strides_[1] = -strides_[1];

    // Placings are in the order of their highest square, and a step changes that by a rank and a square at most.
    const int longest_step = (geometry.board().layout.size().files + 1) / 2 + 1;
    const int lowest_top = std::max(count_bits(squares_[outer_men_]) - 1 - longest_step, 0);
    reach_ = (placings_[outer_men_] - sliced::ways[shape.others[outer_men_]][lowest_top]) * placings_[outer_men_ ^ 1];
}

Pieces RowLayout::men_in(u64 cell) const {
    std::array<u64, 2> digits{};
    digits[outer_men_] = cell / placings_[outer_men_ ^ 1];
    digits[outer_men_ ^ 1] = cell % placings_[outer_men_ ^ 1];
    return {sliced::choice_among(digits[0], shape_.others[0], squares_[0]),
            sliced::choice_among(placings_[1] - 1 - digits[1], shape_.others[1], squares_[1])};
}

std::vector<u64> RowLayout::sets_of(Kind kind) const {
    std::vector<u64> sets(placings_[kind]);
    for (std::size_t rank = 0; rank < sets.size(); ++rank)
        sets[rank] = sliced::choice_among(rank, shape_.others[kind], squares_[kind]);
    return sets;
}

}  // namespace lasker::rows
