#include "solve/campaign/estimate.hpp"

#include <algorithm>
#include <cmath>

namespace lasker {
namespace {

// These were fitted to campaigns that were then proven, and to those that met a limit first: the guess that is neither
// too high nor too low, the factors that hold the error of the efforts' sum four times in five, and the growth that
// such campaigns show by chance. The sum is more often far too high than far too low, since the attacker may find a
// short cut.
constexpr double fair_guess = 1e5;
constexpr double spread_below = 7;
constexpr double spread_above = 3;
constexpr double harmless_growth = 3;
// The attacker is taken to give a line up that looks so many times dearer than another of its moves, and than a cheap
// guess. No campaign that could be proven is large enough to fit this, so the interval allows for a factor either way.
constexpr double usual_patience = 100;
constexpr double doubt_of_patience = 10;
constexpr double cheap_guess = 1e6;
// Until dives have shown the growth of a huge proof, its efforts would make it look small.
constexpr double greatest_discount = 300;
constexpr double greatest_growth = 1e100;

// What a leaf is expected to take. Guesses exaggerate either way: a low one was chosen for being low, and a high one
// may yet be avoided. A win that the solver has found still needs its proof, which costs what the others did.
class LeafEffort {
public:
    explicit LeafEffort(const CampaignGraph& graph) {
        double all_nodes = 0, all_jobs = 0, nodes = 0, jobs = 0;
        for (u32 node = 0; node < graph.size(); ++node) {
            if (graph[node].nodes == 0) continue;
            all_nodes += double(graph[node].nodes), ++all_jobs;
            if (graph[node].guess == CampaignGraph::guess_of_a_found_win) nodes += double(graph[node].nodes), ++jobs;
        }
        const double at_first = all_nodes / all_jobs / 2;
        of_a_found_win_ = (nodes + at_first) / (jobs + 1);
    }

