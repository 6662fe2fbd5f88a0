#include "retro/routes.hpp"

namespace lasker::retro {
namespace {

// Fills one direction in three doubling steps. `arrivals` are the squares that a step this way can end on.
template <int Step>
Bitboard slide(Bitboard squares, Bitboard arrivals) {
    const auto shifted = [](Bitboard set, int steps) {
        if constexpr (Step > 0)
            return set << (Step * steps);
        else
            return set >> (-Step * steps);
    };
    Bitboard open = arrivals;
    for (const int steps : {1, 2, 4}) {
        squares |= open & shifted(squares, steps);
        open &= shifted(open, steps);
    }
    return shifted(squares, 1) & arrivals;
}

constexpr auto pawn_origin_table = [] {
    std::array<std::array<Bitboard, PawnCone::most_captures + 1>, 64> table{};
    for (int square = 0; square < 64; ++square) {
        Bitboard origins = bit(square);
        for (Bitboard& entry : table[square]) {
            for (const int shift : {8, 16, 32}) origins |= origins >> shift;
            entry = origins;
            origins |= pawn_attacks(Side::black, origins);
        }
    }
    return table;
}();

}  // namespace

Bitboard spread(Kind kind, Bitboard squares, Bitboard walls, const Lanes& lanes) {
    const bool in_lanes = lanes.squares && (kind == Kind::rook || kind == Kind::queen);
    if (!several(squares) && !in_lanes) return squares ? piece_attacks(kind, lowest_bit(squares), walls) & ~walls : 0;
    const Bitboard beside = step_west(squares) | step_east(squares);
    if (kind == Kind::king) return (beside | (beside | squares) << 8 | (beside | squares) >> 8) & ~walls;
    if (kind == Kind::knight) {
        const Bitboard two_away = step_west(step_west(squares)) | step_east(step_east(squares));
        return (beside << 16 | beside >> 16 | two_away << 8 | two_away >> 8) & ~walls;
    }
    const Bitboard east = ~walls & ~file_squares(0);
    const Bitboard west = ~walls & ~file_squares(7);
    Bitboard reached = 0;
    if (kind != Kind::bishop)
        reached |= slide<8>(squares, ~(walls | lanes.tops)) | slide<-8>(squares, ~(walls | lanes.bottoms)) |
                   slide<1>(squares, east) | slide<-1>(squares, west);
    // From within a lane, a piece may be on either side of the pawn.
    if (const Bitboard inside = squares & lanes.squares; in_lanes && inside)
        reached |= slide<8>(inside & ~lanes.bottoms, ~walls) | slide<-8>(inside & ~lanes.tops, ~walls);
    if (kind != Kind::rook)
        reached |=
            slide<9>(squares, east) | slide<-7>(squares, east) | slide<7>(squares, west) | slide<-9>(squares, west);
    return reached;
}

Bitboard contact_attacks(Kind kind, int square) {
    return kind == Kind::pawn ? pawn_attacks(Side::white, bit(square)) : piece_attacks(kind, square, all_squares);
}

Bitboard contact_attacks(const Army& army, Bitboard men) {
    Bitboard attacked = pawn_attacks(Side::white, men & army.of(Kind::pawn));
    for (const int square : each_bit(men & ~army.of(Kind::pawn)))
        attacked |= contact_attacks(army.kind_on(square), square);
    return attacked;
}

Obstacles::Obstacles(const Army& enemy, Bitboard fixed) : walls(flip_ranks(fixed)) {
    dead_ends[kind_index(Kind::king)] = flip_ranks(contact_attacks(enemy, fixed));
    const Bitboard king = flip_ranks(enemy.of(Kind::king) & fixed);
    if (!king) return;
    dead_ends[kind_index(Kind::pawn)] = pawn_attacks(Side::black, king);
    for (const Kind kind : promotion_kinds) dead_ends[kind_index(kind)] = contact_attacks(kind, lowest_bit(king));
}

void RingCache::fill(Entry& entry) const {
    auto& rings = entry.rings.rings;
    Bitboard reached = entry.centre & ~entry.walls;
    int moves = 0;
    for (Bitboard edge = reached; edge; moves = std::min(moves + 1, Rings::count - 1)) {
        rings[moves] = reached;
        edge = spread(entry.kind, edge, entry.walls, lanes_) & ~entry.dead_ends & ~reached;
        reached |= edge;
    }
    std::fill(rings.begin() + moves, rings.end(), reached);
}

Bitboard pawn_origins(int square, int captures) {
    return pawn_origin_table[square][std::min(captures, PawnCone::most_captures)];
}

}  // namespace lasker::retro
