#pragma once

#include "games/chess/position.hpp"
#include "tables/chess/symmetry.hpp"

namespace lasker::chess {

constexpr Bitboard king_spread(Bitboard squares) {
    const Bitboard beside = step_west(squares) | step_east(squares);
    return beside | (beside | squares) << 8 | (beside | squares) >> 8;
}

// Every man but the black king. Tables treat the 64 positions that this stands for at once, as a word with a bit for
// each square of that king; the functions here answer in such words.
class Men {
public:
    Men() = default;
    explicit Men(const Position& position) {
#pragma GCC unroll 6
        for (std::size_t kind = 1; kind < kind_count; ++kind) {
            toggle(Side::white, Kind(kind), position.men(Side::white, Kind(kind)));
            if (Kind(kind) != Kind::king) toggle(Side::black, Kind(kind), position.men(Side::black, Kind(kind)));
        }
    }

    Bitboard of(Side side, Kind kind) const { return sets_[index_of(side)][kind_index(kind)]; }
    Bitboard of(Side side) const { return of(side, Kind::none); }
    Bitboard occupied() const { return of(Side::white) | of(Side::black); }
    int white_king() const { return lowest_bit(of(Side::white, Kind::king)); }
    Kind kind_on(Side side, int square) const {
        std::size_t kind = 0;
        for (std::size_t other = 1; other < kind_count; ++other) kind += (of(side, Kind(other)) >> square & 1) * other;
        return Kind(kind);
    }

    void toggle(Side side, Kind kind, Bitboard squares) {
        sets_[index_of(side)][kind_index(kind)] ^= squares;
        sets_[index_of(side)][0] ^= squares;
    }

    Men mapped(int symmetry) const {
        Men image = *this;
        for (auto& side : image.sets_)
            for (Bitboard& set : side) set = map_squares(symmetry, set);
        return image;
    }

    Position with_king(int square, Side to_move) const {
        Position position{.sides = {of(Side::white), of(Side::black)}, .side = to_move};
        for (std::size_t kind = 1; kind < kind_count; ++kind)
            for (std::size_t plane = 0; plane < 3; ++plane)
                if (kind >> plane & 1) position.planes[plane] |= sets_[0][kind] | sets_[1][kind];
        position.put(Side::black, Kind::king, square);
        return position;
    }

    // Where the black king is in check, or would be after capturing there.
    Bitboard white_attacks() const {
        const Bitboard blockers = occupied();
        const Bitboard queens = of(Side::white, Kind::queen);
        Bitboard attacked = king_attacks(white_king()) | pawn_attacks(Side::white, of(Side::white, Kind::pawn));
        for (const int from : each_bit(of(Side::white, Kind::knight))) attacked |= knight_attacks(from);
        for (const int from : each_bit(of(Side::white, Kind::bishop) | queens))
            attacked |= bishop_attacks(from, blockers);
        for (const int from : each_bit(of(Side::white, Kind::rook) | queens)) attacked |= rook_attacks(from, blockers);
        return attacked;
    }

    // The black king's squares in the legal positions with that side to move.
    Bitboard legal(Side to_move) const {
        const Bitboard blockers = occupied();
        if (to_move == Side::white) return ~(blockers | white_attacks());
        const int king = white_king();
        if ((knight_attacks(king) & of(Side::black, Kind::knight)) |
            (pawn_attacks(Side::white, bit(king)) & of(Side::black, Kind::pawn)))
            return 0;
        const Bitboard queens = of(Side::black, Kind::queen);
        Bitboard squares = ~(blockers | king_attacks(king));
        for (const int from : each_bit((bishop_rays(king) & (of(Side::black, Kind::bishop) | queens)) |
                                       (rook_rays(king) & (of(Side::black, Kind::rook) | queens))))
            if (!(between(from, king) & blockers)) squares &= between(from, king);
        return squares;
    }

    // Where a pawn can go, legally or not, and without en passant.
    Bitboard pawn_steps(Side side, int from) const {
        const Bitboard single = step_forward(side, bit(from)) & ~occupied();
        return single | (step_forward(side, single & own_rank(side, 2)) & ~occupied());
    }
    Bitboard pawn_captures(Side side, int from) const {
        return pawn_attacks(side, bit(from)) & of(opponent(side)) & ~of(opponent(side), Kind::king);
    }

    // Calls visit(kind, from, to) for each capture by a man other than a pawn, legal or not.
    template <class Visitor>
    void each_piece_capture(Side side, Visitor visit) const {
        const Bitboard victims = of(opponent(side)) & ~of(opponent(side), Kind::king);
        if (!victims) return;
#pragma GCC unroll 5
        for (const Kind kind : {Kind::knight, Kind::bishop, Kind::rook, Kind::queen, Kind::king})
            for (const int from : each_bit(of(side, kind)))
                for (const int to : each_bit(piece_attacks(kind, from, occupied()) & victims)) visit(kind, from, to);
    }

private:
    std::array<std::array<Bitboard, kind_count>, 2> sets_{};  // under Kind::none, all of a side's
};

}  // namespace lasker::chess
