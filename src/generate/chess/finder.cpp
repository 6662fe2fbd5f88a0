#include "generate/chess/finder.hpp"

#include "base/text.hpp"
#include "generate/chess/depth_sieve.hpp"
#include "generate/chess/scan.hpp"
#include "tables/chess/small_table.hpp"

namespace lasker::chess {
namespace {

struct Hit {
    Men men;
    Bitboard kings;
};
using Hits = std::vector<Hit>;

template <class Look>
bool visit_hits(const Table& table, Side to_move, const JobOptions& options, BlockCache& cache,
                const std::vector<bool>& runs, const Look& look, const TypedVisitor& visitor) {
    const auto take = [&](const Hits& hits) {
        for (const auto& [men, kings] : hits)
            for (const int king : each_bit(kings))
                if (!visitor(men.with_king(king, to_move))) return false;
        return true;
    };
    return scan<Hits>(table, options, cache, look, take, runs);
}

// The black king's squares at which the image of these men has the wanted ones in their places.
Bitboard matching(const Men& men, std::span<const PlacedMan> wanted, int symmetry) {
    Bitboard kings = all_squares;
    for (const auto& [side, kind, square] : wanted) {
        const Bitboard original = bit(map_square(inverse_of(symmetry), square));
        if (side == Side::black && kind == Kind::king)
            kings &= original;
        else if (!(men.of(side, kind) & original))
            return 0;
    }
    return kings;
}

bool asks_for_depths(const Selection& selection) { return selection.won && selection.depths != std::pair(0, never); }

Bitboard with_wanted_value(const ScannedWord& word, const Selection& selection, Bitboard kings) {
    kings &= word.men.legal(selection.to_move);
    const Bitboard won = kings ? word.reader.wins_at(word.spot(), selection.to_move, kings).won : 0;
    kings = selection.won ? won : kings & ~won;
    if (kings && asks_for_depths(selection))
        kings = word.reader.with_depths_between(word.spot(), selection.to_move, kings, selection.depths);
    if (const TableSet* const tables = selection.not_won_by_black) {
        TableReader reader(tables->cache(), 8);
        for (const int king : each_bit(kings)) {
            const Position flipped = with_colours_reversed(word.men.with_king(king, selection.to_move));
            if (tables->white_wins(flipped, word.table.name.metric, Detail::result, reader).soonest != never)
                kings ^= bit(king);
        }
    }
    return kings;
}

}  // namespace

PlacedMan read_placed_man(std::string_view text) {
    const std::string_view name = trim(text);
    const std::string lower = lower_case(name);
    if (name.size() != 3 || kind_of_letter(name[0]) == Kind::none || !on_board(lower[1] - 'a', lower[2] - '1'))
        throw InputError("a man on a square is written like Ka1 or Pe4 for White and kh8 for Black, not {}",
                         excerpt(text));
    return {name[0] == lower[0] ? Side::black : Side::white, kind_of_letter(name[0]),
            square_at(lower[1] - 'a', lower[2] - '1')};
}

bool select_positions(const Table& table, const Selection& selection, const JobOptions& options, BlockCache& roomy,
                      const TypedVisitor& visitor) {
    const int symmetries = selection.men.empty() ? 1 : table.layout.has_pawns() ? 2 : board_symmetries;
    const auto is_derived = [&](Side to_move) { return table.small && !table.small->form().has_depths(to_move); };
    const bool needs_room =
        asks_for_depths(selection) &&
        (is_derived(selection.to_move) || (selection.with_other_side && is_derived(opponent(selection.to_move))));
    BlockCache modest(cache_for_results(table, options));
    BlockCache& cache = needs_room ? roomy : modest;
    const DepthSieve sieve =
        selection.won ? sieve_for(table, selection.to_move, selection.depths, options, cache) : DepthSieve();
    const auto look = [&](const ScannedWord& word, Hits& hits) {
        if (!sieve.passes(word.number)) return;
        Bitboard left = word.unique;
        for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
            Bitboard kings = left & matching(word.men, selection.men, symmetry);
            left &= ~kings;
            if (kings) kings = with_wanted_value(word, selection, kings);
            if (kings) hits.push_back({word.men.mapped(symmetry), map_squares(symmetry, kings)});
        }
    };
    return visit_hits(table, selection.to_move, options, cache, sieve.runs, look, visitor);
}

bool select_zugzwangs(const Table& table, const JobOptions& options, const TypedVisitor& visitor) {
    const auto look = [](const ScannedWord& word, Hits& hits) {
        const Bitboard suspects = word.unique & word.reader.zugzwang_suspects(word.spot());
        if (!suspects) return;
        const Bitboard legal = word.men.legal(Side::white);
        Bitboard kings = suspects & legal;
        // Most suspects have a move of the king that escapes, which the same word shows.
        const Bitboard near = (kings | king_spread(kings)) & legal;
        const Wins won = kings ? word.reader.wins_at(word.spot(), Side::white, near) : Wins{};
        kings &= ~won.clean & ~king_spread(near & ~won.won);
        if (kings) kings &= word.men.legal(Side::black);
        const Wins lost = kings ? word.reader.wins_at(word.spot(), Side::black, kings) : Wins{};
        kings &= (lost.won & ~won.won) | lost.clean;
        if (kings) hits.push_back({word.men, kings});
    };
    BlockCache cache(cache_for_results(table, options));
    return visit_hits(table, Side::white, options, cache,
                      sieve_for(table, Side::black, {0, never}, options, cache).runs, look, visitor);
}

}  // namespace lasker::chess
