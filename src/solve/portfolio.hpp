#pragma once

#include <array>
#include <cmath>
#include <mutex>

#include "solve/closed_strategy.hpp"
#include "solve/context.hpp"
#include "solve/proof_cost_search.hpp"
#include "solve/proof_number_search.hpp"
#include "solve/reachable_graph.hpp"

namespace lasker {

// No one method settles every position, so they take turns, in rounds whose budget doubles:
//   proof-number search   finds wins, and shorter wins; by their costs, where those are learned
//   the exhaustive prover rules out short wins, which makes a length exact
//   closed strategies     rule out all wins, which makes a draw
//   the reachable graph   tells everything, if it fits
template <Playable G>
class Portfolio {
public:
    using Position = typename G::Position;

    Portfolio(const G& game, const SolverGuides& guides, SolverContext& context)
        : game_(game), guides_(guides), context_(context) {}

    // The positions must be reachable from the root. `afresh` passes over the bounds that are already recorded.
    std::vector<Bounds> solve(const Position& root, bool few_pieces, const std::vector<Position>& positions,
                              const SolveLimits& limits, bool afresh = false) {
        context_.begin(limits);
        set_root(root);
        tasks_.clear();
        for (const Position& position : positions) add_task(position, afresh);
        for (u64 budget = first_budget; budget < last_budget && !context_.must_stop(); budget *= 2) {
            const auto is_open = [&](const Task& task) { return !is_settled(task.bounds, limits); };
            if (std::ranges::none_of(tasks_, is_open)) break;
            for (Task& task : tasks_)
                if (is_open(task)) search(task, budget, limits);
            if (!limits.plies && std::ranges::any_of(tasks_, is_open)) enumerate(few_pieces ? budget : budget / 64);
        }
        std::vector<Bounds> found;
        found.reserve(tasks_.size());
        for (const Task& task : tasks_)
            found.push_back(limits.plies ? task.bounds.within(*limits.plies, parity_) : task.bounds);
        return found;
    }

    std::optional<u64> solve_reachable(const Position& root, const SolveLimits& limits) {
        context_.begin(limits);
        graph_.reset();
        graph_root_.reset();
        set_root(root);
        context_.attempt_each({{last_budget, [&](Meter& meter) { grow_graph(meter); }}});
        return graph_ && graph_->is_solved() ? std::optional(graph_->size()) : std::nullopt;
    }

    std::optional<Bounds> from_graph(const Position& position) const {
        return graph_ ? graph_->bounds(position) : std::nullopt;
    }
    // Null unless the last solve() was for this position alone and closed one.
    const ClosedStrategy<G>* strategy(const Position& position, Side defender) const {
        if (tasks_.size() != 1 || game_.key(tasks_[0].position) != game_.key(position)) return nullptr;
        const Defence& defence = tasks_[0].defences[index_of(defender)];
        return defence.state == State::closed ? defence.strategy.get() : nullptr;
    }

    // Either prover's answer, within a budget; see WinProver::win_within.
    std::optional<int> look_for_win(const Position& position, int plies, u64 budget) {
        std::optional<int> shortest;
        context_.attempt(budget, [&](Meter& meter) {
            const auto length = with_search(meter, [&](auto search) { return search.win_within(position, plies); });
            const std::lock_guard lock(mutex_);
            if (length) shortest = std::min(*length, shortest.value_or(plies));
        });
        return shortest;
    }
    WinBounds test_for_win(const Position& position, int plies, u64 budget) {
        WinBounds found;
        context_.attempt(budget, [&](Meter& meter) {
            const auto length = WinProver<G>(game_, context_.table(), meter).win_within({position}, plies);
            const std::lock_guard lock(mutex_);
            if (length) found.most = std::min(found.most, *length);
            if (!length && !meter.stopped()) found.least = plies + 2;
        });
        return found;
    }

    double guess_nodes(const Position& position, Side attacker) {
        if (const auto known = from_graph(position);
            known && (attacker == position.side ? known->win : known->loss).is_won())
            return 0;
        Effort effort(first_budget);
        Meter meter(effort);
        return with_search(meter, [&](auto search) { return search.guess_nodes(position, attacker); });
    }

    static constexpr u64 first_budget = 2048;
    static constexpr u64 last_budget = u64{1} << 60;

private:
    using State = typename ClosedStrategy<G>::State;

    struct Defence {
        std::unique_ptr<ClosedStrategy<G>> strategy;
        State state = State::open;
    };
    struct Task {
        Position position;
        Bounds bounds;
        int score = 0;                    // for the side to move
        std::array<Defence, 2> defences;  // by side

        const WinBounds& win_of(Side side) const { return side == position.side ? bounds.win : bounds.loss; }
        Side favourite() const {
            for (const Side side : {Side::white, Side::black})
                if (win_of(opponent(side)).is_ruled_out() || defences[index_of(opponent(side))].state == State::lost)
                    return side;
            return score > 0 ? position.side : opponent(position.side);
        }
    };

    template <class Use>
    auto with_search(Meter& meter, Use use) {
        if constexpr (Learnable<G>)
            if (guides_.attack_cost) return use(ProofCostSearch<G>(game_, context_.table(), guides_, meter));
        return use(ProofNumberSearch<G>(game_, context_.table(), guides_.evaluation.get(), meter));
    }

    static bool is_settled(const Bounds& bounds, const SolveLimits& limits) {
        if (limits.plies && bounds.win.least > *limits.plies && bounds.loss.least > *limits.plies) return true;
        const int longest = std::min(bounds.win.most, bounds.loss.most);
        return bounds.is_exact() ||
               (limits.result_only && bounds.result() && longest <= limits.plies.value_or(longest));
    }

