#pragma once

#include <cmath>
#include <deque>
#include <optional>
#include <vector>

#include "games/abilities.hpp"
#include "solve/game_end.hpp"
#include "solve/guide.hpp"
#include "solve/proof_table.hpp"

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
        return root.length ? std::optional(*root.length + root.forced_plies) : std::nullopt;
    }

    // How far the attacker seems from a proof, by what the table holds or else by the evaluation; 0 once it has one.
    float proof_number(const Position& position, Side attacker) {
        attacker_ = attacker;
        Node node{position};
        introduce(node, most_solved_plies, 1);
        return node.proof;
    }

private:
    static constexpr float barred = 1e30F;
    static constexpr float costliest = 1e25F;
    // Transpositions make a plain sum count the same work many times, so all but the largest cost count only in part.
    static constexpr float share_of_the_rest = 0.5F;
    // How far the best move may fall behind the second before the search turns to that.
    static constexpr float slack = 1.25F;
    static constexpr float busy_penalty = 1.5F;
    static constexpr int repetition_horizon = 32;

    struct Node {
        Position position;  // the first with a choice of moves
        int forced_plies = 0;
        u64 key = 0;
        std::optional<int> length;
        float proof = barred;
        float disproof = 0;

        bool is_open() const { return !length && proof < barred; }
        void win(int plies) { length = plies, proof = 0, disproof = barred; }
        void bar() { proof = barred, disproof = 0; }
    };

    // Plays the only moves, and gives the node its costs. `replies` is how many the defender last had.
    void introduce(Node& node, int plies, std::size_t replies) {
        for (;; ++node.forced_plies) {
            meter_.count();
            game_.moves(node.position, moves_);
            if (moves_.size() != 1 || node.forced_plies == plies) break;
            node.position = game_.play(node.position, moves_[0]);
        }
        const bool attacks = node.position.side == attacker_;
        if (moves_.empty() && attacker_has_won(game_, node.position, attacks)) node.win(0);
        if (moves_.empty() || node.forced_plies == plies) return;

        node.key = proof_key(game_, node.position, attacks);
        if (recall(node, plies - node.forced_plies)) return;
        if (!attacks)
            replies = moves_.size();
        else if constexpr (CountsSteps<G>)
            replies = std::size_t(game_.count_steps(node.position, opponent(attacker_)));
        // The figures were tuned on late positions of Laska games.
        const auto score = float(guide_.score(node.position, attacker_));
        node.proof = 1 + float(1 + replies) * std::exp((4000 - score) / 700);
        node.disproof = 1 + std::exp(score / 300);
        remember(node, 0);
    }

    // Returns whether there was anything to know.
    bool recall(Node& node, int plies) const {
        const WinFacts known = table_.find(node.key);
        const auto recent = std::span(path_).last(std::min<std::size_t>(path_.size(), repetition_horizon));
        if (int(known.wins_within) <= plies) {
            node.win(int(known.wins_within));
        } else if (int(known.needs) > plies || std::ranges::find(recent, node.key) != recent.end()) {
            node.bar();
        } else {
            if (known.proof_cost == 0) return false;
            node.proof = WinFacts::unpacked(known.proof_cost);
            node.disproof = WinFacts::unpacked(known.disproof_cost);
        }
        return true;
    }

    void remember(const Node& node, u64 nodes) {
        WinFacts finding{.work = u64(std::bit_width(nodes))};
        if (node.length) {
            finding.wins_within = u64(*node.length);
        } else {
            if (!node.is_open()) return;
            finding.proof_cost = WinFacts::packed(node.proof);
            finding.disproof_cost = WinFacts::packed(node.disproof);
        }
        table_.store(node.key, finding);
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
        while (!is_decided(node, children)) {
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
        remember(node, meter_.nodes() - nodes_before);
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

    bool is_decided(Node& node, const std::vector<Node>& children) const {
        const bool attacks = node.position.side == attacker_;
        bool all_closed = true;
        int longest = 0;
        for (const Node& child : children) {
            all_closed = all_closed && !child.is_open();
            if (child.is_open()) continue;
            if (child.length) longest = std::max(longest, *child.length + child.forced_plies + 1);
            if (child.length.has_value() != attacks) continue;
            attacks ? node.win(longest) : node.bar();
            return true;
        }
        if (all_closed) attacks ? node.bar() : node.win(longest);
        return all_closed;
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
