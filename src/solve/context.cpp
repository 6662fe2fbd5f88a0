#include "solve/context.hpp"

#include "base/parallel.hpp"

namespace lasker {
namespace {

// A smaller attempt is over before more threads have started.
constexpr u64 least_shared_budget = 20'000;

}  // namespace

SolverContext::SolverContext(const GameSpec& game, const JobOptions& job)
    : job_(job),
      table_(job.memory / 2),
      journal_(journal_path(job.work, "solve"), {{"job", "solve"}, {"game", game.text()}},
               [this](const Finding& finding) { resume(finding); }),
      progress_(job.progress, "positions", 0) {
    if (job.work.empty()) return;
    table_.keep_costly([this](u64 key, WinFacts finding) { journal_.append(Keyed<WinFacts>{key, finding}); });
}

void SolverContext::resume(const Finding& finding) {
    if (const auto* const bounds = std::get_if<Keyed<Bounds>>(&finding))
        return recorded_.try_emplace(bounds->key, bounds->value).first->second.narrow(bounds->value);
    const auto& [key, facts] = std::get<Keyed<WinFacts>>(finding);
    table_.store(key, facts);
    if (++resumed_ % 1024 == 0) table_.grow_if_crowded();
}

Bounds SolverContext::recall(u64 position) const {
    const auto found = recorded_.find(position);
    return found == recorded_.end() ? Bounds{} : found->second;
}

void SolverContext::record(u64 position, const Bounds& bounds) {
    if (std::exchange(recorded_[position], bounds) != bounds) journal_.append(Keyed<Bounds>{position, bounds});
}

void SolverContext::begin(const SolveLimits& limits) {
    limits_ = limits;
    watch_ = {};
    nodes_at_begin_ = nodes_;
}

bool SolverContext::must_stop() const {
    return job_.stop.requested() || limits_.stop.requested() ||
           (limits_.nodes && nodes_ - nodes_at_begin_ >= *limits_.nodes) ||
           (limits_.seconds && watch_.seconds() >= *limits_.seconds);
}

std::function<bool(u64)> SolverContext::watcher() {
    return [this](u64 batch) {
        nodes_ += batch;
        progress_.advance(batch, remark_);
        return must_stop();
    };
}

void SolverContext::attempt(u64 budget, const std::function<void(Meter&)>& work) {
    if (must_stop()) return;
    table_.grow_if_crowded();
    Effort effort(budget, watcher());
    on_each_thread(budget < least_shared_budget ? 1 : job_.threads, [&](int /*thread*/) {
        Meter meter(effort);
        try {
            work(meter);
        } catch (...) {
            effort.finish();
            throw;
        }
        effort.finish();
    });
}

void SolverContext::attempt_each(const std::vector<std::pair<u64, std::function<void(Meter&)>>>& attempts) {
    if (attempts.empty() || must_stop()) return;
    const int threads = attempts.front().first < least_shared_budget ? 1 : job_.threads;
    parallel_for(attempts.size(), threads, [&](std::size_t task, int /*worker*/) {
        Effort effort(attempts[task].first, watcher());
        Meter meter(effort);
        attempts[task].second(meter);
    });
}

}  // namespace lasker
