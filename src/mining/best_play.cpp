#include "mining/best_play.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "mining/toughest_move.hpp"

namespace lasker {
namespace {

bool are_as_good(const TableValue& first, const TableValue& second) {
    if (first.verdict == second.verdict && first.dtm_plies && second.dtm_plies)
        return first.dtm_plies == second.dtm_plies;
    return !is_preferred(first, second) && !is_preferred(second, first);
}

std::vector<MoveId> ids_of(const std::vector<RankedMove>& ranked) {
    std::vector<MoveId> moves(ranked.size());
    std::ranges::transform(ranked, moves.begin(), &RankedMove::move);
    return moves;
}

void put_first(std::vector<RankedMove>& ranked, MoveId move) {
    const auto place = std::ranges::find(ranked, move, &RankedMove::move);
    std::rotate(ranked.begin(), place, place + 1);
}

// The best moves. Of conversions that are equal by their own depth, the one best by the next comes first.
std::vector<RankedMove> best_moves(GameState& state, const Tablebase& tables, std::vector<RankedMove> ranked) {
    const TableValue best = ranked[0].value;
    std::erase_if(ranked, [&](const RankedMove& move) { return !are_as_good(best, move.value); });
    if (best.verdict == Verdict::draw) put_first(ranked, hardest_draws_first(state, tables, ids_of(ranked))[0]);
    if (best.dtm_plies || !best.has_depth()) return ranked;
    // To be mated is a conversion too, but no one would choose it over the loss of a piece.
    if (best.verdict == Verdict::loss && (best.dtc_moves ? best.dtc_moves == 1 : best.dtz_plies == 2)) {
        constexpr std::size_t a_glance = 600;
        put_first(ranked, longest_defence(state, tables, ids_of(ranked), a_glance));
        return ranked;
    }
    if (!std::ranges::all_of(ranked, &RankedMove::converts)) {
        // Giving a man away converts as surely as mate does, but should not be the first choice.
        const auto offers_nothing = [&](const RankedMove& move) {
            state.play(move.move);
            bool offers = false;
            for (MoveId reply = 0; reply < state.move_count(); ++reply) offers |= !state.trace(reply).captured.empty();
            state.undo();
            return !offers;
        };
        if (best.verdict == Verdict::win && best.dtc_moves == 1) std::ranges::stable_partition(ranked, offers_nothing);
        return ranked;
    }
    std::map<MoveId, TableValue> onwards;
    for (const RankedMove& move : ranked) {
        state.play(move.move);
        onwards[move.move] = value_before(tables.probe(state), false);
        state.undo();
    }
    std::ranges::stable_sort(ranked, is_preferred, [&](const RankedMove& move) { return onwards[move.move]; });
    return ranked;
}

// Plays the line, unless a rule draws the game before its end.
bool play_if_it_lasts(GameState& game, const std::vector<MoveId>& line) {
    std::size_t plies = 0;
    for (; plies < line.size() && !game.end(); ++plies) game.play(line[plies]);
    if (plies == line.size() && (!game.end() || game.move_count() == 0)) return true;
    for (; plies > 0; --plies) game.undo();
    return false;
}

}  // namespace

bool is_zugzwang(const TableValue& to_move, const TableValue& other_to_move) {
    // One side wins either way, but only in time if the other has to move.
    if (to_move.dtz_is_exact && other_to_move.dtz_is_exact && to_move.verdict != other_to_move.verdict)
        return to_move.cursed != other_to_move.cursed && to_move.cursed == (to_move.verdict == Verdict::win);
    return at_most(to_move.verdict) < at_least(reversed(other_to_move.verdict));
}

GameRecord best_play(const GameState& state, const Tablebase& tables, bool to_mate) {
    const TableValue value = tables.probe(state);
    const bool drawn = value.verdict == Verdict::draw;
    if (!drawn && !value.has_depth())
        throw InputError("the tables give no line for {}: they say {}{}", state.position(),
                         describe(value, state.info()),
                         is_exact(value.verdict) ? ", but have no depth; build its ending with depths, or use `analyse`"
                                                 : "; its ending is not built for both sides");
    const auto game = state.clone();
    game->set_position(state.position());
    GameRecord record = record_of(*game);
    record.outcome =
        drawn ? Outcome::draw : win_for(value.verdict == Verdict::win ? state.turn() : opponent(state.turn()));
    record.comment = fmt::format("{} to move: {}", title_of(state.turn()), describe(value, state.info()));
    if (is_zugzwang(value, tables.probe_other_side(state))) add_comment(record.comment, "zz");

    // Syzygy's rounded distances could in principle go round in a circle.
    std::set<u64> stood;
    while (game->move_count() > 0 &&
           (drawn ? record.moves.size() < plies_of_a_draw : stood.insert(game->hash()).second)) {
        const auto ranked = tables.rank_moves(*game);
        const auto best = best_moves(*game, tables, ranked);
        const Result kept = at_least(best[0].value.verdict);
        if (drawn ? kept != Result::draw || game->end() : !best[0].value.has_depth()) break;

        RecordedMove& move = record.moves.emplace_back(RecordedMove{best[0].move});
        if (ranked.size() > 1 && std::ranges::none_of(ranked.begin() + 1, ranked.end(), [&](const RankedMove& other) {
                return at_most(other.value.verdict) >= kept;
            }))
            move.glyphs.push_back(good_move_glyph);
        for (std::size_t other = 1; !drawn && other < best.size(); ++other)
            move.variations.push_back({{best[other].move}});
        game->play(move.move);
        const TableValue after = tables.probe(*game);
        if (game->move_count() > 0 && is_zugzwang(after, tables.probe_other_side(*game))) move.comment = "zz";
        if (best[0].converts && !drawn && !to_mate && !value.dtm_plies) {
            if (game->move_count() > 0)
                add_comment(move.comment,
                            fmt::format("{} to move: {}", title_of(game->turn()), describe(after, state.info())));
            break;
        }
    }
    return record;
}

std::vector<GameRecord> lines_from(const GameState& state, const Tablebase& tables, bool to_mate) {
    std::vector<GameRecord> lines{best_play(state, tables, to_mate)};
    if (tables.probe(state).verdict != Verdict::loss || tables.probe_other_side(state).verdict != Verdict::loss)
        return lines;
    const auto other = state.clone();
    other->set_position(*with_other_side_to_move(state));
    lines.push_back(best_play(*other, tables, to_mate));
    return lines;
}

std::vector<MoveId> best_line_in_game(const GameState& state, const Tablebase& tables, const DrawProofLimits& limits) {
    const auto bare_line = [&](const GameState& from) { return moves_of(best_play(from, tables, true).moves); };
    if (state.end()) return {};
    // Its moves may decide a position that the tables lack, such as one with a castling right.
    const TableValue value = probe_in_game(state, tables, {.positions = 0}).value;
    const bool drawn = value.verdict == Verdict::draw;
    if (!drawn && !value.has_depth()) return bare_line(state);

    // While a draw rule is in the way, the line is found a move at a time, and all its moves share the limits.
    constexpr std::size_t most_single_moves = 400;
    constexpr u64 usual_single_moves = 50;
    DrawProofLimits each = limits;
    const auto game = state.clone();
    for (std::size_t ply = 0; ply < (drawn ? plies_of_a_draw : most_single_moves) && !game->end(); ++ply) {
        const GameProbe probe = probe_for_play(*game, tables, each);
        each.positions = limits.positions / usual_single_moves;
        const TableValue& best = probe.moves[0].value;
        if (best.verdict != Verdict::draw && !best.has_depth()) break;
        const bool is_plain = tables.probe(*game).has_depth() && probe.draw_first.empty();
        if (is_plain && play_if_it_lasts(*game, bare_line(*game))) break;
        game->play(probe.moves[0].move);
    }
    const auto line = game->played().subspan(state.played().size());
    return {line.begin(), line.end()};
}

}  // namespace lasker
