#pragma once

#include <cmath>
#include <deque>
#include <optional>
#include <vector>

#include "games/abilities.hpp"
#include "solve/choice_point.hpp"
#include "solve/guide.hpp"

namespace lasker {

// Looks for the win that is cheapest to prove, by depth-first proof-number search with first estimates from the
// evaluation. It proves wins and nothing else: a line that repeats is merely not followed, and what that does to the
// estimates stays out of the table.
//
// Threads that ask the same question of one table share the work.
template <Playable G>
class ProofNumberSearch {
public:
    using Position = typename G::Position;

    ProofNumberSearch(const G& game, ProofTable& table, const Network* network, Meter& meter)
        : game_(game), table_(table), meter_(meter), guide_(game, network, meter) {}

    // As WinProver::win_within, but giving none means nothing.
    std::optional<int> win_within(const Position& position, int plies) {
        attacker_ = win_parity(game_).mover_wins_in(plies) ? position.side : opponent(position.side);
        Node root{position};
        introduce(root, plies, 1);
        if (root.is_open()) expand(root, plies - root.forced_plies, barred, barred);
        return root.whole_length();
    }

    // As Solver::guess_nodes, by what the table holds or else by the evaluation.
    double guess_nodes(const Position& position, Side attacker) {
        attacker_ = attacker;
        Node node{position};
        introduce(node, most_solved_plies, 1);
        // The figures were fitted on campaigns from late positions of Laska games.
        return 12 * std::pow(std::min(node.proof, costliest), 1.3);
    }

private:
    using Node = ChoicePoint<G>;

    static constexpr float barred = Node::barred;
    static constexpr float costliest = Node::costliest;
    // Transpositions make a plain sum count the same work many times, so all but the largest cost count only in part.
    static constexpr float share_of_the_rest = 0.5F;
    // How far the best move may fall behind the second before the search turns to that.
    static constexpr float slack = 1.25F;
    static constexpr float busy_penalty = 1.5F;

    // Plays the only moves, and gives the node its costs. `replies` is how many the defender last had.
    void introduce(Node& node, int plies, std::size_t replies) {
        if (!node.play_only_moves(game_, attacker_, plies, moves_, meter_) || node.recall(table_, plies, path_)) return;
        if (node.position.side != attacker_)
            replies = moves_.size();
        else if constexpr (CountsSteps<G>)
            replies = std::size_t(game_.count_steps(node.position, opponent(attacker_)));
        // The figures were tuned on late positions of Laska games.
        const auto score = float(guide_.score(node.position, attacker_));
        node.proof = 1 + float(1 + replies) * std::exp((4000 - score) / 700);
        node.disproof = 1 + std::exp(score / 300);
        node.remember(table_, 0);
    }

    // Searches below an open node until it is decided or one of its costs reaches its limit.
    void expand(Node& node, int plies, float proof_limit, float disproof_limit) {
        const u64 nodes_before = meter_.nodes();
        const bool attacks = node.position.side == attacker_;
        path_.push_back(node.key);
        table_.set_busy(node.key, true);
        std::vector<Node>& children = children_of(node, plies);

        // The mover needs one child to go its way, and the other side needs all.
        const auto of_mover = attacks ? &Node::proof : &Node::disproof;
        const auto of_other = attacks ? &Node::disproof : &Node::proof;
        const float mover_limit = attacks ? proof_limit : disproof_limit;
        const float other_limit = attacks ? disproof_limit : proof_limit;
        while (!node.decide(attacks, children)) {
            Node* best = nullptr;
            float least = barred, first = barred, second = barred, sum = 0, largest = 0;
            for (Node& child : children) {
                if (!child.is_open()) continue;
                least = std::min(least, child.*of_mover);
                sum += child.*of_other;
                largest = std::max(largest, child.*of_other);
                const float cost = child.*of_mover * (table_.is_busy(child.key) ? busy_penalty : 1);
                second = std::min(second, std::max(first, cost));
                if (cost < first) first = cost, best = &child;
            }
            node.*of_mover = least;
            node.*of_other = std::min(largest + (sum - largest) * share_of_the_rest, costliest);
            if (least >= mover_limit || node.*of_other >= other_limit || meter_.stopped()) break;

            const float own_limit = std::max(std::min(mover_limit, second * slack + 1), best->*of_mover * 1.001F);
            const float rest_limit = other_limit - node.*of_other + best->*of_other;
            expand(*best, plies - 1 - best->forced_plies, attacks ? own_limit : rest_limit,
                   attacks ? rest_limit : own_limit);
        }
        table_.set_busy(node.key, false);
        path_.pop_back();
        node.remember(table_, meter_.nodes() - nodes_before);
    }

    std::vector<Node>& children_of(const Node& node, int plies) {
        if (levels_.size() < path_.size()) levels_.emplace_back();
        auto& [moves, children] = levels_[path_.size() - 1];
        game_.moves(node.position, moves);
        children.clear();
        for (const auto& move : moves) {
            Node& child = children.emplace_back(Node{game_.play(node.position, move)});
            introduce(child, plies - 1, moves.size());
            if (!child.is_open() && child.length.has_value() == (node.position.side == attacker_)) break;
        }
        return children;
    }

    struct Level {
        typename G::Moves moves;
        std::vector<Node> children;
    };

    const G& game_;
    ProofTable& table_;
    Meter& meter_;
    SolverGuide<G> guide_;
    Side attacker_ = Side::white;
    std::vector<u64> path_;
    std::deque<Level> levels_;
    typename G::Moves moves_;
};

}  // namespace lasker
