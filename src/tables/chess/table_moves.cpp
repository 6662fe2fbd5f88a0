#include "games/chess/move_generation.hpp"
#include "tables/chess/small_table.hpp"
#include "tables/chess/table_reader.hpp"

// What a small table leaves out, worked out from the positions that a move leads to: for a word's 64 positions at once.
namespace lasker::chess {
namespace {

// Calls visit(men, material) for the arrival of a man that has been lifted: once, or for each promotion.
template <class Visitor>
void each_arrival(Men& men, const Material& material, Side side, Kind kind, int to, const Visitor& visit) {
    const bool promotes = kind == Kind::pawn && (bit(to) & own_rank(side, 7));
    for (const Kind promoted : promotion_kinds) {
        men.toggle(side, promotes ? promoted : kind, bit(to));
        visit(std::as_const(men),
              promotes ? material.without(side, Type::pawn).with(side, type_of(promoted, to)) : material);
        men.toggle(side, promotes ? promoted : kind, bit(to));
        if (!promotes) break;
    }
}

// Calls visit(men, material, the black king's squares among `kings` that allow it) after each capture but that king's.
// The visitor may take squares from `kings`.
template <class Visitor>
void each_capture(const Men& men, const Material& material, Side side, const Bitboard& kings, const Visitor& visit) {
    const Side other = opponent(side);
    const auto capture = [&](Kind kind, int from, int to) {
        if (!kings) return;
        const Kind victim = men.kind_on(other, to);
        Men after = men;
        after.toggle(other, victim, bit(to));
        after.toggle(side, kind, bit(from));
        each_arrival(after, material.without(other, type_of(victim, to)), side, kind, to,
                     [&](const Men& arrived, const Material& left) {
                         if (const Bitboard legal = kings & ~between(from, to) & arrived.legal(other))
                             visit(arrived, left, legal);
                     });
    };
    men.each_piece_capture(side, capture);
    for (const int from : each_bit(men.of(side, Kind::pawn)))
        for (const int to : each_bit(men.pawn_captures(side, from))) capture(Kind::pawn, from, to);
}

void add_choice(Wins& wins, const Wins& choice) { wins = {wins.won | choice.won, wins.clean | choice.clean}; }

void remove_escapes(Wins& wins, Bitboard possible, const Wins& after) {
    wins = {wins.won & (after.won | ~possible), wins.clean & (after.clean | ~possible)};
}

}  // namespace

TableReader::Spot TableReader::spot_of(const Table& table, const Men& men, const Material& material) {
    const u64 stage = table.layout.has_pawns() ? stage_number(table, men) : 0;
    if (stage == table.stages.size()) table.report_misfit(0);
    const Place place = table.layout.locate(men, material, table.stages[stage]);
    return {table, men, material, table.word_number(stage, place.slice, place.word), place.symmetry};
}

Wins TableReader::wins_below(const Table& upper, const Men& men, const Material& material, Side to_move,
                             Bitboard kings) {
    if (material.white_is_bare()) return {};
    const Table& table = upper.lower->of(material);
    const auto wins = find_wins(table, men, material, to_move, kings);
    if (!wins) table.report_misfit(0);
    return *wins;
}

Wins TableReader::add_white_captures(const Spot& spot, Bitboard kings, Wins known) {
    kings &= ~known.clean;
    if (!kings) return known;
    each_capture(spot.men, spot.material, Side::white, kings,
                 [&](const Men& men, const Material& material, Bitboard legal) {
                     add_choice(known, wins_below(spot.table, men, material, Side::black, legal));
                     kings &= ~known.clean;
                 });
    return known;
}

Wins TableReader::without_black_captures(const Spot& spot, Wins wins) {
    Bitboard within_reach = spot.men.of(Side::white) & ~spot.men.of(Side::white, Kind::king) & king_spread(wins.won);
    if (within_reach) within_reach &= ~spot.men.white_attacks();
    for (const int square : each_bit(within_reach)) {
        const Kind victim = spot.men.kind_on(Side::white, square);
        Men after = spot.men;
        after.toggle(Side::white, victim, bit(square));
        const Material left = spot.material.without(Side::white, type_of(victim, square));
        const Wins taken = wins_below(spot.table, after, left, Side::white, bit(square));
        remove_escapes(wins, king_attacks(square), {king_spread(taken.won), king_spread(taken.clean)});
    }
    each_capture(spot.men, spot.material, Side::black, wins.won,
                 [&](const Men& men, const Material& material, Bitboard legal) {
                     remove_escapes(wins, legal, wins_below(spot.table, men, material, Side::white, legal));
                 });
    return wins;
}

Wins TableReader::add_white_pawn_steps(const Spot& spot, Bitboard kings, Wins known) {
    const bool all_restart = rules_of(spot.table.name.metric).under_fifty_moves;
    for (const int from :
         each_bit(spot.men.of(Side::white, Kind::pawn) & (all_restart ? all_squares : rank_squares(6)))) {
        Men lifted = spot.men;
        lifted.toggle(Side::white, Kind::pawn, bit(from));
        for (const int to : each_bit(spot.men.pawn_steps(Side::white, from)))
            each_arrival(
                lifted, spot.material, Side::white, Kind::pawn, to, [&](const Men& men, const Material& material) {
                    const Bitboard open = kings & ~known.clean & ~between(from, to);
                    const Bitboard legal = open ? open & men.legal(Side::black) : 0;
                    if (!legal) return;
                    if (material != spot.material)
                        return add_choice(known, wins_below(spot.table, men, material, Side::black, legal));
                    const Spot after = spot_of(spot.table, men, material);
                    const Wins wins = wins_at(after, Side::black, legal);
                    add_choice(known, to - from == 16 ? without_en_passant(after, from + 8, legal, wins) : wins);
                });
    }
    return known;
}

// The wins are those without Black's right to capture the pawn that has passed that square.
Wins TableReader::without_en_passant(const Spot& after, int passed, Bitboard kings, Wins wins) {
    Bitboard may_capture = 0;
    Wins beaten{kings, kings};
    for (const int from : each_bit(pawn_attacks(Side::white, bit(passed)) & after.men.of(Side::black, Kind::pawn))) {
        Men men = after.men;
        men.toggle(Side::white, Kind::pawn, bit(passed + 8));
        men.toggle(Side::black, Kind::pawn, bit(from) | bit(passed));
        const Bitboard legal = kings & men.legal(Side::white);
        may_capture |= legal;
        const Material left = after.material.without(Side::white, Type::pawn);
        if (legal) remove_escapes(beaten, legal, wins_below(after.table, men, left, Side::white, legal));
    }
    // What would be stalemate is a forced capture.
    for (const int square : each_bit(may_capture & beaten.won & ~wins.won))
        if (count_legal_moves(after.men.with_king(square, Side::black)) == 0)
            add_choice(wins, {bit(square), bit(square)});
    remove_escapes(wins, all_squares, beaten);
    return wins;
}

TableReader::Depths TableReader::depths_at(const Spot& spot, Side to_move) {
    const StoredWord stored = stored_depths(spot.table, spot.number, to_move);
    Depths depths;
    if (!stored.won) return depths.fill(no_depth(to_move)), depths;
    const auto low = coding::load<std::array<u8, 64>>(stored.low);
    for (std::size_t square = 0; square < 64; ++square) depths[square] = low[square] == 255 ? 0xffff : low[square];
    if (stored.high)
        for (std::size_t square = 0; square < 64; ++square)
            depths[square] = u16(low[square] | stored.high[square] << 8);
    if (spot.symmetry == 0) return depths;
    Depths mapped;
    for (std::size_t square = 0; square < 64; ++square)
        mapped[square] = depths[Layout::square_maps[spot.symmetry][square]];
    return mapped;
}

// Over the moves that do not restart the count. Where one is illegal, the position after it has no_depth().
TableReader::Depths TableReader::best_after_quiet_moves(const Spot& spot, Side mover, Bitboard kings) {
    const Side other = opponent(mover);
    Depths best;
    best.fill(no_depth(other));
    if (mover == Side::black) {
        const Depths own = depths_at(spot, Side::white);
        for (const int from : each_bit(kings))
            for (const int to : each_bit(king_attacks(from))) best[from] = std::max(best[from], own[to]);
    }
    // Pieces are long where few positions are lost. Most of White's moves then do not win, and need no piece unpacked.
    const bool asks_results_first =
        mover == Side::white && !is_for_bulk_ &&
        spot.table.small->form().depths[index_of(other)]->piece_bits > DepthForm::least_piece_bits;
    const auto play = [&](Kind kind, int from, int to) {
        Men men = spot.men;
        men.toggle(mover, kind, bit(from) | bit(to));
        Bitboard open = kings & ~between(from, to);
        if (!is_for_bulk_) open &= men.legal(other);
        if (!is_for_bulk_ && !open) return;
        const Spot after = spot_of(spot.table, men, spot.material);
        if (asks_results_first && !small_wins(after, other, open).won) return;
        if (!is_for_bulk_ && !several(open)) {
            const StoredWord stored = stored_depths(after.table, after.number, other);
            const int king = Layout::square_maps[after.symmetry][lowest_bit(open)];
            const u16 depth = stored.won & bit(king) ? u16(stored.depth(king)) : no_depth(other);
            u16& so_far = best[lowest_bit(open)];
            so_far = mover == Side::white ? std::min(so_far, depth) : std::max(so_far, depth);
            return;
        }
        Depths depths = depths_at(after, other);
        for (const int square : each_bit(between(from, to) & kings)) depths[square] = no_depth(other);
        if (mover == Side::white)
            for (std::size_t square = 0; square < 64; ++square) best[square] = std::min(best[square], depths[square]);
        else
            for (std::size_t square = 0; square < 64; ++square) best[square] = std::max(best[square], depths[square]);
    };
    const Bitboard occupied = spot.men.occupied();
    for (const Kind kind : {Kind::knight, Kind::bishop, Kind::rook, Kind::queen, Kind::king})
        for (const int from : each_bit(spot.men.of(mover, kind)))
            for (const int to : each_bit(piece_attacks(kind, from, occupied) & ~occupied)) play(kind, from, to);
    if (rules_of(spot.table.name.metric).under_fifty_moves) return best;
    // Only one side has pawns here, so no step gives a right to capture en passant.
    for (const int from : each_bit(spot.men.of(mover, Kind::pawn) & ~own_rank(mover, 6)))
        for (const int to : each_bit(spot.men.pawn_steps(mover, from))) play(Kind::pawn, from, to);
    return best;
}

// The depths of the side to move that the file leaves out, from the other's.
void TableReader::derive(const Spot& spot, Side to_move, Bitboard kings, Derived& derived) {
    derived.key = 0;
    const Wins wins = derived.wins = small_wins(spot, to_move, kings);
    if (!wins.won) return;
    Bitboard at_once = 0;
    if (to_move == Side::white)
        at_once = decided_by(add_white_pawn_steps(spot, wins.won, add_white_captures(spot, wins.won, {})), wins);
    Depths depths{};
    if (wins.won & ~at_once) depths = best_after_quiet_moves(spot, to_move, wins.won & ~at_once);

    if (to_move == Side::white) {
        for (u16& depth : depths) ++depth;
        for (const int square : each_bit(at_once)) depths[square] = restart_depth(wins, square);
    } else if (rules_of(spot.table.name.metric).under_fifty_moves) {
        // A loss with no deeper move is mate, or every move restarts the count.
        for (const int square : each_bit(wins.won))
            if (depths[square] > 0 || count_legal_moves(spot.men.with_king(square, Side::black)) > 0)
                depths[square] = std::max(u16(depths[square] + 1), restart_depth(wins, square));
    }
    for (std::size_t square = 0; square < 64; ++square) {
        derived.low[square] = u8(depths[square]);
        derived.high[square] = u8(depths[square] >> 8);
    }
}

}  // namespace lasker::chess
