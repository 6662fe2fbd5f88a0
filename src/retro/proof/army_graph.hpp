#pragma once

#include <span>
#include <vector>

#include "retro/proof/outlook.hpp"
#include "retro/proof/perimeter.hpp"

namespace lasker::retro {

// One side's game with the other side taken off the board, but for its fixed men: a graph of halves that is built as
// it is walked. Every real game is a path in both sides' graphs. Far fewer halves than positions exist, so each can
// afford a thorough survey.
//
// A node takes over its first parent's fixed men. That is sound for its other parents too, because every edge keeps to
// the mission's rules, so that any way to finish from the node is the end of a way to finish from that parent.
class ArmyGraph {
public:
    using NodeId = u32;
    static constexpr NodeId dead = 0;
    static constexpr NodeId unvisited = ~NodeId{0};

    struct Edge {
        enum class Type : u8 { quiet, capture, loss };  // for a loss, the move's two squares are the man's

        Move move;
        Type type;
        NodeId child;
    };

    struct Node {
        Half half;
        Fingerprint print;
        u32 first_edge;
        u16 edge_count;
        u8 spare;
        bool settled;  // all that follows has been walked, so only useful edges remain and the sets are exact

        Bitboard fixed;    // men that will neither move nor be captured
        Bitboard guarded;  // what those attack beyond any blocking
        // In every way to finish:
        Bitboard crossed = 0;      // some man passes or lands here
        Bitboard king_visits = 0;  // the king moves here
        Bitboard hit = 0;          // a man that lives on comes to attack this beyond any blocking, before the last move
        // Where captures can be, and sets that must each hold one.
        Bitboard graves, strikes;
        std::array<Bitboard, 3> needed_graves;
        std::array<Bitboard, 2> needed_strikes;
    };

    ArmyGraph(const Mission& mission, Side side, std::size_t most_bytes);

    NodeId find(const Half& half) { return find(half, mission_.fixed); }
    const Node& operator[](NodeId node) const { return nodes_[node]; }
    std::span<const Edge> edges(NodeId node) const {
        return {edges_.data() + nodes_[node].first_edge, nodes_[node].edge_count};
    }
    // The edge must be one of the node's.
    NodeId follow(NodeId node, const Edge& edge) { return edge.child != unvisited ? edge.child : visit(node, edge); }
    void prefetch_children(NodeId node) const {
        for (const Edge& edge : edges(node)) {
            if (edge.child == unvisited) continue;
            __builtin_prefetch(&nodes_[edge.child].half);
            __builtin_prefetch(&nodes_[edge.child].hit);
        }
    }
    NodeId after_loss(NodeId node, int square);

    // Walks all that follows the node, if the credit lasts. False if that shows it to be dead.
    bool try_to_settle(NodeId node);
    void add_credit(i64 surveys) { credit_ += surveys; }

    void set_perimeter(const Perimeter* perimeter) { perimeter_ = perimeter; }
    // Then there is room for only a few more nodes, and the graph must be cleared.
    bool is_full() const { return nodes_.size() > most_nodes_ || edges_.size() > most_edges_ || known_ > most_known_; }
    void clear();
    u64 surveys() const { return surveys_; }

private:
    struct Slot {
        u64 key;
        u32 check;
        NodeId node = unvisited;
    };

    NodeId find(const Half& half, Bitboard fixed);
    Slot& slot_of(u64 key, u32 check);
    NodeId visit(NodeId node, const Edge& edge);
    NodeId add_node(const Half& half, Fingerprint print, Bitboard fixed);
    void add_edges(const Half& half);
    void add_pawn_edges(const Half& half, int from);
    bool settle(NodeId node);

    const Mission& mission_;
    Side side_;
    std::size_t most_nodes_, most_edges_, most_known_;
    const Perimeter* perimeter_ = nullptr;
    Surveyor surveyor_;
    Outlook outlook_;
    // Reserved in full, so that references stay valid.
    std::vector<Node> nodes_;
    std::vector<Edge> edges_;
    std::vector<Slot> slots_;
    std::size_t known_ = 0;
    i64 credit_ = 0;
    u64 surveys_ = 0;
};

// Whether what one side must still do is compatible with what the other allows.
inline bool allows(const ArmyGraph::Node& host, const ArmyGraph::Node& guest) {
    if ((flip_ranks(host.fixed) & guest.crossed) | (flip_ranks(host.guarded) & guest.king_visits) |
        (flip_ranks(host.fixed & host.half.army.of(Kind::king)) & guest.hit))
        return false;
    const Bitboard strikes = flip_ranks(host.strikes), graves = flip_ranks(host.graves);
    return (!host.half.captures_left || ((strikes & guest.needed_graves[0]) && (strikes & guest.needed_graves[1]) &&
                                         (strikes & guest.needed_graves[2]))) &&
           (!guest.half.captures_left || ((graves & guest.needed_strikes[0]) && (graves & guest.needed_strikes[1])));
}

}  // namespace lasker::retro
