#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <optional>
#include <span>

#include "search/budget.hpp"
#include "search/evaluator.hpp"
#include "search/exact_score.hpp"
#include "search/table.hpp"
#include "search/thread_memory.hpp"
#include "search/trail.hpp"
#include "search/tuning.hpp"
#include "tables/bare_value_of.hpp"
#include "tables/tablebase.hpp"

namespace lasker {

// One thread's principal-variation search below the root.
//
// A decisive score is always true in this game. Nothing but a position without moves or a GameValue creates one; no
// move is pruned while all those tried so far lose; passing never returns one; and the hash table gives one back only
// if it was found with the same repetitions to avoid, and is too quick for the counts that are running now.
template <Playable G>
class TreeSearch {
public:
    using Position = typename G::Position;
    using Move = typename G::Move;

    TreeSearch(const G& game, SearchTable& table, ThreadMemory& memory, const Tuning& tuning, const Scoring& scoring)
        : game_(game),
          table_(table),
          statistics_(memory.statistics),
          evaluations_(memory.evaluations),
          tuning_(tuning),
          evaluate_(game, scoring),
          endings_(scoring.tables) {}

    void begin(const History<G>& history, SearchBudget& budget) {
        root_ = history.position();
        frames_[0].clock = history.clock();
        frames_[0].evaluation = unknown;
        // Else a search would depend on what its thread had searched before.
        for (Frame& frame : frames_) frame.killer = -1;
        trail_.begin(game_, history);
        budget_ = &budget;
        batch_ = nodes_left_ = budget.batch();
        deepest_ply_ = 0;
        stopped_ = false;
    }

    // The score of a move from the root. With an open window, principal_variation() is then what follows it.
    int search_move(const Move& move, int alpha, int beta, int depth) {
        const Position child = descend(root_, move, 0);
        frames_[1].variation_length = 0;
        // A weaker level misjudges the move as a whole, but never a forced result.
        const int error = evaluate_.misjudgement(child);
        const auto shifted = [](int score, int by) { return is_decisive(score) ? score : score + by; };
        const int low = shifted(alpha, -error);
        const int high = shifted(beta, -error);
        return shifted(beta - alpha > 1 ? -search<true>(child, -high, -low, depth - one_ply, 1, false)
                                        : -search<false>(child, -high, -low, depth - one_ply, 1, true),
                       error);
    }
    std::span<const u32> principal_variation() const {
        return std::span(frames_[1].variation).first(frames_[1].variation_length);
    }

    // Hands the nodes counted so far to the budget.
    void report_nodes() {
        stopped_ = budget_->spend(batch_ - nodes_left_);
        batch_ = nodes_left_ = budget_->batch();
    }
    // Once this is set, scores mean nothing.
    bool stopped() const { return stopped_; }
    int deepest_ply() const { return deepest_ply_; }

    int late_reduction(int depth, std::size_t place) const {
        static const auto logarithms = [] {
            std::array<int, 64> table{};
            for (std::size_t index = 1; index < table.size(); ++index) table[index] = int(64 * std::log(index));
            return table;
        }();
        const int product =
            logarithms[std::min(depth / one_ply + 1, 63)] * logarithms[std::min<std::size_t>(place + 1, 63)];
        return product * tuning_.reduction / (100 * 64 * 64 / one_ply);
    }

private:
    static constexpr int unknown = infinite_score;
    static constexpr MoveId no_move = ~MoveId{0};
    static constexpr int pass_slot = move_slots - 1;

    struct Frame {
        typename G::Clock clock;
        int slot = 0;  // of the move that led here
        int evaluation = unknown;
        int killer = -1;
        std::size_t variation_length = 0;
        std::array<u32, most_search_plies + 1> variation;  // the principal one from here
    };

    // A node's moves, handed out best first.
    struct Candidate {
        int rank;
        u32 move;
    };
    using Candidates = MoveList<Candidate, 64>;

    struct Node {
        const Position& position;
        const typename G::Moves& moves;
        int ply;
        bool forced;
        bool expects_cut;
        u64 key = 0;
        int raw_evaluation = unknown;
        bool improving = false;
        std::optional<SearchTable::Entry> entry;
        MoveId excluded = no_move;
    };

    Position descend(const Position& position, const Move& move, int ply) {
        assert(ply <= most_search_plies);
        const Position child = game_.play(position, move);
        frames_[ply + 1].clock = game_.advance(frames_[ply].clock, position, move, child);
        frames_[ply + 1].slot = game_.slot(position, move);
        return child;
    }

