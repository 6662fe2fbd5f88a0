#include <algorithm>

#include "base/memory.hpp"
#include "engine/networks.hpp"
#include "engine/sources.hpp"
#include "solve/solver_knowledge.hpp"

namespace lasker {
namespace {

constexpr u64 quick_solving_nodes = 1'000'000;
constexpr double quick_solving_seconds = 0.25;

// The solver's own line has the longest defence, which the prover's need not. Past the limits the prover's stands.
void use_best_play(SearchLine& line, const GameState& state, const Bounds& after, Solver& solver,
                   const SolveLimits& limits) {
    if (!is_decisive(line.score) || after.plies() != plies_to_end(line.score) - 1) return;
    const auto game = state.clone();
    MoveLine moves{line.moves.front()};
    game->play(moves.front());
    MoveLine best;
    try {
        best = solver.best_line(*game, after, limits);
    } catch (const Interrupted&) {
        return;
    }
    for (const MoveId move : best) {
        if (game->end()) return;
        game->play(move);
        moves.push_back(move);
    }
    line.moves = std::move(moves);
}

}  // namespace

std::optional<SearchReport> ask_solver(Inquiry& inquiry, std::size_t memory) {
    const GameState& state = inquiry.state;
    const SearchRequest& request = inquiry.request;
    if (!inquiry.leaves_the_method_open() || inquiry.is_drawn || !state.info().abilities.quick_solving ||
        !has_few_pieces(state) || (request.to_play && inquiry.moves_allowed() == 1))
        return std::nullopt;

    DrawProofLimits limits = inquiry.source_limits();
    if (limits.seconds) limits.seconds = std::min(*limits.seconds, quick_solving_seconds);
    // Without the networks of proof costs, which the static site does not have.
    const auto solver =
        make_solver(state, {unowned(built_in_network(state.info().spec))}, {.memory = std::min(memory, 64 * mebibyte)});
    const std::vector<Bounds> after =
        solver->solve(state, every_first_move(state),
                      {.seconds = limits.seconds, .nodes = quick_solving_nodes, .stop = request.stop});
    if (limits.seconds) *limits.seconds /= 2;
    SolverKnowledge knowledge(*solver, limits);
    DrawRuleProver prover = knowledge.prover(state);
    const auto moves = prover.moves({}, std::size_t(request.lines), request.only_moves);

    // Only an exact length is worth more than what the search may find.
    Bounds whole = Bounds::before_any_move();
    for (const MoveInGame& move : moves) whole.add_move(after[move.move].for_mover());
    const auto listed = std::span(moves).first(std::min(std::size_t(request.lines), moves.size()));
    const bool is_exact =
        whole.is_exact() && std::ranges::all_of(listed, [&](const auto& move) { return after[move.move].is_exact(); });

    auto answer = answer_or_narrow(inquiry, prover, moves, is_exact);
    if (!answer) return std::nullopt;
    SolveLimits for_each_line{.seconds = inquiry.source_limits().seconds, .stop = request.stop};
    if (for_each_line.seconds) *for_each_line.seconds /= double(answer->lines.size());
    for (SearchLine& line : answer->lines) {
        if (!request.to_play) use_best_play(line, state, after[line.moves.front()], *solver, for_each_line);
        if (is_decisive(line.score)) answer->depth = std::max(answer->depth, plies_to_end(line.score));
    }
    answer->deepest_ply = answer->depth;
    answer->nodes = solver->nodes();
    answer->source = AnswerSource::solver;
    return answer;
}

}  // namespace lasker
