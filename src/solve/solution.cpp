#include "solve/solution.hpp"

#include <algorithm>
#include <map>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "games/open.hpp"
#include "solve/solver_knowledge.hpp"

namespace lasker {
namespace {

constexpr u64 positions_a_shard = 8;
constexpr u64 most_shared_positions = 200'000;
constexpr int deepest_shared_ply = 40;

SolveLimits after_plies(SolveLimits limits, int plies) {
    if (limits.plies) *limits.plies -= plies;
    return limits;
}

Bounds best_of(const std::vector<Bounds>& moves) {
    Bounds bounds = Bounds::before_any_move();
    for (const Bounds& move : moves) bounds.add_move(move);
    return bounds;
}

void take_moves(Solution& solution, std::vector<Bounds> moves) {
    solution.bounds = best_of(moves);
    const auto best = std::ranges::min_element(moves, &Bounds::is_better_than);
    if (solution.bounds.result()) solution.line = {MoveId(best - moves.begin())};
    solution.moves = std::move(moves);
}

bool is_drawn_on_the_way(const GameState& state, const MoveLine& line) {
    const auto game = state.clone();
    return std::ranges::any_of(line, [&](MoveId move) {
        const bool over = game->end().has_value();
        game->play(move);
        return over;
    });
}

void apply_draw_rules(Solution& solution, const GameState& state, Solver& solver, StopToken stop) {
    const BareValue bare = bare_value_of(solution.bounds);
    SolverKnowledge knowledge(solver, {.stop = stop});
    DrawRuleProver prover = knowledge.prover(state);
    solution.in_game = prover.value(bare);
    solution.moves_in_game.resize(solution.moves.size());
    if (!solution.moves.empty())
        for (const MoveInGame& move : prover.moves(bare, solution.moves.size()))
            solution.moves_in_game[move.move] = move.value;
    if (!solution.in_game.draw_rule().empty() || (bare.is_decisive() && is_drawn_on_the_way(state, solution.line)))
        solution.draw_comes_first = true;
    else if (!bare.is_decisive() || solution.in_game.is_shown())
        solution.draw_comes_first = bare.is_decisive() && !solution.in_game.is_decisive();
}

// The game's tree to one depth, with transpositions joined within each ply.
class SharedTree {
public:
    SharedTree(const GameState& state, std::optional<int> plies, u64 shards) : plies_{{Node{}}} {
        const u64 wanted = std::min(positions_a_shard * shards, most_shared_positions);
        const auto game = state.clone();
        do grow(*game);
        while (plies_.back().size() < wanted &&
               depth() < std::min(plies.value_or(most_solved_plies), deepest_shared_ply));
    }

    int depth() const { return int(plies_.size()) - 1; }
    std::size_t leaf_count() const { return plies_.back().size(); }
    const MoveLine& line_to(std::size_t leaf) const { return plies_.back()[leaf].line; }

    // From the bounds of the leaves, those of every ply but the root's.
    void back_up(const std::vector<Bounds>& leaves) {
        for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) plies_.back()[leaf].bounds = leaves[leaf];
        for (int ply = depth() - 1; ply > 0; --ply)
            for (Node& node : plies_[ply])
                node.bounds = node.successors.empty() ? Bounds::exactly(node.end, 0) : best_of(moves_of(node, ply));
    }
    std::vector<Bounds> first_moves() const { return moves_of(plies_[0][0], 0); }

    // Best play as far as the tree goes, and the bounds of the position there.
    std::pair<MoveLine, Bounds> best_line() const {
        MoveLine line;
        const Node* node = plies_[0].data();
        for (int ply = 0; !node->successors.empty(); ++ply) {
            const auto moves = moves_of(*node, ply);
            line.push_back(MoveId(std::ranges::min_element(moves, &Bounds::is_better_than) - moves.begin()));
            node = &plies_[ply + 1][node->successors[line.back()]];
        }
        return {line, node->bounds};
    }

private:
    struct Node {
        MoveLine line;
        std::vector<std::size_t> successors;
        Result end = Result::draw;
        Bounds bounds{};
    };

    std::vector<Bounds> moves_of(const Node& node, int ply) const {
        std::vector<Bounds> moves;
        moves.reserve(node.successors.size());
        for (const std::size_t successor : node.successors)
            moves.push_back(plies_[ply + 1][successor].bounds.for_mover());
        return moves;
    }

    void grow(GameState& game) {
        std::vector<Node> next;
        std::map<u64, std::size_t> places;
        for (Node& node : plies_.back()) {
            for (const MoveId move : node.line) game.play(move);
            if (game.move_count() == 0) node.end = game.end().value().result;
            for (MoveId move = 0; move < game.move_count(); ++move) {
                game.play(move);
                const auto [place, is_new] = places.try_emplace(game.hash(), next.size());
                if (is_new) next.emplace_back(Node{node.line}).line.push_back(move);
                node.successors.push_back(place->second);
                game.undo();
            }
            for (std::size_t ply = 0; ply < node.line.size(); ++ply) game.undo();
        }
        plies_.push_back(std::move(next));
    }

