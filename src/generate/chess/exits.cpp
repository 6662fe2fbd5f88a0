#include "generate/chess/exits.hpp"

#include "games/chess/move_generation.hpp"
#include "tables/metric.hpp"

namespace lasker::chess {
namespace {

constexpr Side white = Side::white;
constexpr Side black = Side::black;

// Blocks of depths are eight times the size.
std::size_t blocks_at_hand(const Table& own) {
    const MetricRules rules = rules_of(own.name.metric);
    return rules.under_fifty_moves || (rules.restarts_at_conversion && !own.layout.has_pawns()) ? 1024 : 256;
}

[[noreturn]] void report_missing_exit(const Table& own, const Material& material) {
    throw JobError("{} leads to a position of {} that no table below it holds", own.name.title(), material.name());
}

}  // namespace

void Exits::Sorter::add(int depth, int lane, Bitboard bits) {
    assert(depth > 0 && bits);
    if (std::size_t(depth) >= depths_.size()) depths_.resize(depth + 1);
    Depth& place = depths_[depth];
    if (!place.lanes) in_row_.push_back(depth);
    place.lanes |= bit(lane);
    place.tile.words[lane] |= bits;
}

void Exits::Sorter::end_row(u64 row) {
    for (const int depth : in_row_) {
        Depth& place = depths_[depth];
        add_frame_row(place.frame, row, place.lanes, place.tile.words.data());
        for (const int lane : each_bit(std::exchange(place.lanes, 0))) place.tile.words[lane] = 0;
    }
    in_row_.clear();
}

void Exits::Sorter::end_chunk(u8 kind, u32 chunk, FrameLog* log) {
    for (std::size_t depth = 0; depth < depths_.size(); ++depth) {
        if (log) log->put({kind, chunk, u16(depth)}, depths_[depth].frame);
        depths_[depth].frame.clear();
    }
}

Exits::Exits(const TablesBelow& below)
    : below_(below),
      layout_(below.own().layout),
      reader_(below.cache(), blocks_at_hand(below.own())),
      depths_carry_over_(!rules_of(below.own().name.metric).restarts_at_conversion),
      under_fifty_moves_(rules_of(below.own().name.metric).under_fifty_moves) {}

void Exits::prepare(const Stage& stage, const SliceId& slice, u32 chunk, u64* won, u64* pawns_beaten, FrameLog* log) {
    material_ = layout_.material_in(slice);
    const u64 first = chunk * chunk_rows(layout_);
    for (u64 row = first; row < std::min(first + chunk_rows(layout_), layout_.rows()); ++row) {
        const u64 offset = row * layout_.lanes();
        prepare_row(stage, slice, row, won + offset, pawns_beaten ? pawns_beaten + offset : nullptr);
        exits_.end_row(row);
        pawn_exits_.end_row(row);
    }
    exits_.end_chunk(exit_frame, chunk, log);
    pawn_exits_.end_chunk(pawn_exit_frame, chunk, log);
}

void Exits::prepare_row(const Stage& stage, const SliceId& slice, u64 number, u64* won, u64* pawns_beaten) {
    std::fill_n(won, layout_.lanes(), all_squares);
    if (pawns_beaten) std::fill_n(pawns_beaten, layout_.lanes(), 0);
    const Row row = layout_.row(stage, slice, number);
    if (row.overlaps_own) return;
    Men men = layout_.men_of(stage, slice, row);
    const Group& lane = layout_.lane();
    for (const int square : each_bit(lane.domain_in(slice.recoloured) & ~men.of(lane.side))) {
        lane_ = square >> lane.shift;
        men.toggle(lane.side, lane.kind, bit(square));
        const Bitboard shared = men.of(white) & men.of(black);
        if (!shared) {
            const Bitboard attacked = men.white_attacks();
            won[lane_] = king_captures(men, attacked);
            Bitboard open = ~(attacked | men.occupied());
            white_captures(men, open);
            if (stage.white) white_pawn_moves(men, open);
            if (pawns_beaten) pawns_beaten[lane_] = black_pawn_moves(men);
        } else if (!several(shared) && !(shared & (men.of(white, Kind::king) | stage.black))) {
            won[lane_] = after_capture(men, lowest_bit(shared));
        }
        men.toggle(lane.side, lane.kind, bit(square));
    }
}

void Exits::look_up(const Men& men, const Material& material, Side to_move, Bitboard wanted, KingWins& wins) {
    wins.won = wins.deep = 0;
    if (!wanted || material.white_is_bare()) return;
    const Table* const table = below_.find(material);
    const bool with_depths = (table == &below_.own() && !under_fifty_moves_) || depths_carry_over_;
    if (table && !with_depths) {
        if (const auto results = reader_.find_wins(*table, men, material, to_move, wanted)) {
            wins.won = results->won;
            for (const int square : each_bit(results->cursed())) wins.set_depth(square, fifty_move_plies);
            return;
        }
    } else if (const auto found = table ? reader_.find(*table, men, material, to_move, true) : std::nullopt) {
        wins.deep = wins.won = map_squares(inverse_of(found->symmetry), found->word.won) & wanted;
        const auto& map = Layout::square_maps[found->symmetry];
        for (const int square : each_bit(wins.won)) wins.depths[square] = u16(found->word.depth(map[square]));
        return;
    }
    // Without an assumption, going on would store a draw where there may be a win.
    if (below_.own().name.assumption == Assumption::none) report_missing_exit(below_.own(), material);
    if (below_.own().name.assumption == Assumption::white_wins) wins.won = wanted;
}

Bitboard Exits::file(Sorter& sorter, const KingWins& wins, int more) {
    Bitboard shallow = wins.at_once();
    for (const int square : each_bit(wins.won & wins.deep)) {
        if (wins.depths[square] == 0)
            shallow |= bit(square);
        else
            sorter.add(wins.depths[square] + more, lane_, bit(square));
    }
    if (more == 0) return shallow;
    if (shallow) sorter.add(more, lane_, shallow);
    return 0;
}

Bitboard Exits::after_capture(Men men, int square) {
    const Kind victim = men.kind_on(white, square);
    men.toggle(white, victim, bit(square));
    const Bitboard legal = men.legal(white);
    KingWins wins;
    look_up(men, material_.without(white, type_of(victim, square)), white, legal, wins);
    return ~legal | file(exits_, wins, 0);
}

Bitboard Exits::king_captures(Men& men, Bitboard attacked) {
    Bitboard won = attacked | men.of(black) | men.of(white, Kind::king);
    KingWins wins;
    for (const int square : each_bit(men.of(white) & ~won)) {
        const Kind victim = men.kind_on(white, square);
        men.toggle(white, victim, bit(square));
        look_up(men, material_.without(white, type_of(victim, square)), white, bit(square), wins);
        men.toggle(white, victim, bit(square));
        won |= file(exits_, wins, 0);
    }
    return won;
}

void Exits::white_captures(Men& men, Bitboard& open) {
    men.each_piece_capture(white, [&](Kind kind, int from, int to) {
        if (!open) return;
        const Kind victim = men.kind_on(black, to);
        const auto make_or_unmake = [&] {
            men.toggle(black, victim, bit(to));
            men.toggle(white, kind, bit(from) | bit(to));
        };
        make_or_unmake();
        KingWins wins;
        look_up(men, material_.without(black, type_of(victim, to)), black, open & men.legal(black) & ~between(from, to),
                wins);
        make_or_unmake();
        file(exits_, wins, 1);
        open &= ~wins.at_once();
    });
}

// Calls visit(the black king's squares at which the move is legal, the wins there).
template <class Visitor>
void Exits::each_pawn_move(const Men& men, Side side, const Bitboard& open, Visitor visit) {
    const Side other = opponent(side);
    const auto arrive = [&](Men after, Material material, int from, int to, Kind kind) {
        if (!open) return;
        after.toggle(side, kind, bit(to));
        if (kind != Kind::pawn) material = material.without(side, Type::pawn).with(side, type_of(kind, to));
        const Bitboard legal = open & after.legal(other) & ~between(from, to);
        KingWins wins;
        look_up(after, material, other, legal, wins);
        if (to - from == 2 * forward(side)) allow_en_passant(after, side, from + forward(side), legal, wins);
        visit(legal, wins);
    };
    for (const int from : each_bit(men.of(side, Kind::pawn))) {
        for (const int to : each_bit(men.pawn_steps(side, from) | men.pawn_captures(side, from))) {
            Men after = men;
            Material material = material_;
            after.toggle(side, Kind::pawn, bit(from));
            if (const Kind victim = men.kind_on(other, to); victim != Kind::none) {
                after.toggle(other, victim, bit(to));
                material = material.without(other, type_of(victim, to));
            }
            if (bit(to) & own_rank(side, 7))
                for (const Kind kind : promotion_kinds) arrive(after, material, from, to, kind);
            else
                arrive(after, material, from, to, Kind::pawn);
        }
    }
}

// The wins are those without the right to capture, just after the mover's double step.
void Exits::allow_en_passant(const Men& men, Side mover, int passed, Bitboard wanted, KingWins& wins) {
    const Side taker = opponent(mover);
    for (const int from : each_bit(pawn_attacks(mover, bit(passed)) & men.of(taker, Kind::pawn))) {
        Men after = men;
        after.toggle(mover, Kind::pawn, bit(passed + forward(mover)));
        after.toggle(taker, Kind::pawn, bit(from) | bit(passed));
        const Bitboard possible = wanted & after.legal(mover);
        KingWins taken;
        look_up(after, material_.without(mover, Type::pawn), mover, possible, taken);
        if (taker == white) {
            const int capture = under_fifty_moves_ ? 0 : 1;
            for (const int square : each_bit(taken.won))
                if (!(wins.won & bit(square)) || taken.depth(square) + capture < wins.depth(square))
                    wins.set_depth(square, taken.depth(square) + capture);
            wins.won |= taken.won;
            continue;
        }
        // What would be stalemate is a forced capture. Two captures lead to positions that may differ in value, so the
        // second must not undo the first's escape: only the first one possible looks for stalemate.
        const Bitboard earlier = pawn_attacks(mover, bit(passed)) & men.of(taker, Kind::pawn) & (bit(from) - 1);
        for (const int square : each_bit(taken.won & ~wins.won)) {
            const Position position = men.with_king(square, black);
            if (!(en_passant_capturers(position, passed) & earlier) && count_legal_moves(position) == 0)
                wins.won |= bit(square), wins.set_depth(square, 0);
        }
        wins.won &= taken.won | ~possible;
        for (const int square : each_bit(wins.won & taken.won))
            wins.set_depth(square, std::max(wins.depth(square), taken.depth(square)));
    }
}

void Exits::white_pawn_moves(const Men& men, Bitboard& open) {
    each_pawn_move(men, white, open, [&](Bitboard /*legal*/, const KingWins& wins) {
        file(exits_, wins, 1);
        open &= ~wins.at_once();
    });
}

Bitboard Exits::black_pawn_moves(const Men& men) {
    KingWins longest;
    longest.won = men.legal(black);
    each_pawn_move(men, black, longest.won, [&](Bitboard legal, const KingWins& wins) {
        longest.won &= wins.won | ~legal;
        for (const int square : each_bit(longest.won & wins.won & wins.deep))
            longest.set_depth(square, std::max(longest.depth(square), wins.depth(square)));
    });
    return file(pawn_exits_, longest, 0);
}

}  // namespace lasker::chess