    // Quiescence and the lines after a pass keep no trail, but may still come upon a position that has stood twice.
    bool repeats_the_game(const Position& position) const {
        return trail_.has_repetitions() && trail_.has_stood_twice(game_.hash(position));
    }

    void count_node() {
        if (--nodes_left_ == 0) [[unlikely]]
            report_nodes();
    }

    void extend_variation(int ply, MoveId move) {
        Frame& frame = frames_[ply];
        const Frame& next = frames_[ply + 1];
        frame.variation[0] = u32(move);
        std::copy_n(next.variation.begin(), next.variation_length, frame.variation.begin() + 1);
        frame.variation_length = next.variation_length + 1;
    }

    int final_score(const Position& position, int ply) const {
        const Result result = game_.outcome(position);
        return result == Result::draw ? 0 : result == Result::win ? win_score - ply : ply - win_score;
    }

    int evaluation_of(const Position& position, u64 hash) {
        return evaluations_.find_or_add(hash, [&] { return evaluate_(position); });
    }

    // An advantage fades as a draw by the count comes near, which makes the stronger side get on with it.
    int faded(int evaluation, const Position& position, int ply) const {
        constexpr int horizon = 64;
        const int left = game_.plies_before_draw(position, frames_[ply].clock);
        return left >= horizon ? evaluation : evaluation * (horizon + std::max(left, 0)) / (2 * horizon);
    }

    template <bool Principal>
    int search(const Position& position, int alpha, int beta, int depth, int ply, bool expects_cut) {
        assert(alpha < beta && (Principal || alpha + 1 == beta));
        Frame& frame = frames_[ply];
        if constexpr (Principal) {
            frame.variation_length = 0;
            deepest_ply_ = std::max(deepest_ply_, ply);
        }
        // No position can repeat so soon after a move that cannot be taken back.
        if (depth <= 0 && frame.clock.reversible_plies < 4) return quiesce<Principal>(position, alpha, beta, ply, 0);

        const u64 hash = game_.hash(position);
        trail_.set(ply, hash);
        if (trail_.is_drawn(ply, frame.clock.reversible_plies) || repeats_the_game(position)) return count_node(), 0;
        if (depth <= 0) return quiesce<Principal>(position, alpha, beta, ply, 0);

        // So close to a draw by the count, a score holds for that count alone.
        const int plies_left = game_.plies_before_draw(position, frame.clock);
        const u64 key = hash ^ trail_.salt() ^ (plies_left < 12 ? scramble(u64(plies_left) + 1000) : 0);
        table_.prefetch(key);
        evaluations_.prefetch(hash);

        count_node();
        typename G::Moves moves;
        game_.moves(position, moves);
        if (moves.empty()) return final_score(position, ply);
        if (!game_.draw_reason(position, frame.clock).empty()) return 0;
        if (ply >= most_search_plies) return evaluate_(position);

        // Mate-distance pruning: no win from here can beat a quicker one that is already known.
        alpha = std::max(alpha, ply - win_score);
        beta = std::min(beta, win_score - ply - 1);
        if (alpha >= beta) return alpha;
        if (endings_) [[unlikely]]
            if (const auto score = score_in_endings(position, ply, depth)) return *score;

        // An only move is no choice, so it costs no depth and no room in the table.
        frame.evaluation = unknown;
        if (moves.size() == 1) {
            const int score = -search<Principal>(descend(position, moves[0], ply), -beta, -alpha, depth, ply + 1,
                                                 !Principal && !expects_cut);
            if constexpr (Principal) extend_variation(ply, 0);
            return score;
        }

        Node node{position, moves, ply, game_.is_forced(position), expects_cut, key};
        node.entry = table_.find(key);
        if (node.entry) {
            node.entry->score = i16(from_table(node.entry->score, ply));
            const int score = node.entry->score;
            if (is_decisive(score) && plies_to_end(score) - ply > plies_left + 1) node.entry->bound = no_bound;
            if (!Principal && (node.entry->bound & (score >= beta ? lower_bound : upper_bound)) &&
                (node.entry->depth >= depth ||
                 (score >= beta ? is_win(score) && !is_win(beta) : is_loss(score) && !is_loss(beta))))
                return score;
        }

        if (!node.forced) {
            node.raw_evaluation = node.entry ? node.entry->evaluation : evaluation_of(position, hash);
            frame.evaluation = faded(node.raw_evaluation, position, ply);
            node.improving = ply >= 2 && frame.evaluation > frames_[ply - 2].evaluation;
        }
        if constexpr (!Principal)
            if (const auto score = cut_early(node, beta, depth)) return *score;
        // Without a stored move the order is poor, and a shallower search finds one more cheaply.
        if (depth >= 5 * one_ply && (Principal || expects_cut) && !node.entry) depth -= one_ply;
        return search_moves<Principal>(node, alpha, beta, depth);
    }

