#include "tables/tablebase.hpp"

#include <algorithm>
#include <climits>
#include <tuple>

#include "games/list.hpp"
#include "tables/bare_value_of.hpp"
#include "tables/chess/position_table.hpp"
#include "tables/chess/table_set.hpp"
#include "tables/remote_tables.hpp"
#include "tables/sliced/source.hpp"
#include "tables/syzygy.hpp"

namespace lasker {
namespace {

using Sources = std::vector<std::unique_ptr<TableSource>>;

// One overload for each kind of game that has tables. It adds only sources that have files, the most trusted first.
template <class Rules>
void add_sources(Sources& sources, const Rules& rules, const GameSpec& game, const TablePlaces& places) {
    if constexpr (requires { sliced::open_source(rules, game, places); })
        if (auto own = sliced::open_source(rules, game, places)) sources.push_back(std::move(own));
}

void add_sources(Sources& sources, const chess::Chess& /*rules*/, const GameSpec& /*game*/, const TablePlaces& places) {
    auto own = std::make_unique<chess::TableSet>(places.tables, places.cache_bytes, places.metric);
    if (!own->empty()) sources.push_back(std::move(own));
    if (auto results = places.metric ? nullptr : chess::open_position_tables(places.tables, places.cache_bytes / 4))
        sources.push_back(std::move(results));
    if (!places.syzygy.empty()) sources.push_back(open_syzygy(places.syzygy));
    if (places.remote) sources.push_back(answers_of(places.remote));
}

// What a chess move's value gains from the move itself.
void count_chess_move(TableValue& value, bool converts, bool restarts_the_count, const chess::Position& before) {
    if (value.verdict != Verdict::win && value.verdict != Verdict::loss) return;
    if (converts) value.dtc_moves = value.verdict == Verdict::win ? 1 : 0;
    if (value.dtz_plies && restarts_the_count) value.dtz_plies = value.cursed ? fifty_move_plies + 1 : 1;
    // The win may have had no ply to spare.
    if (!value.dtz_plies && !restarts_the_count && !value.cursed) value.knows_fifty_moves = false;
    value.cursed = value.cursed || is_too_slow_for_fifty_moves(bare_value_of(value, before));
}

// Calls use(typed state, position), unless passing would be illegal.
template <class Use>
void after_passing(const GameState& state, const Use& use) {
    visit(state, [&]<class N>(const TypedState<N>& typed) {
        auto position = typed.history().position();
        if constexpr (std::is_same_v<typename N::Rules, chess::Chess>) {
            if (state.is_forced()) return;
            position.en_passant = 0;
        }
        position.side = opponent(position.side);
        use(typed, position);
    });
}

}  // namespace

Tablebase::Tablebase(const GameState& game, const TablePlaces& places) {
    visit(game, [&](const auto& typed) { add_sources(sources_, typed.rules(), game.info().spec, places); });
    has_exact_dtz_ = std::ranges::any_of(sources_, &TableSource::has_exact_dtz);
}

void Tablebase::allow_waiting(bool allowed) {
    for (const auto& source : sources_) source->allow_waiting(allowed);
}

bool Tablebase::add(TableValue& known, const TableValue& more, Detail detail) {
    const Verdict before = known.verdict;
    // Where two sources contradict each other, the earlier is believed.
    if (at_least(more.verdict) > at_most(before) || at_most(more.verdict) < at_least(before)) return false;
    known.verdict = verdict_between(std::max(at_least(before), at_least(more.verdict)),
                                    std::min(at_most(before), at_most(more.verdict)));
    if (known.verdict != before) known.source = more.source;
    if (!known.dtm_plies) known.dtm_plies = more.dtm_plies;
    if (!known.dtc_moves) known.dtc_moves = more.dtc_moves;
    if (!known.dtz_plies) known.dtz_plies = more.dtz_plies, known.dtz_is_exact = more.dtz_is_exact;
    known.knows_fifty_moves = known.knows_fifty_moves || more.knows_fifty_moves;
    known.cursed = known.cursed || more.cursed;
    return known.verdict == Verdict::draw || (is_exact(known.verdict) && detail == Detail::result);
}

TableValue Tablebase::probe(const GameState& state, Detail detail) const {
    TableValue value;
    visit(state, [&](const auto& typed) { value = probe_or_rule(typed.rules(), typed.history().position(), detail); });
    return value;
}

BareValue Tablebase::bare_value(const GameState& state) const { return bare_value_in(state, probe(state)); }

TableValue Tablebase::probe_other_side(const GameState& state) const {
    TableValue value;
    after_passing(state, [&](const auto& typed, const auto& position) {
        value = probe_or_rule(typed.rules(), position, Detail::depths);
    });
    return value;
}

std::vector<RankedMove> Tablebase::rank_moves(const GameState& state, Detail detail) const {
    std::vector<RankedMove> ranked;
    visit(state, [&]<class N>(const TypedState<N>& typed) {
        const auto& position = typed.history().position();
        typename N::Rules::Moves moves;
        typed.rules().moves(position, moves);
        if (detail == Detail::depths) expect_successors<typename N::Rules>(position);
        for (MoveId move = 0; move < moves.size(); ++move) {
            const auto after = typed.rules().play(position, moves[move]);
            const MoveTrace trace = state.trace(move);
            const bool converts = !trace.captured.empty() || !trace.promotion.empty();
            const TableValue reply = probe_or_rule(typed.rules(), after, detail);
            TableValue value = value_before(reply, converts);
            if constexpr (std::is_same_v<typename N::Rules, chess::Chess>) {
                const bool restarts = typed.rules().advance({}, position, moves[move], after).reversible_plies == 0;
                count_chess_move(value, converts, restarts, position);
            }
            ranked.push_back({move, value, converts, bare_value_of(reply, after)});
        }
    });

    // Moves can be compared only by a depth that all with the same verdict have.
    const auto comparable = [&](TableValue value) {
        for (const RankedMove& other : ranked) {
            if (other.value.verdict != value.verdict || other.value.cursed != value.cursed) continue;
            if (!other.value.dtm_plies) value.dtm_plies.reset();
            if (!other.value.dtc_moves) value.dtc_moves.reset();
        }
        return value;
    };
    std::vector<TableValue> keys;
    keys.reserve(ranked.size());
    for (const RankedMove& move : ranked) keys.push_back(comparable(move.value));
    // All moves that restart the count have one DTZ. The winner takes the one that gets furthest.
    const auto onwards = [&](const RankedMove& move) {
        const TableValue& key = keys[move.move];
        if (!key.dtz_is_exact) return std::pair(false, 0);
        const int depth = move.after.depth.value_or(0);
        return key.verdict == Verdict::win ? std::pair(!move.converts, depth) : std::pair(false, -depth);
    };
    std::ranges::stable_sort(ranked, [&](const RankedMove& first, const RankedMove& second) {
        const bool first_ends = first.value.verdict == Verdict::win && first.value.dtm_plies == 1;
        const bool second_ends = second.value.verdict == Verdict::win && second.value.dtm_plies == 1;
        if (first_ends != second_ends) return first_ends;
        if (is_preferred(keys[first.move], keys[second.move])) return true;
        return !is_preferred(keys[second.move], keys[first.move]) && onwards(first) < onwards(second);
    });
    return ranked;
}

std::optional<std::string> with_other_side_to_move(const GameState& state) {
    std::optional<std::string> text;
    after_passing(state, [&](const auto& typed, const auto& position) {
        text = typed.notation().write_position({position}, Style::written);
    });
    return text;
}

TableValue value_before(const TableValue& after, bool converts) {
    TableValue value = after;
    value.verdict = reversed(after.verdict);
    if (value.dtm_plies) ++*value.dtm_plies;
    if (value.dtz_plies) ++*value.dtz_plies;
    if (value.dtc_moves) value.dtc_moves = (converts ? 0 : *after.dtc_moves) + (value.verdict == Verdict::win ? 1 : 0);
    return value;
}

bool is_preferred(const TableValue& first, const TableValue& second) {
    if (first.verdict != second.verdict) return first.verdict > second.verdict;
    if (first.cursed != second.cursed) return first.cursed != (first.verdict == Verdict::win);
    if (first.dtm_plies == 1 || second.dtm_plies == 1) return first.verdict == Verdict::win && second.dtm_plies != 1;
    const auto depths = [](const TableValue& value) {
        return std::tuple(value.dtm_plies.value_or(INT_MAX), value.dtc_moves.value_or(INT_MAX),
                          value.dtz_plies.value_or(INT_MAX));
    };
    return first.verdict == Verdict::win ? depths(first) < depths(second) : depths(first) > depths(second);
}

}  // namespace lasker