    void set_root(const Position& root) {
        if (from_graph(root) || graph_root_ == game_.key(root)) return;
        graph_root_ = game_.key(root);
        graph_ = std::make_unique<ReachableGraph<G>>(game_, root);
    }

    void add_task(const Position& position, bool afresh) {
        Task& task = tasks_.emplace_back(Task{position, afresh ? Bounds{} : context_.recall(game_.hash(position))});
        if (game_.count_moves(position) == 0)
            task.bounds = Bounds::exactly(game_.outcome(position), 0);
        else if (!parity_.wins_are_odd)
            task.bounds.narrow(
                {{2}, {1}});  // the provers are asked for these lengths, which must have the right parity
        if (const auto known = from_graph(position)) task.bounds = *known;
        Effort effort(first_budget);
        Meter meter(effort);
        task.score = SolverGuide<G>(game_, guides_.evaluation.get(), meter).score(position, position.side);
    }

    void learn(Task& task, const Bounds& more) {
        task.bounds.narrow(more);
        context_.record(game_.hash(task.position), task.bounds);
        if (task.bounds.win.is_won() || task.bounds.loss.is_won()) task.defences = {};
    }
    void learn(Task& task, Side attacker, const WinBounds& more) {
        learn(task, attacker == task.position.side ? Bounds{.win = more} : Bounds{.loss = more});
    }

    void search(Task& task, u64 budget, const SolveLimits& limits) {
        context_.remark(task.bounds.text());
        if (limits.plies) return deepen(task, budget, *limits.plies, 4);
        if (!task.bounds.result()) {
            deepen(task, budget / 16, most_solved_plies, 2);
            if (guides_.attack_cost) task.score = score_by_costs(task.position);
            const Side favourite = task.favourite();
            shorten(task, favourite, budget);
            if (!task.bounds.result()) shorten(task, opponent(favourite), budget / (2 + std::abs(task.score) / 25));
            if (!task.bounds.result()) return;
        }
        if (is_settled(task.bounds, limits)) return;
        deepen(task, budget, most_solved_plies, 2);
        shorten(task, task.favourite(), budget / 4);
    }

    // A man for each power of ten by which the mover's win seems cheaper to prove than its loss.
    int score_by_costs(const Position& position) {
        const auto powers_of_ten = [&](Side attacker) { return std::log10(1 + guess_nodes(position, attacker)); };
        return int(100 * (powers_of_ten(opponent(position.side)) - powers_of_ten(position.side)));
    }

    // Looks for a win shorter than any that is known.
    void shorten(Task& task, Side attacker, u64 budget) {
        for (const u64 end = context_.nodes() + budget; context_.nodes() < end;) {
            const WinBounds known = task.win_of(attacker);
            const int gain = known.most > 100 ? known.most / 8 * 2 : 2;
            const int plies =
                std::min(known.most - gain, parity_.longest_within(most_solved_plies, attacker == task.position.side));
            if (known.least > plies) return;
            const auto length = look_for_win(task.position, plies, end - context_.nodes());
            if (!length) return;
            learn(task, attacker, {.most = *length});
            if (!known.is_won()) return;
        }
    }

    // Raises the lower bounds, the lower one first, by a stride that ends on `longest`.
    void deepen(Task& task, u64 budget, int longest, int stride) {
        for (const u64 end = context_.nodes() + budget; context_.nodes() < end;) {
            const bool for_mover = task.bounds.win.least < task.bounds.loss.least;
            const Side attacker = for_mover ? task.position.side : opponent(task.position.side);
            const WinBounds known = task.win_of(attacker);
            if (known.is_exact() || known.least > longest) return;
            const int plies = known.least + (known.is_won() ? 0 : (longest - known.least) % stride / 2 * 2);
            const WinBounds found = test_for_win(task.position, plies, end - context_.nodes());
            if (found == WinBounds{}) return;
            learn(task, attacker, found);
        }
    }

    void enumerate(u64 budget) {
        std::vector<std::pair<u64, std::function<void(Meter&)>>> attempts;
        if (graph_ && !graph_->is_solved()) attempts.emplace_back(budget / 2, [&](Meter& meter) { grow_graph(meter); });
        for (Task& task : tasks_)
            for (const Side side : {Side::white, Side::black}) {
                // The weaker side's defence is the likelier to fail, and until it holds the other is of little use.
                const bool wanted = side != task.favourite() && !task.win_of(opponent(side)).is_ruled_out();
                if (wanted && task.defences[index_of(side)].state == State::open && !task.bounds.result())
                    attempts.emplace_back(budget, [&, side](Meter& meter) { defend(task, side, meter); });
            }
        context_.attempt_each(attempts);
        for (Task& task : tasks_) {
            if (const auto known = from_graph(task.position)) learn(task, *known);
            for (const Side side : {Side::white, Side::black})
                if (task.defences[index_of(side)].state == State::closed) learn(task, opponent(side), no_win);
        }
    }

    void grow_graph(Meter& meter) {
        if (!graph_->grow(meter, context_.graph_bytes())) graph_.reset();
    }

    void defend(Task& task, Side side, Meter& meter) {
        auto& [strategy, state] = task.defences[index_of(side)];
        if (!strategy) strategy = std::make_unique<ClosedStrategy<G>>(game_, task.position, side);
        state = strategy->close(context_.table(), guides_.evaluation.get(), meter,
                                context_.strategy_bytes() / (2 * tasks_.size()));
        if (state == State::lost || state == State::too_large) strategy.reset();
    }

    const G& game_;
    WinParity parity_ = win_parity(game_);
    SolverGuides guides_;
    SolverContext& context_;
    std::vector<Task> tasks_;
    std::optional<typename G::Key> graph_root_;
    std::unique_ptr<ReachableGraph<G>> graph_;  // null once it has outgrown the memory
    std::mutex mutex_;
};

}  // namespace lasker
