#include "tables/chess/layout.hpp"

#include <algorithm>
#include <tuple>

namespace lasker::chess {
namespace {

template <class Visitor>
void each_subset(Bitboard from, int count, Bitboard chosen, const Visitor& visit) {
    if (count == 0) return visit(chosen);
    for (const int square : each_bit(from))
        each_subset(from & (bit(square) - 1), count - 1, chosen | bit(square), visit);
}

}  // namespace

constexpr std::array<std::array<u64, 65>, most_table_men> Group::binomials = [] {
    std::array<std::array<u64, 65>, most_table_men> table{};
    table[0].fill(1);
    for (std::size_t chosen = 1; chosen < table.size(); ++chosen)
        for (std::size_t from = 1; from <= 64; ++from)
            table[chosen][from] = table[chosen][from - 1] + table[chosen - 1][from - 1];
    return table;
}();

constexpr std::array<std::array<u8, 64>, board_symmetries> Layout::square_maps = [] {
    std::array<std::array<u8, 64>, board_symmetries> maps{};
    for (int symmetry = 0; symmetry < board_symmetries; ++symmetry)
        for (int square = 0; square < 64; ++square) maps[symmetry][square] = u8(map_square(symmetry, square));
    return maps;
}();

Stage::Stage(Bitboard white_pawns, Bitboard black_pawns) : white(white_pawns), black(black_pawns) {
    for (const int square : each_bit(white)) steps_to_go += 7 - rank_of(square);
    for (const int square : each_bit(black)) steps_to_go += rank_of(square);
}

std::vector<Stage> all_stages(const Material& material) {
    std::vector<Stage> stages;
    each_subset(domain_of(Type::pawn), material.count(Side::white, Type::pawn), 0, [&](Bitboard white) {
        each_subset(domain_of(Type::pawn) & ~white, material.count(Side::black, Type::pawn), 0, [&](Bitboard black) {
            if (const Stage stage(white, black); stage == stage.canonical()) stages.push_back(stage);
        });
    });
    std::ranges::sort(stages);
    return stages;
}

double stage_estimate(const Material& material) {
    const int white = material.count(Side::white, Type::pawn);
    const int black = material.count(Side::black, Type::pawn);
    return std::max(1.0, double(Group::binomials[white][48]) * double(Group::binomials[black][48 - white]) / 2);
}

Bitboard Group::squares_of(u64 number, bool recoloured) const {
    Bitboard squares = 0;
    for (int left = count; left > 1; --left) {
        const auto& choose = binomials[left];
        int slot = 0;
        for (int step = 32; step > 0; step /= 2) slot += step * int(choose[slot + step] <= number);
        number -= choose[slot];
        squares |= bit(square_of(slot, recoloured));
    }
    return squares | bit(square_of(int(number), recoloured));
}

Layout::Layout(const Material& material)
    : material_(material),
      has_pawns_(material.pawns() > 0),
      mirrors_itself_(material == material.recoloured()),
      colourings_(mirrors_itself_ ? 1 : 2) {
    for (const Side side : {Side::white, Side::black})
        for (const Type type : all_types)
            if (type != Type::pawn && material.count(side, type))
                groups_.push_back({side, kind_of(type), domain_of(type), material.count(side, type),
                                   kind_of(type) == Kind::bishop ? 1 : 0});
    if (has_pawns_ && material.men() - 2 - material.pawns() < pieces_that_need_king_slices) {
        lane_ = {Side::white, Kind::king, all_squares, 1, 0};
    } else {
        king_squares_ = has_pawns_ ? all_squares : king_triangle;
        choose_lane(groups_);
    }
    for (Group& group : groups_) {
        group.size = Group::binomials[group.count][64 >> group.shift];
        group.stride = rows_;
        rows_ *= group.size;
        if (group.side == Side::white) white_rows_ = rows_;
    }
}

// The lane's own moves are the only scalar ones, so it is a man with few. Taking it from like men stores their
// positions more than once while building. So does a bishop whose mirror image is another bishop, since a row must
// map to a row: that ending is then built in both colourings.
void Layout::choose_lane(std::vector<Group>& groups) {
    const auto doubles = [&](const Group& group) { return group.shift && mirrors_itself_ && !has_pawns_; };
    const auto chosen = std::ranges::min_element(groups, {}, [&](const Group& group) {
        const int moves = group.kind == Kind::knight ? 0 : group.kind == Kind::queen ? 2 : 1;
        return std::tuple(group.count << doubles(group), moves, group.side, group.shift);
    });
    lane_ = *chosen;
    lane_.count = 1;
    if (doubles(lane_)) colourings_ = 2;
    lane_has_like_men_ = --chosen->count > 0;
    if (!lane_has_like_men_) groups.erase(chosen);
}

SliceId Layout::slice_id(u64 slice) const {
    const u64 kings = slices() / colourings_;
    Bitboard squares = king_squares_;
    for (u64 skipped = 0; skipped < slice % kings; ++skipped) squares &= squares - 1;
    return {slice >= kings, squares ? lowest_bit(squares) : -1};
}

Row Layout::row(const Stage& stage, const SliceId& slice, u64 number) const {
    const Bitboard king = slice.king < 0 ? 0 : bit(slice.king);
    Row row;
    row.white = stage.white | king;
    row.black = stage.black;
    row.overlaps_own = (stage.white & king) != 0;
    for (std::size_t place = 0; place < groups_.size(); ++place) {
        const Group& group = groups_[place];
        row.numbers[place] = number % group.size;
        number /= group.size;
        const Bitboard squares = row.squares[place] = group.squares_of(row.numbers[place], slice.recoloured);
        Bitboard& own = group.side == Side::white ? row.white : row.black;
        row.overlaps_own |= (own & squares) != 0;
        own |= squares;
    }
    return row;
}

Men Layout::men_of(const Stage& stage, const SliceId& slice, const Row& row) const {
    Men men;
    men.toggle(Side::white, Kind::pawn, stage.white);
    men.toggle(Side::black, Kind::pawn, stage.black);
    if (slice.king >= 0) men.toggle(Side::white, Kind::king, bit(slice.king));
    for (std::size_t place = 0; place < groups_.size(); ++place)
        men.toggle(groups_[place].side, groups_[place].kind, row.squares[place]);
    return men;
}

u64 Layout::mapped_row(const Row& row, int symmetry, const SliceId& slice) const {
    Men men;
    for (std::size_t place = 0; place < groups_.size(); ++place)
        men.toggle(groups_[place].side, groups_[place].kind, map_squares(symmetry, row.squares[place]));
    u64 number = 0;
    for (const Group& group : groups_)
        number += group.stride * group.number_of(men.of(group.side, group.kind) & group.domain_in(slice.recoloured));
    return number;
}

Bitboard Layout::unique(const Men& men, const Stage& stage, u64 slice, const SliceId& id, u64 word) const {
    if (id.recoloured && mirrors_itself_) return 0;
    const Material material = material_in(id);
    if (lane_has_like_men_ && place_under(0, men, material).word != word) return 0;
    const int twin = twin_symmetry(stage, men.white_king());
    if (!twin) return all_squares;
    const Place other = place_under(twin, men, material);
    const auto order = std::pair(slice, word) <=> std::pair(other.slice, other.word);
    return order < 0 ? all_squares : order > 0 ? 0 : on_or_below_diagonal;
}

}  // namespace lasker::chess
