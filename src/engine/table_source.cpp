#include <algorithm>

#include "engine/sources.hpp"
#include "search/budget.hpp"
#include "tables/game_probe.hpp"

namespace lasker {
namespace {

constexpr u64 nodes_among_draws = 10'000;
constexpr u64 most_nodes_for_a_length = 3'000'000;

// Or the first of them might give a man away for nothing.
void order_draws(std::vector<MoveInGame>& moves, int lines, const PlainSearch& search) {
    const auto end = std::ranges::find_if(moves, [](const MoveInGame& move) {
        return !move.value.is_shown() || move.value.is_decisive() || move.after.is_decisive();
    });
    SearchRequest request{.nodes = nodes_among_draws, .lines = lines};
    std::ranges::transform(moves.begin(), end, std::back_inserter(request.only_moves), &MoveInGame::move);
    if (request.only_moves.size() < 2) return;
    auto place = moves.begin();
    for (const SearchLine& line : search(request).lines) {
        const auto liked = std::ranges::find(place, end, line.moves.front(), &MoveInGame::move);
        std::rotate(place++, liked, liked + 1);
    }
}

}  // namespace

std::optional<SearchReport> ask_tables(Inquiry& inquiry, const Tablebase& tables, const PlainSearch& search) {
    const BareValue bare = tables.bare_value(inquiry.state);
    TableKnowledge knowledge(tables);
    DrawRuleProver prover = knowledge.prover(inquiry.state, inquiry.source_limits());
    auto moves = prover.moves(bare, std::size_t(inquiry.request.lines), inquiry.request.only_moves);

    // From outside the tables, a move that they lack may be quicker than one that they hold.
    const auto is_held = [](const BareValue& value) { return value.least == value.most; };
    const bool may_answer = is_held(bare) || std::ranges::all_of(moves, is_held, &MoveInGame::after);
    const GameValue value = DrawRuleProver::best_of(moves);
    inquiry.is_drawn = value.is_shown() && !value.is_decisive();
    inquiry.lacks_depth = bare.is_decisive() && !bare.depth && !inquiry.is_drawn;
    if (inquiry.is_drawn && !inquiry.request.to_play) order_draws(moves, inquiry.request.lines, search);
    auto answer = answer_or_narrow(inquiry, prover, moves, may_answer && !inquiry.lacks_depth);
    if (answer) answer->source = AnswerSource::tables;
    return answer;
}

std::optional<SearchReport> ask_for_a_length(Inquiry& inquiry, const PlainSearch& search) {
    if (!inquiry.lacks_depth) return std::nullopt;
    SearchRequest& whole = inquiry.request;
    SearchRequest share = whole;
    share.clock.reset();
    share.pondering = nullptr;
    if (const auto seconds = usual_seconds(whole)) share.seconds = *seconds / 2;
    share.nodes = whole.nodes ? std::min(*whole.nodes / 2 + 1, most_nodes_for_a_length) : most_nodes_for_a_length;
    SearchReport report = search(share);
    if (std::ranges::all_of(report.lines, is_decisive, &SearchLine::score)) return report;
    if (whole.nodes) *whole.nodes -= std::min(report.nodes, *whole.nodes / 2);
    return std::nullopt;
}

}  // namespace lasker
