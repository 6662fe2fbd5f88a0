#pragma once

#include <deque>
#include <vector>

#include "games/game.hpp"
#include "solve/bounds.hpp"
#include "solve/effort.hpp"
#include "solve/game_end.hpp"
#include "solve/key_index.hpp"

namespace lasker {

// The moves between numbered positions.
struct MoveGraph {
    static constexpr u32 drawn = ~u32{0};

    std::deque<u32> move_counts;
    std::deque<u32> successors;  // position by position
    std::vector<u32> ends;       // the positions without a move that are not drawn

    // Each position's length under best play, or `drawn`. It empties the graph.
    std::vector<u32> solve_backwards(WinParity parity);
};

// Every position that can be reached from one. If they all fit, they are solved backwards from the ends of the game.
template <Game G>
class ReachableGraph {
public:
    using Position = typename G::Position;

    ReachableGraph(const G& game, const Position& root) : game_(game), frontier_{root} {
        index_.insert(game.key(root));
    }

    u64 size() const { return index_.size(); }
    bool is_solved() const { return !lengths_.empty(); }

    // Goes on listing until the meter stops. Returns false if the positions cannot fit in so many bytes.
    bool grow(Meter& meter, std::size_t most_bytes) {
        typename G::Moves moves;
        std::vector<std::pair<Position, typename G::Key>> children;
        for (; !frontier_.empty() && !meter.stopped(); frontier_.pop_front()) {
            if (bytes() > most_bytes || index_.size() > index_.most_keys) return false;
            const Position& position = frontier_.front();
            game_.moves(position, moves);
            if (moves.empty() && game_.outcome(position) != Result::draw)
                graph_.ends.push_back(u32(graph_.move_counts.size()));
            graph_.move_counts.push_back(u32(moves.size()));
            children.clear();
            for (const auto& move : moves) {
                const Position child = game_.play(position, move);
                index_.prefetch(children.emplace_back(child, game_.key(child)).second);
            }
            for (const auto& [child, key] : children) {
                meter.count();
                const auto [number, is_new] = index_.insert(key);
                graph_.successors.push_back(number);
                if (is_new) frontier_.push_back(child);
            }
        }
        if (frontier_.empty() && !is_solved()) lengths_ = graph_.solve_backwards(win_parity(game_));
        return true;
    }

    // Nothing unless the graph is solved and holds the position.
    std::optional<Bounds> bounds(const Position& position) const {
        const auto number = is_solved() ? index_.find(game_.key(position)) : std::nullopt;
        if (!number) return std::nullopt;
        const u32 length = lengths_[*number];
        if (length == MoveGraph::drawn) return Bounds::exactly(Result::draw, 0);
        return Bounds::exactly(win_parity(game_).mover_wins_in(int(length)) ? Result::win : Result::loss, int(length));
    }

private:
    // With what solving will take.
    std::size_t bytes() const {
        return index_.bytes() + frontier_.size() * sizeof(Position) * 9 / 8 + size() * 24 +
               graph_.successors.size() * 8;
    }

    const G& game_;
    KeyIndex<typename G::Key> index_;
    std::deque<Position> frontier_;
    MoveGraph graph_;
    std::vector<u32> lengths_;
};

}  // namespace lasker