    // A win that is not shown at a glance is searched if it is near, or if a draw rule is; else it is probable.
    [[gnu::noinline]] std::optional<int> score_in_endings(const Position& position, int ply, int depth) const {
        if (!endings_->may_hold<G>(position)) return std::nullopt;
        const BareValue bare = bare_value_of(endings_->probe<G>(position, Detail::quick_depths), position);
        const auto& clock = frames_[ply].clock;
        const DrawHorizon horizon = draw_horizon(game_, position, clock, trail_.has_repetitions());
        const GameValue value = GameValue::at_a_glance(bare, horizon);
        if (value.plies() && is_decisive(score_of(value, ply))) return score_of(value, ply);
        if (!bare.is_decisive()) return value.is_shown() ? std::optional(0) : std::nullopt;
        // The side whose win a count spoils still has the practical chances.
        if (value.is_shown() && !value.is_decisive()) return bare.least == Result::win ? 10 : -10;
        if (value.is_decisive()) return probable_score(bare, ply);

        const bool is_near = bare.plies && *bare.plies * one_ply <= depth + one_ply;
        const bool count_is_near = bare.depth ? *bare.depth > horizon.running_plies : clock.reversible_plies > 0;
        if (is_near || count_is_near || (horizon.may_repeat && clock.reversible_plies >= ply)) return std::nullopt;
        return probable_score(bare, ply);
    }

    // Tries to show cheaply that the node is well above beta.
    std::optional<int> cut_early(Node& node, int beta, int depth) {
        if (is_decisive(beta)) return std::nullopt;
        const int ply = node.ply;
        int estimate = node.forced ? -infinite_score : frames_[ply].evaluation;
        if (node.entry && !is_decisive(node.entry->score) &&
            (node.entry->bound & (node.entry->score > estimate ? lower_bound : upper_bound)))
            estimate = node.entry->score;

        // Reverse futility: near the leaves, an evaluation so far above beta is unlikely to fall below it.
        if (!node.forced && tuning_.static_margin && depth <= tuning_.static_plies * one_ply &&
            estimate - tuning_.static_margin * (depth + (node.improving ? 0 : 2)) / one_ply >= beta)
            return (estimate + beta) / 2;

        // The null move where having to move is no burden; elsewhere a much shallower search with a margin (ProbCut).
        if constexpr (Passable<G>) {
            if (!node.forced && depth >= 2 * one_ply && estimate >= beta && frames_[ply].slot != pass_slot &&
                game_.may_pass(node.position)) {
                frames_[ply + 1].clock = {};
                frames_[ply + 1].slot = pass_slot;
                const int shallow = depth - 4 * one_ply - depth / 4;
                const int score = -search<false>(game_.pass(node.position), -beta, 1 - beta, shallow, ply + 1, false);
                if (score >= beta) return is_win(score) ? beta : score;
            }
        } else if (tuning_.probe_margin && depth >= 4 * one_ply) {
            const int margin = tuning_.probe_margin + tuning_.probe_margin * depth / (10 * one_ply);
            const int shallow = depth * 2 / 5;
            const bool refuted = node.entry && (node.entry->bound & upper_bound) && node.entry->depth >= shallow &&
                                 node.entry->score < beta + margin;
            if (!refuted && (node.forced || estimate >= beta)) {
                const int score = search_moves<false>(node, beta + margin - 1, beta + margin, shallow);
                if (score >= beta + margin) return is_win(score) ? score : score - margin;
            }
        }
        return std::nullopt;
    }

    MoveStatistics::Context context_of(const Position& position, int ply) const {
        return {position.side, frames_[ply].slot, frames_[ply - 1].slot};
    }

    void rank_moves(const Node& node, const MoveStatistics::Context& context, Candidates& candidates) const {
        constexpr int step = 2 * MoveStatistics::most_merit;
        const MoveId stored = stored_move(node);
        candidates.resize(node.moves.size());
        for (MoveId move = 0; move < node.moves.size(); ++move) {
            const int slot = game_.slot(node.position, node.moves[move]);
            const int rank = statistics_.merit(context, slot) +
                             game_.priority(node.position, node.moves[move]) * 2 * step +
                             (slot == frames_[node.ply].killer ? step / 2 : 0);
            candidates[move] = {move == stored ? 1 << 30 : rank, u32(move)};
        }
    }

    static MoveId stored_move(const Node& node) {
        return node.entry && node.entry->move != SearchTable::no_move ? node.entry->move : no_move;
    }