    std::vector<std::vector<Node>> plies_;
};

}  // namespace

Solution solve_position(const GameState& state, const SolveRequest& request, const SolverGuides& guides,
                        const JobOptions& job) {
    std::optional<WholeFile> proof;
    if (!request.proof.empty()) proof.emplace(request.proof);
    const auto solver = make_solver(state, guides, job);
    Solution solution;
    SolveLimits limits = request.limits;
    if (request.count_reachable) {
        const Stopwatch watch;
        solution.reachable = solver->solve_reachable(state, limits);
        if (limits.seconds) *limits.seconds -= watch.seconds();
    }
    if (request.all_moves && state.move_count() > 0) {
        const std::vector<MoveLine> lines = every_first_move(state);
        auto moves = solver->solve(state, lines, after_plies(limits, 1));
        for (Bounds& move : moves) move = move.for_mover();
        take_moves(solution, std::move(moves));
    } else {
        solution.bounds = solver->solve(state, {{}}, limits).front();
    }
    solution.nodes = solver->nodes();

    const Bounds& bounds = solution.bounds;
    try {
        if (proof && bounds.result()) {
            const u64 listed = solver->write_proof(state, bounds, *proof);
            proof->commit();
            solution.proof_positions = listed;
        }
        if (bounds.plies()) {
            solution.line = solver->best_line(state, bounds, {});
        } else if (bounds.win.is_won()) {
            solution.line = {solver->winning_move(state, bounds, {})};
        }
    } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the result stands without its line or proof
    }
    apply_draw_rules(solution, state, *solver, job.stop);
    return solution;
}

JobIdentity solve_identity(const GameState& state, const SolveRequest& request) {
    JobIdentity identity{{"job", "solve"},
                         {"game", state.info().spec.text()},
                         {"position", state.position()},
                         {"--plies", request.limits.plies ? std::to_string(*request.limits.plies) : "not given"},
                         {"--all", request.all_moves ? "given" : "not given"}};
    // The draw rules need the game's past.
    if (!state.played().empty()) {
        identity["first position"] = state.first_position(Style::written);
        identity["--moves"] = join(state.write_played());
    }
    return identity;
}

std::unique_ptr<GameState> state_of_shards(JobIdentity identity) {
    const bool has_past = identity.contains("--moves");
    auto state = open_game(read_spec(identity["game"]), identity[has_past ? "first position" : "position"]);
    state->play_moves(identity["--moves"]);
    return state;
}

std::vector<Bounds> solve_shard(const GameState& state, const SolveLimits& limits, const SolverGuides& guides,
                                const JobOptions& job) {
    const SharedTree tree(state, limits.plies, job.shard.count);
    std::vector<MoveLine> lines;
    for (std::size_t leaf = 0; leaf < tree.leaf_count(); ++leaf)
        if (job.shard.owns(leaf)) lines.push_back(tree.line_to(leaf));
    return make_solver(state, guides, job)->solve(state, lines, after_plies(limits, tree.depth()));
}

Solution merge_solutions(const GameState& state, std::optional<int> plies,
                         const std::vector<std::vector<Bounds>>& shards) {
    if (state.move_count() == 0) return solve_position(state, {}, {}, {});
    SharedTree tree(state, plies, shards.size());
    std::vector<Bounds> leaves;
    for (std::size_t leaf = 0; leaf < tree.leaf_count(); ++leaf) {
        const auto& shard = shards[leaf % shards.size()];
        if (leaf / shards.size() >= shard.size())
            throw InputError("shard {} holds too few positions for this job", leaf % shards.size() + 1);
        leaves.push_back(shard[leaf / shards.size()]);
    }
    tree.back_up(leaves);
    auto moves = tree.first_moves();
    const auto solver = make_solver(state, {}, {});
    if (plies)
        for (Bounds& move : moves) move = move.within(*plies, solver->parity());
    Solution solution;
    take_moves(solution, std::move(moves));
    // The rest of the line is solved again, which is a small part of one shard's work.
    if (auto [line, rest] = tree.best_line(); solution.bounds.plies() && rest.plies()) {
        const auto game = state.clone();
        for (const MoveId move : line) game->play(move);
        std::ranges::copy(solver->best_line(*game, rest, {}), std::back_inserter(line));
        solution.line = std::move(line);
    }
    solver->assume(state, solution.moves);
    apply_draw_rules(solution, state, *solver, {});
    return solution;
}

}  // namespace lasker
