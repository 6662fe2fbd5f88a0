#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "count/perft.hpp"
#include "engine/networks.hpp"
#include "front/python/long_call.hpp"
#include "json/counts.hpp"
#include "json/solution.hpp"
#include "library/answers.hpp"

namespace lasker::python {
namespace {

// A job takes a copy of the game, since another thread may play on while the GIL is released.

u64 count_leaves(const GameState& game, int plies, const LongCall& call) {
    const PerftRequest request{.depth = lib::within("plies", plies, 0, most_perft_depth)};
    const auto state = game.clone();
    u64 leaves = 0;
    call.run([&](const JobOptions& job) { leaves = perft(*state, request, job).leaves; });
    return leaves;
}

std::string census(const GameState& game, int plies, bool no_promotion, const LongCall& call) {
    const CensusRequest request{lib::within("plies", plies, 0, most_census_plies), no_promotion};
    const auto state = game.clone();
    return call.json_of(
        [&](const JobOptions& job) { return census_json({take_census(*state, request, job)}, *state); });
}

std::string solve(const GameState& game, std::optional<double> seconds, std::optional<i64> nodes,
                  std::optional<int> plies, bool result_only, bool all_moves, const std::string& proof,
                  const LongCall& call) {
    SolveRequest request{.limits = {.result_only = result_only}, .all_moves = all_moves, .proof = proof};
    if (seconds) request.limits.seconds = lib::within("seconds", *seconds, 0.0, 1e9);
    if (nodes) request.limits.nodes = u64(lib::within<i64>("nodes", *nodes, 1, INT64_MAX));
    if (plies) request.limits.plies = lib::within("plies", *plies, 1, most_solved_plies);
    const auto state = game.clone();
    return call.json_of([&](const JobOptions& job) {
        const Stopwatch watch;
        const SolverGuides guides = plies ? SolverGuides{} : solver_guides(*state, {});
        const Solution solution = solve_position(*state, request, guides, job);
        return solution_json(*state, request, solution, watch.seconds());
    });
}

class Searcher {
public:
    Searcher(int threads, i64 megabytes, const std::string& tables, const std::string& syzygy)
        : engine_({.threads = lib::within("threads", threads, 1, most_threads),
                   .table_bytes = lib::bytes_in(megabytes),
                   .tables = tables,
                   .syzygy = syzygy}) {}

    py::tuple search(const GameState& game, double seconds, std::optional<int> depth, std::optional<i64> nodes,
                     const LongCall& call) {
        SearchRequest request = lib::search_request({seconds, depth});
        if (nodes) request.nodes = u64(lib::within<i64>("nodes", *nodes, 1, INT64_MAX));
        const auto state = game.clone();
        lib::Analysis found;
        call.run([&](const JobOptions& job) {
            const std::unique_lock lock(in_use_, std::try_to_lock);
            if (!lock) throw JobError("this Searcher is searching already; give each thread its own");
            request.stop = job.stop;
            Progress progress(job.progress, "plies of depth", u64(depth.value_or(0)));
            int reached = 0;
            found = lib::analysis_of(*state, engine_.search(*state, request, [&](const SearchReport& report) {
                if (report.depth > reached) progress.advance(u64(report.depth - reached));
                reached = std::max(reached, report.depth);
            }));
        });
        return py::make_tuple(found.line, found.score, found.win_plies, found.loss_plies, found.depth, found.nodes);
    }

private:
    Engine engine_;
    std::mutex in_use_;
};

}  // namespace

void bind_analysis(py::module_& module) {
    module.def("perft", count_leaves);
    module.def("census", census);
    module.def("solve", solve);
    py::class_<Searcher>(module, "Searcher")
        .def(py::init<int, i64, const std::string&, const std::string&>())
        .def("search", &Searcher::search);
}

}  // namespace lasker::python