    static MoveId take_best(Candidates& candidates, std::size_t place) {
        std::size_t best = place;
        int highest = candidates[place].rank;
        for (std::size_t other = place + 1; other < candidates.size(); ++other) {
            best = candidates[other].rank > highest ? other : best;
            highest = std::max(highest, candidates[other].rank);
        }
        const MoveId move = candidates[best].move;
        std::swap(candidates[place], candidates[best]);
        return move;
    }

    // The stored move is singular if all the others fall well short of it. It then earns almost a ply more.
    bool is_singular(const Node& node, int depth) {
        const auto& entry = *node.entry;
        if (!tuning_.singular_margin || depth < 6 * one_ply || !(entry.bound & lower_bound) ||
            entry.depth < depth - 3 * one_ply || is_decisive(entry.score))
            return false;
        const int bar = entry.score - tuning_.singular_margin * depth / (10 * one_ply);
        Node others = node;
        others.excluded = entry.move;
        return search_moves<false>(others, bar - 1, bar, depth / 2) < bar;
    }

    template <bool Principal>
    int search_moves(const Node& node, int alpha, int beta, int depth) {
        const int ply = node.ply;
        const int plies = (depth + one_ply - 1) / one_ply;
        const MoveStatistics::Context context = context_of(node.position, ply);
        Candidates candidates;
        rank_moves(node, context, candidates);
        frames_[ply + 1].killer = -1;

        int best = -infinite_score;
        MoveId best_move = no_move;
        std::size_t place = 0;
        for (; place < candidates.size(); ++place) {
            const MoveId id = take_best(candidates, place);
            if (id == node.excluded) continue;
            const Move& move = node.moves[id];
            const bool quiet = place > 0 && !node.forced && !game_.is_forcing(node.position, move);
            if (quiet && !Principal && !is_loss(best) && is_futile(node, alpha, plies, place)) continue;

            int next_depth = depth - (node.forced ? std::max(tuning_.forced_cost, 1) : one_ply);
            if (id == stored_move(node) && is_singular(node, depth)) next_depth += one_ply - 1;
            const Position child = descend(node.position, move, ply);

            // Later moves are expected to fail low: first reduced, then in full, and only then with an open window.
            int score = 0;
            if (place > 0 || !Principal) {
                int reduction = 0;
                if (place > 0 && depth >= tuning_.reduced_depth && tuning_.reduction) {
                    reduction = late_reduction(depth, place) + reduction_by_prospects(node, alpha) -
                                (Principal ? tuning_.principal_relief : 0) - (quiet ? 0 : one_ply / 2) -
                                statistics_.merit(context, frames_[ply + 1].slot) / 1500;
                    reduction = std::max(std::min(reduction, next_depth - 1), 0);
                }
                score = -search<false>(child, -alpha - 1, -alpha, next_depth - reduction, ply + 1,
                                       reduction > 0 || !node.expects_cut);
                if (score > alpha && reduction > 0)
                    score = -search<false>(child, -alpha - 1, -alpha, next_depth, ply + 1, !node.expects_cut);
            }
            if (Principal && (place == 0 || score > alpha))
                score = -search<true>(child, -beta, -alpha, next_depth, ply + 1, false);
            if (stopped_) return 0;

            best = std::max(best, score);
            // The first move stands in if all fail low, so that a search stopped then still has a whole line.
            if (Principal && (place == 0 || score > alpha)) extend_variation(ply, id);
            if (score <= alpha) continue;
            best_move = id;
            if (score >= beta) break;
            alpha = score;
        }
        if (node.excluded != no_move) return best;

        if (best >= beta) learn_from_cut(node, context, std::span(candidates.begin(), place + 1), plies);
        const Bound bound = best >= beta ? lower_bound : best_move != no_move ? exact_bound : upper_bound;
        table_.store(node.key, {.score = i16(to_table(best, ply)),
                                .evaluation = i16(node.raw_evaluation),
                                .move = u16(std::min<MoveId>(best_move, SearchTable::no_move)),
                                .depth = u16(depth),
                                .bound = bound});
        return best;
    }

    // The less a node promises, the less are its late moves worth.
    int reduction_by_prospects(const Node& node, int alpha) const {
        int reduction = node.expects_cut ? tuning_.cut_reduction : 0;
        if (node.forced) return reduction;
        reduction += node.improving ? -tuning_.trend_reduction : tuning_.trend_reduction;
        if (tuning_.deficit_margin)
            reduction +=
                std::clamp((alpha - frames_[node.ply].evaluation) / tuning_.deficit_margin, 1 - one_ply, one_ply);
        return reduction;
    }