    double operator()(double guess) const {
        return guess == CampaignGraph::guess_of_a_found_win ? of_a_found_win_ : std::sqrt(guess * fair_guess);
    }

private:
    double of_a_found_win_;
};

// A node by the shortest way from the root.
struct Approach {
    int depth = -1;  // in choices; -1 if its parent's job has not been read yet
    double dearest = std::numeric_limits<double>::infinity();  // the guess past which the attacker would turn back
    bool is_given_up = false;
};

double cheapest_other_move(const CampaignGraph& graph, u32 node, u32 chosen) {
    double cheapest = std::numeric_limits<double>::infinity();
    for (const auto& edge : graph[node].edges)
        if (edge.node != chosen && graph[edge.node].state != CampaignGraph::State::refuted)
            cheapest = std::min(cheapest, graph[edge.node].guess);
    return cheapest;
}

std::vector<Approach> approaches_in(const CampaignGraph& graph, double patience) {
    std::vector<Approach> approaches(graph.size());
    approaches[CampaignGraph::root].depth = 0;
    std::vector<u32> met{CampaignGraph::root};
    for (std::size_t next = 0; next < met.size(); ++next) {
        const u32 node = met[next];
        for (const auto& edge : graph[node].edges) {
            Approach& approach = approaches[edge.node];
            if (approach.depth >= 0) continue;
            approach = approaches[node];
            ++approach.depth;
            if (graph[node].attacks) {
                const double other = std::max(cheapest_other_move(graph, node, edge.node), cheap_guess);
                approach.dearest = std::min(approach.dearest, patience * other);
            }
            approach.is_given_up = approach.is_given_up || graph[edge.node].guess > approach.dearest;
            met.push_back(edge.node);
        }
    }
    return approaches;
}

// The efforts that a split puts in the place of a node's own. A position that was met before adds nothing.
double efforts_after(const CampaignGraph& graph, u32 node, const LeafEffort& effort, double dearest) {
    std::optional<double> cheapest;
    double sum = 0;
    for (const auto& edge : graph[node].edges) {
        const CampaignGraph::Node& child = graph[edge.node];
        if (edge.is_repeat || child.state == CampaignGraph::State::refuted) continue;
        const double added = child.parents.front().first == node ? effort(std::min(child.guess, dearest)) : 0;
        if (!graph[node].attacks) {
            sum += added;
        } else if (!cheapest || child.guess < *cheapest) {
            cheapest = child.guess;
            sum = added;
        }
    }
    return sum;
}

// By depth, how many times its effort a leaf costs in the end. This is Knuth's estimate of a tree, with the jobs of
// each depth pooled: they turned their efforts into work done and into new efforts, which grow by the next depth's
// factor. Lines that the attacker would give up are left out, or one blunder in a dive would outweigh all the rest.
std::vector<double> growth_by_depth(const CampaignGraph& graph, const std::vector<Approach>& approaches,
                                    const LeafEffort& effort) {
    struct Level {
        double expected = 0;
        double spent = 0;
        double passed_on = 0;
    };
    std::vector<Level> levels(std::size_t(std::ranges::max(approaches, {}, &Approach::depth).depth) + 1);
    for (u32 node = 0; node < graph.size(); ++node) {
        const auto& [depth, dearest, is_given_up] = approaches[node];
        if (depth <= 0 || is_given_up || graph[node].nodes == 0 || graph[node].state == CampaignGraph::State::refuted)
            continue;
        Level& level = levels[depth];
        level.expected += effort(graph[node].guess);
        level.spent += double(graph[node].nodes);
        if (graph[node].state == CampaignGraph::State::split)
            level.passed_on += efforts_after(graph, node, effort, dearest);
    }
    std::vector<double> growth(levels.size() + 1, 1);
    for (std::size_t depth = levels.size(); depth-- > 0;) {
        const auto& [expected, spent, passed_on] = levels[depth];
        const double deeper = growth[depth + 1];
        growth[depth] = expected > 0 ? std::min((spent + passed_on * deeper) / expected, greatest_growth) : deeper;
    }
    return growth;
}

}  // namespace

std::vector<u32> open_leaves(const CampaignGraph& graph, const CampaignPlan& plan) {
    std::vector<bool> is_met(graph.size());
    std::vector<u32> leaves;
    for (std::vector<u32> waiting{CampaignGraph::root}; !waiting.empty();) {
        const u32 node = waiting.back();
        waiting.pop_back();
        if (is_met[node] || plan.verdict(node) != CampaignVerdict::open) continue;
        is_met[node] = true;
        if (graph[node].state == CampaignGraph::State::leaf) leaves.push_back(node);
        std::ranges::copy(plan.successors(node), std::back_inserter(waiting));
    }
    return leaves;
}

// The efforts are good only near the end of a game. Far from it they are too low by many powers of ten, which shows as
// growth, but growth is too noisy to better them where they are good. So it counts only beyond what is harmless, and
// the more it counts the wider the interval is.
RestEstimate estimate_rest(const CampaignGraph& graph, const CampaignPlan& plan) {
    const LeafEffort effort(graph);
    const std::vector<u32> leaves = open_leaves(graph, plan);
    double guessed = 0;
    double expected = 0;
    for (const u32 leaf : leaves) {
        guessed += graph[leaf].guess;
        expected += effort(graph[leaf].guess);
    }
    const auto excess_with = [&](double patience) {
        const std::vector<Approach> approaches = approaches_in(graph, patience);
        const std::vector<double> growth = growth_by_depth(graph, approaches, effort);
        double grown = 0;
        for (const u32 leaf : leaves) grown += effort(graph[leaf].guess) * growth[approaches[leaf].depth];
        return std::max(grown / expected / harmless_growth, 1.0);
    };
    const double excess = std::max(excess_with(usual_patience), guessed / greatest_discount / expected);
    const double least_excess = std::min(std::sqrt(excess), excess_with(usual_patience / doubt_of_patience));
    const double most_excess = std::max(excess * std::sqrt(excess), excess_with(usual_patience * doubt_of_patience));
    RestEstimate rest{expected * excess, expected * least_excess / spread_below};
    for (u32 node = 0; node < graph.size() && !rest.most; ++node)
        if (graph[node].nodes > 0 && graph[node].state != CampaignGraph::State::split)
            rest.most = expected * most_excess * spread_above;
    return rest;
}

}  // namespace lasker
