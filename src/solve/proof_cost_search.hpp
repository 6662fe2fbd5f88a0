#pragma once

#include <deque>
#include <vector>

#include "solve/choice_point.hpp"
#include "solve/proof_cost_guide.hpp"

namespace lasker {

// Looks for the win that is cheapest to prove, led by networks that have learned what proofs cost. It is a depth-first
// proof-number search without disproof numbers: the attacker takes its cheapest move, and the defender its dearest,
// which is the likeliest to show that the attacker should have played another. As ProofNumberSearch, it proves wins and
// nothing else.
//
// Threads that ask the same question of one table share the work.
template <Learnable G>
class ProofCostSearch {
public:
    using Position = typename G::Position;

    ProofCostSearch(const G& game, ProofTable& table, const SolverGuides& guides, Meter& meter)
        : game_(game), table_(table), meter_(meter), guide_(game, guides, meter) {}

    // As WinProver::win_within, but giving none means nothing.
    std::optional<int> win_within(const Position& position, int plies) {
        attacker_ = win_parity(game_).mover_wins_in(plies) ? position.side : opponent(position.side);
        Node root = introduced(position, plies);
        if (root.is_open()) expand(root, plies - root.forced_plies, Node::barred);
        return root.whole_length();
    }

    // As Solver::guess_nodes. A search drives a proof number up faster than it shows the proof to be larger, so what
    // the table holds corrects the networks' own guess only in part.
    double guess_nodes(const Position& position, Side attacker) {
        constexpr double trust_in_the_search = 0.3;
        attacker_ = attacker;
        const Node node = introduced(position, most_solved_plies);
        if (node.length) return 0;
        const double at_a_glance = Guide::cost_for(1 + guide_.proof_number(node.position, attacker));
        return std::pow(10, std::lerp(at_a_glance, Guide::cost_for(node.proof), trust_in_the_search));
    }

private:
    using Node = ChoicePoint<G>;
    using Guide = ProofCostGuide<G>;

    // How far the best move may fall behind the second before the search turns to that.
    static constexpr float slack = 1.6F;
    static constexpr float not_estimated = -1;

    Node introduced(const Position& position, int plies) {
        Node node{position};
        if (node.play_only_moves(game_, attacker_, plies, moves_, meter_) && !node.recall(table_, plies, path_))
            estimate(node);
        return node;
    }

    void estimate(Node& node) {
        node.proof = 1 + guide_.proof_number(node.position, attacker_);
        node.remember(table_, 0);
    }

    // Searches below an open node until it is decided or its proof number reaches the limit.
    void expand(Node& node, int plies, float limit) {
        const u64 nodes_before = meter_.nodes();
        const bool attacks = node.position.side == attacker_;
        path_.push_back(node.key);
        table_.set_busy(node.key, true);
        const std::span<Node> children = children_of(node, plies);
        while (!node.decide(attacks, children)) {
            const auto [child, its_limit] = attacks ? attack(node, children, limit) : defend(node, children, limit);
            if (node.proof >= limit || meter_.stopped()) break;
            expand(*child, plies - 1 - child->forced_plies, std::max(its_limit, child->proof * 1.001F));
        }
        table_.set_busy(node.key, false);
        path_.pop_back();
        node.remember(table_, meter_.nodes() - nodes_before);
    }

    // These two set the node's proof number, and give the child to search with its limit.
    std::pair<Node*, float> attack(Node& node, std::span<Node> children, float limit) const {
        Node* best = nullptr;
        float first = Node::barred, second = Node::barred;
        for (Node& child : children) {
            if (!child.is_open()) continue;
            second = std::min(second, std::max(first, child.proof));
            if (child.proof < first) first = child.proof, best = &child;
        }
        node.proof = std::min(1 + first * Guide::price_of_a_move, Node::costliest);
        return {best, std::min(limit / Guide::price_of_a_move, second * slack)};
    }

    std::pair<Node*, float> defend(Node& node, std::span<Node> children, float limit) const {
        Node* best = nullptr;
        float sum = 1, dearest = 0;
        for (Node& child : children) {
            if (!child.is_open()) continue;
            sum += child.proof;
            // All are needed, so threads keep apart here, and follow each other where the attacker moves.
            const float urgency = table_.is_busy(child.key) ? child.proof / Node::barred : child.proof;
            if (urgency > dearest) dearest = urgency, best = &child;
        }
        node.proof = std::min(sum, Node::costliest);
        return {best, limit - node.proof + best->proof};
    }

    // In three passes, so that the table's entries arrive together, and no network is asked if those decide the node.
    std::span<Node> children_of(Node& node, int plies) {
        if (levels_.size() < path_.size()) levels_.emplace_back();
        std::vector<Node>& children = levels_[path_.size() - 1];
        children.clear();
        game_.moves(node.position, choices_);
        for (const auto& move : choices_) {
            Node& child = children.emplace_back(Node{game_.play(node.position, move)});
            if (!child.play_only_moves(game_, attacker_, plies - 1, moves_, meter_)) continue;
            child.proof = not_estimated;
            table_.prefetch(child.key);
        }
        for (Node& child : children)
            if (child.proof == not_estimated) child.recall(table_, plies - 1, path_);
        if (node.decide(node.position.side == attacker_, children)) return children;
        for (Node& child : children)
            if (child.proof == not_estimated) estimate(child);
        return children;
    }

    const G& game_;
    ProofTable& table_;
    Meter& meter_;
    Guide guide_;
    Side attacker_ = Side::white;
    std::vector<u64> path_;
    std::deque<std::vector<Node>> levels_;
    typename G::Moves choices_;
    typename G::Moves moves_;
};

}  // namespace lasker