    // Late-move and futility pruning, near the leaves.
    bool is_futile(const Node& node, int alpha, int plies, std::size_t place) const {
        constexpr int deepest = 5;
        if (plies > deepest) return false;
        return (tuning_.late_moves && int(place) >= tuning_.late_moves + plies * plies) ||
               (tuning_.futility_margin && frames_[node.ply].evaluation + tuning_.futility_margin * plies <= alpha);
    }

    // The last of the moves tried caused the cut.
    void learn_from_cut(const Node& node, const MoveStatistics::Context& context, std::span<const Candidate> tried,
                        int plies) {
        const Move& best = node.moves[tried.back().move];
        if (!node.forced && game_.priority(node.position, best) > 0) return;
        const int amount = std::min(120 * plies - 40, 1400);
        const int slot = game_.slot(node.position, best);
        frames_[node.ply].killer = slot;
        statistics_.reward(context, slot, amount);
        for (const Candidate& failed : tried.first(tried.size() - 1))
            statistics_.reward(context, game_.slot(node.position, node.moves[failed.move]), -amount);
    }

    // Plays out what is forced, and tries the moves that force something. `choices` counts those made so far.
    template <bool Principal>
    int quiesce(const Position& position, int alpha, int beta, int ply, int choices) {
        count_node();
        if constexpr (Principal) {
            frames_[ply].variation_length = 0;
            deepest_ply_ = std::max(deepest_ply_, ply);
        }
        typename G::Moves moves;
        const bool forced = game_.is_forced(position);
        if (forced) game_.moves(position, moves);
        if (forced ? moves.empty() : game_.count_moves(position) == 0) return final_score(position, ply);
        if (!game_.draw_reason(position, frames_[ply].clock).empty() || repeats_the_game(position)) return 0;
        if (ply >= most_search_plies) return evaluate_(position);

        int best = -infinite_score;
        if (!forced) {
            best = faded(evaluation_of(position, game_.hash(position)), position, ply);
            if (best >= beta || choices >= G::quiescence_choices || !tuning_.quiescence_margin ||
                best + tuning_.quiescence_margin < alpha)
                return best;
            alpha = std::max(alpha, best);
            game_.quiescence_moves(position, moves);
        }

        Candidates candidates;
        candidates.resize(moves.size());
        const bool selects = !forced && tuning_.quiescence_moves;
        for (MoveId move = 0; move < moves.size(); ++move)
            candidates[move] = {selects
                                    ? statistics_.merit(context_of(position, ply), game_.slot(position, moves[move]))
                                    : game_.priority(position, moves[move]),
                                u32(move)};
        const std::size_t tried =
            selects ? std::min(moves.size(), std::size_t(tuning_.quiescence_moves)) : moves.size();
        for (std::size_t place = 0; place < tried && !stopped_; ++place) {
            const MoveId id = take_best(candidates, place);
            const Position child = descend(position, moves[id], ply);
            const int score = -quiesce<Principal>(child, -beta, -alpha, ply + 1, choices + !forced);
            best = std::max(best, score);
            if (score <= alpha) continue;
            if constexpr (Principal) extend_variation(ply, forced ? id : id_of(position, moves[id]));
            if (score >= beta) break;
            alpha = score;
        }
        return best;
    }

    MoveId id_of(const Position& position, const Move& move) const {
        typename G::Moves moves;
        game_.moves(position, moves);
        return MoveId(std::ranges::find(moves, move) - moves.begin());
    }

    // The table counts the plies of a decisive score from its own position, not from the root.
    static int to_table(int score, int ply) {
        return is_win(score) ? score + ply : is_loss(score) ? score - ply : score;
    }
    static int from_table(int score, int ply) {
        // A very long win would leave the range of decisive scores; it is then no longer claimed.
        if (is_decisive(score) && plies_to_end(score) + ply > win_score - least_win_score - most_search_plies)
            return score > 0 ? probable_win_score : -probable_win_score;
        return to_table(score, -ply);
    }

    const G& game_;
    SearchTable& table_;
    MoveStatistics& statistics_;
    EvaluationCache& evaluations_;
    const Tuning tuning_;
    Evaluator<G> evaluate_;
    const Tablebase* endings_;
    SearchBudget* budget_ = nullptr;
    u64 batch_ = 0;
    u64 nodes_left_ = 0;
    int deepest_ply_ = 0;
    bool stopped_ = false;
    Position root_{};
    Trail trail_;
    std::array<Frame, most_search_plies + 2> frames_;
};

}  // namespace lasker
