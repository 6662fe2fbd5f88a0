#pragma once

#include <deque>
#include <limits>
#include <ranges>

#include "solve/guide.hpp"
#include "solve/key_index.hpp"
#include "solve/win_prover.hpp"

namespace lasker {

// Proves that a side, the defender, never loses: by a set of positions that its chosen moves and all the attacker's
// moves never leave, and in none of which it has lost. The set is kept small by choosing moves that stay in it. When a
// choice turns out to lose, that is passed back to the last position that has another.
template <Playable G>
class ClosedStrategy {
public:
    using Position = typename G::Position;
    enum class State { open, closed, lost, too_large };

    ClosedStrategy(const G& game, const Position& root, Side defender)
        : game_(game), root_(root), defender_(defender) {}

    // Each call walks again from the root, which sheds the positions that only abandoned choices led to.
    State close(ProofTable& table, const Network* network, Meter& meter, std::size_t most_bytes) {
        Tools tools{{game_, table, meter}, {game_, network, meter}, meter};
        level_ = tools.guide.score(root_, defender_);
        for (Entry& entry : entries_) entry.met = false, entry.last_link = none;
        links_.clear();
        waiting_.clear();
        meet(root_, none, 0);
        for (; !waiting_.empty() && !entries_[0].lost; waiting_.pop_front()) {
            if (meter.stopped()) return State::open;
            if (bytes() > most_bytes || links_.size() > index_.most_keys) return State::too_large;
            const auto& [position, number] = waiting_.front();
            if (!entries_[number].lost && !holds(position, number, tools)) give_up(number);
        }
        return entries_[0].lost ? State::lost : State::closed;
    }

    // Once it is closed, for a position of the set with the defender to move.
    std::size_t move_in(const Position& position) const { return entries_[*index_.find(game_.key(position))].choice; }

private:
    static constexpr u32 none = std::numeric_limits<u32>::max();
    static constexpr int checked_plies = 7;

    struct Entry {
        u32 parent = none;  // with the move from there, it stands for the position
        u32 move_from_parent = 0;
        u32 choice = none;
        u32 last_link = none;
        bool met = false;
        bool lost = false;
        bool defends = false;
    };
    // One of the positions that rely on an entry.
    struct Link {
        u32 number;
        u32 next;
    };
    struct Tools {
        WinProver<G> prover;
        SolverGuide<G> guide;
        Meter& meter;
    };

    std::size_t bytes() const {
        return index_.bytes() + entries_.size() * sizeof(Entry) + links_.size() * sizeof(Link) +
               waiting_.size() * sizeof waiting_.front();
    }

    // Makes the parent rely on the position. Returns false if that is known to be lost.
    bool meet(const Position& position, u32 parent, std::size_t move) {
        const auto [number, is_new] = index_.insert(game_.key(position));
        if (is_new) entries_.push_back({.defends = position.side == defender_});
        Entry& entry = entries_[number];
        if (entry.lost) return false;
        if (!std::exchange(entry.met, true)) {
            entry.parent = parent;
            entry.move_from_parent = u32(move);
            waiting_.emplace_back(position, number);
        }
        if (parent != none) links_.push_back({parent, std::exchange(entry.last_link, u32(links_.size()))});
        return true;
    }

    bool holds(const Position& position, u32 number, Tools& tools) {
        typename G::Moves moves;
        game_.moves(position, moves);
        if (moves.empty()) return !attacker_has_won(game_, position, position.side != defender_);
        const auto follow = [&](std::size_t move) {
            tools.meter.count();
            return meet(game_.play(position, moves[move]), number, move);
        };
        if (position.side != defender_) {
            for (std::size_t move = 0; move < moves.size(); ++move)
                if (!follow(move)) return false;
            return true;
        }
        u32& choice = entries_[number].choice;
        if (choice != none && follow(choice)) return true;
        choice = moves.size() == 1 ? 0 : choose(position, moves, tools);
        return choice != none && follow(choice);
    }

    u32 choose(const Position& position, const typename G::Moves& moves, Tools& tools) {
        MoveList<u64, 64> order;
        for (u32 move = 0; move < moves.size(); ++move) {
            tools.meter.count();
            const auto known = index_.find(game_.key(game_.play(position, moves[move])));
            if (known && entries_[*known].lost) continue;
            if (known && entries_[*known].met) return move;
            order.push_back(move);
        }
        for (u64& move : order) move |= u64(cost_of(position, moves[move], tools)) << 32;
        std::sort(order.begin(), order.end());
        for (const u64 move : order)
            if (!tools.prover.wins({game_.play(position, moves[u32(move)])}, checked_plies)) return u32(move);
        return none;
    }

    // A guess at how much a move would enlarge the set. What cannot be taken back opens a whole new part of the game.
    int cost_of(const Position& position, const typename G::Move& move, Tools& tools) const {
        const Position next = game_.play(position, move);
        typename G::Moves replies;
        game_.moves(next, replies);
        int cost = std::max(level_ - tools.guide.score(next, defender_), 0) / 40;
        if (game_.advance({}, position, move, next).reversible_plies == 0) cost += 8;
        for (const auto& reply : replies) {
            tools.meter.count();
            const Position after = game_.play(next, reply);
            if (!index_.find(game_.key(after))) cost += game_.is_forced(next) || game_.is_forced(after) ? 12 : 1;
        }
        return cost;
    }

    void give_up(u32 first) {
        entries_[first].lost = true;
        for (std::vector<u32> news{first}; !news.empty();) {
            const u32 number = news.back();
            news.pop_back();
            for (u32 link = entries_[number].last_link; link != none; link = links_[link].next) {
                const u32 relying = links_[link].number;
                if (entries_[relying].defends)
                    waiting_.emplace_back(position_of(relying), relying);
                else if (!std::exchange(entries_[relying].lost, true))
                    news.push_back(relying);
            }
        }
    }

    Position position_of(u32 number) const {
        std::vector<u32> way_back;
        for (; entries_[number].parent != none; number = entries_[number].parent)
            way_back.push_back(entries_[number].move_from_parent);
        Position position = root_;
        typename G::Moves moves;
        for (const auto move : std::views::reverse(way_back)) {
            game_.moves(position, moves);
            position = game_.play(position, moves[move]);
        }
        return position;
    }

    const G& game_;
    Position root_;
    Side defender_;
    int level_ = 0;
    KeyIndex<typename G::Key> index_;
    std::deque<Entry> entries_;
    std::deque<Link> links_;
    std::deque<std::pair<Position, u32>> waiting_;
};

}  // namespace lasker
