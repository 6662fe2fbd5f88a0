#include "solve/campaign/run.hpp"

#include <cmath>
#include <condition_variable>
#include <set>
#include <unordered_set>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/random.hpp"
#include "jobs/exchange.hpp"
#include "solve/campaign/job.hpp"
#include "solve/campaign/plan.hpp"
#include "solve/compact/part_checker.hpp"

namespace lasker {
namespace {

// So that any part of the proof can be checked within a shard's usual memory.
constexpr u64 most_positions_in_a_part = 1'000'000;
// A thread stays near its last job, where its table is of use, and after so many begins again from the root. So it
// does not sink much work into a move that another reply refutes.
constexpr u64 jobs_in_a_visit = 16;
// Where the guesses are too low, every move that has been tried looks worse than those that have not, and the plan
// stays near the root. So some visits begin with a dive, which keeps to one line until a job has a result. The estimate
// learns from those how deep the proof is. A thread begins one while they are no more than this share of its jobs.
constexpr double share_of_dives = 0.1;
constexpr u64 most_jobs_in_a_dive = 200;
// A new plan takes about as long as searching a few nodes for each position of the graph.
constexpr u64 nodes_a_position_between_plans = 100;
// Another process is taken to have died if this one does so many jobs a thread during one of its own.
constexpr u64 jobs_of_patience = 32;

// It is the same in every process.
Side favoured_side(const GameState& state, const SolverGuides& guides) {
    const auto solver = make_solver(state, guides, {.memory = 16 * mebibyte});
    const Bounds bounds = solver->solve(state, {{}}, {.nodes = 500'000, .result_only = true}).front();
    const Side mover = state.turn();
    const bool is_mover = bounds.result()
                              ? !bounds.loss.is_won()
                              : solver->guess_nodes(state, mover) <= solver->guess_nodes(state, opponent(mover));
    return is_mover ? mover : opponent(mover);
}

class CampaignRun {
public:
    CampaignRun(const CampaignGoal& goal, const CampaignRequest& request, const SolverGuides& guides,
                const JobOptions& job)
        : goal_(goal),
          request_(request),
          guides_(guides),
          job_(job),
          writer_(request.directory, goal, job.shard),
          reader_(request.directory),
          graph_(goal),
          done_(job.stop),
          progress_(job.progress, "positions", 0) {}

    void run() {
        on_each_thread(job_.threads, [&](int thread) {
            try {
                work(thread);
            } catch (...) {
                end();
                throw;
            }
        });
    }

private:
    // A way from the root to a leaf.
    using Path = std::vector<u32>;

    // What a thread keeps from one job to the next.
    struct Worker {
        Random random;
        Path path;  // to its last leaf
        u64 jobs = 0;
        u64 jobs_of_visit = jobs_in_a_visit;
        u64 jobs_of_dives = 0;
        bool dives = false;
    };

    struct Walk {
        const Path& last;
        Random& random;
        bool avoids_others;
        std::unordered_set<u32> met;
        Path path;
    };

    void work(int thread) {
        const std::size_t memory = job_.memory / std::size_t(job_.threads);
        const u64 most_proof_positions = std::min(
            {most_positions_in_a_part, request_.job_nodes / 4 + 1, u64{memory / 4 / bytes_for_a_checked_position + 1}});
        const auto leaf = goal_.open();
        std::unique_ptr<Solver> solver;
        Worker worker{Random(job_.seed + job_.shard.number * most_threads + u64(thread))};
        while (take_leaf(worker, *leaf)) {
            // The table keeps what was costly for ever, so once it has filled many times a new one serves better.
            if (!solver || (worker.jobs_of_visit == 1 && solver->nodes() > 2 * u64{memory})) {
                solver.reset();
                solver = make_solver(*leaf, guides_, {.memory = memory / 4 * 3});
            }
            SolveLimits limits{.nodes = request_.job_nodes, .stop = done_.token()};
            if (request_.seconds) limits.seconds = *request_.seconds - watch_.seconds();
            const auto finished = run_campaign_job(*solver, *leaf, goal_.attacker, limits, most_proof_positions);
            if (!finished) return end();
            writer_.append(finished->record, finished->packed_choices);
            hand_in(worker.path.back(), finished->record.nodes);
        }
    }

    void end() {
        const std::lock_guard lock(mutex_);
        done_.request();
        changed_.notify_all();
    }

    void hand_in(u32 node, u64 nodes) {
        const std::lock_guard lock(mutex_);
        running_.erase(node);
        nodes_ += nodes;
        ++jobs_;
        progress_.advance(nodes, fmt::format("{:.2f}% proven", 100 * plan_->share_proven(CampaignGraph::root)));
        changed_.notify_all();
    }

    bool is_spent() const {
        return done_.requested() || (request_.nodes && nodes_ >= *request_.nodes) ||
               (request_.seconds && watch_.seconds() >= *request_.seconds);
    }

    // Waits for a leaf, and ends the worker's path there. False if the work is over.
    bool take_leaf(Worker& worker, GameState& leaf) {
        std::unique_lock lock(mutex_);
        for (; !is_spent(); changed_.wait(lock)) {
            read_news();
            if (!plan_ || nodes_ - nodes_at_plan_ >= nodes_a_position_between_plans * graph_.size()) make_plan();
            const bool found = choose_leaf(worker);
            if (plan_->verdict(CampaignGraph::root) != CampaignVerdict::open) {
                done_.request();
                break;
            }
            if (!found) continue;
            ++worker.jobs;
            ++worker.jobs_of_visit;
            const u32 node = worker.path.back();
            running_.insert(node);
            leaf.set_position(graph_[node].position);
            if (job_.shard.count > 1) writer_.append({JobOutcome::begun, graph_[node].position});
            return true;
        }
        changed_.notify_all();
        return false;
    }

    bool choose_leaf(Worker& worker) {
        worker.dives = worker.dives && worker.jobs_of_visit < most_jobs_in_a_dive && dive_on(worker);
        if (worker.dives) {
            ++worker.jobs_of_dives;
            return true;
        }
        const bool begins_visit = worker.jobs_of_visit >= jobs_in_a_visit;
        if (begins_visit) worker.path.clear();
        bool found = find_leaf(worker, true);
        if (!found && !is_plan_fresh_) {
            make_plan();
            found = find_leaf(worker, true);
        }
        // To repeat another process's job is better than to wait for one that may have died.
        if (!found && !find_leaf(worker, false)) return false;
        if (begins_visit) {
            worker.jobs_of_visit = 0;
            worker.dives = double(worker.jobs_of_dives) <= share_of_dives * double(worker.jobs);
        }
        return true;
    }

    // Goes on from the last job, if that was split, whatever the plan now thinks of it.
    bool dive_on(Worker& worker) const {
        const CampaignGraph::Node& last = graph_[worker.path.back()];
        if (last.state != CampaignGraph::State::split) return false;
        std::vector<std::pair<double, u32>> order;
        for (const auto& edge : last.edges) {
            const CampaignGraph::Node& child = graph_[edge.node];
            if (child.state == (last.attacks ? CampaignGraph::State::won : CampaignGraph::State::refuted)) return false;
            if (is_free(edge.node, true))
                order.emplace_back(last.attacks ? child.guess : turn_in_a_draw(child.guess, worker.random), edge.node);
        }
        if (order.empty()) return false;
        worker.path.push_back(std::ranges::min(order).second);
        return true;
    }

    // The least of such exponential times is a draw in proportion to the weights.
    static double turn_in_a_draw(double weight, Random& random) {
        return -std::log(1 - random.fraction()) / (1 + weight);
    }

    bool is_free(u32 node, bool avoids_others) const {
        if (graph_[node].state != CampaignGraph::State::leaf || running_.contains(node)) return false;
        const auto begun = begun_.find(node);
        return !avoids_others || begun == begun_.end() || begun->second <= jobs_;
    }

    // This process too learns what it has done only from the disk.
    void read_news() {
        for (const CampaignJob& job : reader_.news()) {
            const u32 node = graph_.add(job);
            if (job.outcome == JobOutcome::begun) {
                begun_[node] = jobs_ + jobs_of_patience * u64(job_.threads);
            } else {
                begun_.erase(node);
                is_plan_fresh_ = false;
            }
        }
    }

    void make_plan() {
        plan_.emplace(graph_);
        nodes_at_plan_ = nodes_;
        is_plan_fresh_ = true;
    }

    bool find_leaf(Worker& worker, bool avoids_others) const {
        Walk walk{worker.path, worker.random, avoids_others};
        if (!descend(CampaignGraph::root, walk)) return false;
        worker.path = std::move(walk.path);
        return true;
    }

    // Keeps to the last path as far as it can. Elsewhere it draws the defender's moves by their costs.
    bool descend(u32 node, Walk& walk) const {
        if (plan_->verdict(node) != CampaignVerdict::open || !walk.met.insert(node).second) return false;
        walk.path.push_back(node);
        if (is_free(node, walk.avoids_others)) return true;
        std::vector<std::pair<double, u32>> order;
        for (const u32 child : plan_->successors(node)) {
            const bool was_taken = walk.path.size() < walk.last.size() && walk.last[walk.path.size()] == child;
            order.emplace_back(was_taken ? -1 : turn_in_a_draw(plan_->cost(child), walk.random), child);
        }
        std::ranges::sort(order);
        for (const auto& [turn, child] : order)
            if (descend(child, walk)) return true;
        walk.path.pop_back();
        return false;
    }

    const CampaignGoal& goal_;
    const CampaignRequest& request_;
    const SolverGuides& guides_;
    const JobOptions& job_;
    CampaignWriter writer_;
    Stopwatch watch_;

    std::mutex mutex_;  // for all that follows
    std::condition_variable changed_;
    CampaignReader reader_;
    CampaignGraph graph_;
    std::optional<CampaignPlan> plan_;
    bool is_plan_fresh_ = false;
    std::set<u32> running_;
    std::map<u32, u64> begun_;  // by any process, and the count of this one's jobs at which that is forgotten
    u64 jobs_ = 0;
    u64 nodes_ = 0;
    u64 nodes_at_plan_ = 0;
    StopSource done_;
    Progress progress_;
};

}  // namespace

void run_campaign(const GameState& state, const CampaignRequest& request, const SolverGuides& guides,
                  const JobOptions& job) {
    CampaignGoal goal{state.info().spec.text(), bare_position(state)};
    if (request.attacker) {
        goal.attacker = *request.attacker;
    } else {
        const auto stored = stored_goal(request.directory);
        goal.attacker = stored ? stored->attacker : favoured_side(state, guides);
    }
    Exchange& exchange = Exchange::current();
    JobOptions own = job;
    if (exchange.ranks() > 1) own.shard = {u64(exchange.rank()) + 1, u64(exchange.ranks())};
    CampaignRun(goal, request, guides, own).run();
    exchange.wait_for_all();
}

void require_campaign_for(const GameState& state, const CampaignRequest& request) {
    const Side attacker = request.attacker.value_or(CampaignReader(request.directory).goal().attacker);
    require_no_other_goal(request.directory, {state.info().spec.text(), bare_position(state), attacker});
}

}  // namespace lasker
