#include "solve/solver_knowledge.hpp"

#include <algorithm>

namespace lasker {

BareValue bare_value_of(const Bounds& bounds) {
    if (bounds.win.is_won()) return BareValue::won_within(Result::win, bounds.win.most);
    if (bounds.loss.is_won()) return BareValue::won_within(Result::loss, bounds.loss.most);
    return {bounds.loss.is_ruled_out() ? Result::draw : Result::loss,
            bounds.win.is_ruled_out() ? Result::draw : Result::win};
}

std::optional<MoveId> SolverKnowledge::winning_move(const GameState& state, int plies) {
    // The solver's positions cost far less than the prover's.
    const u64 nodes = 20 * limits_.positions;
    SolveLimits limits{.nodes = nodes - std::min(nodes, solver_.nodes() - nodes_at_begin_), .stop = limits_.stop};
    if (limits_.seconds) limits.seconds = *limits_.seconds - watch_.seconds();
    try {
        return solver_.winning_move(state, {.win = {1, plies}}, limits);
    } catch (const Interrupted&) {
        return std::nullopt;
    }
}

std::vector<BareMove> SolverKnowledge::moves(const GameState& state, const BareValue& known) {
    if (state.move_count() == 0) return {};
    std::vector<std::pair<MoveId, Bounds>> after;
    const auto next = state.clone();
    for (MoveId move = 0; move < state.move_count(); ++move) {
        next->play(move);
        after.emplace_back(move, solver_.known(*next));
        next->undo();
    }
    // The position's own bound passes to every move of the loser, and to one of the winner.
    if (known.plies && known.least == Result::loss) {
        for (auto& [move, bounds] : after) bounds.narrow({.win = {0, *known.plies - 1}});
    } else if (known.plies &&
               std::ranges::none_of(after, [&](const auto& move) { return move.second.loss.most < *known.plies; })) {
        if (const auto move = winning_move(state, *known.plies))
            after[*move].second.narrow({.loss = {0, *known.plies - 1}});
    }
    std::ranges::stable_sort(after, &Bounds::is_better_than, [](const auto& move) { return move.second.for_mover(); });
    std::vector<BareMove> moves;
    moves.reserve(after.size());
    for (const auto& [move, bounds] : after) moves.push_back({move, bare_value_of(bounds)});
    return moves;
}

}  // namespace lasker
