#pragma once

#include <algorithm>
#include <vector>

#include "search/tree_search.hpp"

namespace lasker {

// One thread's iterative deepening over the moves of the root.
template <Playable G>
class RootSearch {
public:
    RootSearch(const G& game, SearchTable& table, ThreadMemory& memory, const Tuning& tuning, const Scoring& scoring)
        : game_(game), table_(table), window_(tuning.window), tree_(game, table, memory, tuning, scoring) {}

    // Thread 0 keeps the time and reports; the others search until it has finished.
    SearchReport run(const History<G>& history, const SearchRequest& request, SearchBudget& budget, int thread = 0,
                     const SearchObserver& observer = {}) {
        tree_.begin(history, budget);
        game_.moves(history.position(), moves_);
        list_choices(request);
        const std::size_t lines = std::min(std::size_t(request.lines), choices_.size());

        int finished_depth = 0;
        double unrest = 1;
        for (int depth = 1; depth <= request.depth && !choices_.empty(); ++depth) {
            const MoveId former_best = choices_[0].moves[0];
            const int former_score = choices_[0].score;
            // Half of the helpers run a ply ahead, so that the threads do not keep in step.
            const int lead = depth > 1 && depth < request.depth ? thread % 2 : 0;
            for (std::size_t line = 0; line < lines && !tree_.stopped(); ++line) find_line(line, depth + lead);
            sort_lines(lines);
            if (tree_.stopped()) break;
            finished_depth = depth + lead;
            if (thread > 0) continue;

            tree_.report_nodes();
            if (observer) observer(report(lines, finished_depth, budget, true));
            const double fall = std::clamp((former_score - choices_[0].score) / 100.0, 0.0, 0.5);
            unrest = 0.35 + unrest / 2 + (choices_[0].moves[0] != former_best ? 0.7 : 0) + fall;
            if (is_settled(request, lines, depth) || !budget.allows_another_depth(unrest)) break;
        }
        tree_.report_nodes();
        if (thread == 0) budget.finish();
        return report(lines, finished_depth, budget, bool(observer));
    }

private:
    // By insertion: they are nearly in order, and equal lines must keep theirs.
    void sort_lines(std::size_t lines) {
        for (auto next = choices_.begin(); next != choices_.begin() + lines; ++next)
            std::rotate(
                std::ranges::upper_bound(choices_.begin(), next, next->score, std::greater(), &SearchLine::score), next,
                next + 1);
    }

    void list_choices(const SearchRequest& request) {
        std::size_t count = 0;
        choices_.resize(moves_.size());
        for (MoveId move = 0; move < moves_.size(); ++move) {
            if (!request.only_moves.empty() && std::ranges::count(request.only_moves, move) == 0) continue;
            choices_[count].moves.assign(1, move);
            choices_[count++].score = 0;
        }
        choices_.resize(count);
    }

    // Brings the best of the choices from `first` on to that place, within a window around its last score.
    void find_line(std::size_t first, int depth) {
        const int expected = choices_[first].score;
        int margin = depth < 4 || window_ == 0 || is_decisive(expected) ? 2 * infinite_score : window_;
        int alpha = std::max(expected - margin, -infinite_score);
        int beta = std::min(expected + margin, infinite_score);
        for (;; margin *= 2) {
            const int score = search_choices(first, alpha, beta, depth * one_ply);
            if (tree_.stopped() || (score > alpha && score < beta)) return;
            if (score <= alpha)
                alpha = is_loss(score) ? -infinite_score : std::max(score - margin, -infinite_score);
            else
                beta = is_win(score) ? infinite_score : std::min(score + margin, infinite_score);
        }
    }

    // A choice changes only when its search has finished above alpha, so a stop at any time leaves the best known.
    int search_choices(std::size_t first, int alpha, int beta, int depth) {
        int best = -infinite_score;
        for (std::size_t place = first; place < choices_.size() && best < beta; ++place) {
            const auto& move = moves_[choices_[place].moves[0]];
            int score = 0;
            if (place > first) {
                const int reduction = std::clamp(tree_.late_reduction(depth, place - first) - one_ply, 0, depth / 2);
                score = tree_.search_move(move, alpha, alpha + 1, depth - reduction);
                if (score > alpha && reduction > 0) score = tree_.search_move(move, alpha, alpha + 1, depth);
            }
            if (place == first || score > alpha) score = tree_.search_move(move, alpha, beta, depth);
            if (tree_.stopped()) break;
            best = std::max(best, score);
            if (score <= alpha) continue;

            SearchLine& choice = choices_[place];
            choice.score = alpha = score;
            choice.moves.resize(1);
            choice.moves.insert(choice.moves.end(), tree_.principal_variation().begin(),
                                tree_.principal_variation().end());
            std::rotate(choices_.begin() + first, choices_.begin() + place, choices_.begin() + place + 1);
        }
        return best;
    }

    bool is_settled(const SearchRequest& request, std::size_t lines, int depth) const {
        const int best = choices_[0].score;
        // A few plies give an only move a score, and a reply to ponder on.
        if (request.to_play && moves_.size() == 1 && depth >= 3) return true;
        if (request.win_plies && is_win(best) && plies_to_end(best) <= *request.win_plies) return true;
        // Reductions can hide a shorter win well past its length, and an analysis should give the shortest.
        return std::all_of(choices_.begin(), choices_.begin() + lines, [&](const SearchLine& line) {
            return is_decisive(line.score) && depth >= (request.to_play ? 1 : 3) * plies_to_end(line.score) + 4;
        });
    }

    SearchReport report(std::size_t lines, int depth, const SearchBudget& budget, bool watched) const {
        return {.lines = {choices_.begin(), choices_.begin() + lines},
                .depth = depth,
                .deepest_ply = tree_.deepest_ply(),
                .nodes = budget.nodes(),
                .seconds = budget.seconds(),
                .table_per_mille = watched ? table_.per_mille() : 0};
    }

    const G& game_;
    const SearchTable& table_;
    int window_;
    TreeSearch<G> tree_;
    typename G::Moves moves_;
    std::vector<SearchLine> choices_;
};

}  // namespace lasker
