#include "solve/campaign/graph.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "solve/compact/part_checker.hpp"

namespace lasker {

CampaignGraph::CampaignGraph(const CampaignGoal& goal) : attacker_(goal.attacker), state_(goal.open()) {
    Node& first = nodes_[node_at(*state_)];
    if (state_->move_count() == 0) first.state = is_won_end(*state_) ? State::won : State::refuted;
    nodes_.push_back({.state = State::won});
    nodes_.push_back({.state = State::refuted});
}

// A symmetry may swap the colours, so the key says whether it is the attacker who moves.
std::string CampaignGraph::key_of(const GameState& state) const {
    return folded_key(state) + (state.turn() == attacker_ ? 'a' : 'd');
}

bool CampaignGraph::is_won_end(const GameState& state) const {
    return state.end().value().result == (state.turn() == attacker_ ? Result::win : Result::loss);
}

u32 CampaignGraph::node_at(const GameState& state) {
    const auto [place, is_new] = numbers_.try_emplace(key_of(state), size());
    if (is_new) nodes_.push_back({bare_position(state), state.turn() == attacker_});
    return place->second;
}

// Gives one of the two ends, or nothing if it comes to a choice.
std::optional<u32> CampaignGraph::play_on(GameState& state, MoveId move, std::string& plies) const {
    for (std::set<std::string> forced;; move = 0) {
        state.play(move);
        plies += state.reversible_plies() > 0 ? 'q' : 'r';
        if (state.move_count() == 0) return is_won_end(state) ? won_end : other_end;
        if (state.move_count() > 1) return std::nullopt;
        if (!forced.insert(key_of(state)).second) return other_end;
    }
}

u32 CampaignGraph::follow(GameState& state, MoveId move) const {
    std::string plies;
    const auto end = play_on(state, move, plies);
    return end ? *end : numbers_.at(key_of(state));
}

u32 CampaignGraph::add(const CampaignJob& job) {
    state_->set_position(job.position);
    const u32 number = node_at(*state_);
    Node& node = nodes_[number];
    node.nodes += job.nodes;
    // Two processes may have done the same job. A checked strategy outranks all else.
    if (job.outcome == JobOutcome::won && (node.state != State::won || job.measure.plies < node.measure.plies)) {
        node.state = State::won;
        node.position = job.position;
        node.measure = job.measure;
        node.proof_positions = job.proof_positions;
        node.strategy = job.strategy;
    } else if (job.outcome == JobOutcome::refuted && node.state != State::won) {
        node.state = State::refuted;
    } else if (job.outcome == JobOutcome::split && node.state == State::leaf) {
        if (job.guesses.size() != state_->move_count())
            throw InputError("the campaign's job for {} does not fit that position", excerpt(job.position));
        node.state = State::split;
        node.position = job.position;
        split(number, job.guesses);
    }
    return number;
}

void CampaignGraph::split(u32 node, const std::vector<float>& guesses) {
    std::vector<Edge>& edges = nodes_[node].edges;
    for (MoveId move = 0; move < guesses.size(); ++move) {
        Edge edge{};
        const auto end = play_on(*state_, move, edge.plies);
        edge.node = end ? *end : node_at(*state_);
        edge.is_repeat = std::ranges::find(edges, edge.node, &Edge::node) != edges.end();
        Node& child = nodes_[edge.node];
        child.parents.emplace_back(node, u32(move));
        // A later job has searched more.
        if (!end && (child.guess == 0 || child.state == State::leaf))
            child.guess = guess_of_a_found_win + guesses[move];
        for (std::size_t ply = 0; ply < edge.plies.size(); ++ply) state_->undo();
        edges.push_back(std::move(edge));
    }
}

}  // namespace lasker
