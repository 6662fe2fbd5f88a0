#include "solve/campaign/job.hpp"

#include "base/os/thread_time.hpp"
#include "base/stopwatch.hpp"
#include "solve/compact/choices.hpp"
#include "solve/compact/part_checker.hpp"

namespace lasker {
namespace {

// Writing and checking a position of a strategy takes about as long as searching so many.
constexpr u64 nodes_for_a_proof_position = 10;

// Leaves the job as it is if the strategy is too large, or cannot be found again. A clash of hashes would end here too.
void take_strategy(Solver& solver, const GameState& leaf, Side attacker, const Bounds& bounds,
                   const SolveLimits& limits, u64 most_positions, FinishedJob& job) {
    std::optional<std::string> choices;
    try {
        choices = solver.winning_choices(leaf, bounds, most_positions, limits);
    } catch (const JobError&) {
        return;
    }
    if (!choices) return;
    const PartCheck check = check_part(leaf, attacker, {job.record.position, *choices, most_positions});
    if (!check.fault.empty()) return;
    job.record.outcome = JobOutcome::won;
    job.record.measure = check.measure;
    job.record.proof_positions = check.positions;
    job.packed_choices = pack_choices(*choices);
}

}  // namespace

std::optional<FinishedJob> run_campaign_job(Solver& solver, GameState& leaf, Side attacker, SolveLimits limits,
                                            u64 most_proof_positions) {
    const Stopwatch watch;
    const double began = os::thread_seconds();
    const u64 nodes_before = solver.nodes();
    FinishedJob job{{JobOutcome::split, bare_position(leaf)}};
    CampaignJob& record = job.record;

    limits.result_only = true;
    const Bounds bounds = solver.solve(leaf, {{}}, limits).front();
    const WinBounds& of_attacker = leaf.turn() == attacker ? bounds.win : bounds.loss;
    if (of_attacker.is_ruled_out()) record.outcome = JobOutcome::refuted;
    if (of_attacker.is_won()) take_strategy(solver, leaf, attacker, bounds, limits, most_proof_positions, job);

    if (record.outcome == JobOutcome::split) {
        if (limits.stop.requested() || (limits.seconds && watch.seconds() >= *limits.seconds)) return std::nullopt;
        for (MoveId move = 0; move < leaf.move_count(); ++move) {
            leaf.play(move);
            record.guesses.push_back(float(solver.guess_nodes(leaf, attacker)));
            leaf.undo();
        }
    }
    record.nodes = 1 + solver.nodes() - nodes_before + nodes_for_a_proof_position * record.proof_positions;
    record.seconds = os::thread_seconds() - began;
    return job;
}

}  // namespace lasker
