#include "engine/book_building.hpp"

#include <algorithm>
#include <deque>

#include "games/open.hpp"

namespace lasker {
namespace {

// A small search tells apart networks, tunings and versions, wherever they come from.
std::string search_signature(EngineOptions options, const GameState& root) {
    options.table_bytes = mebibyte;
    const SearchReport report = Engine(options).search(*open_game(root.info().spec), {.depth = 8, .nodes = 200'000});
    return fmt::format("signature {}/{}", report.nodes, report.lines.empty() ? 0 : report.lines.front().score);
}

// No larger than one search can fill, since it is cleared for each.
std::size_t table_bytes_for(const SearchRequest& request, const BookPlan& plan, const JobOptions& job) {
    const double nodes = request.nodes ? double(*request.nodes) : 4e6 * *request.seconds;
    const std::size_t spare = job.memory - std::min(job.memory, plan.positions * book_node_bytes);
    return std::max(mebibyte, std::min(std::size_t(16 * nodes), spare / std::size_t(job.threads)));
}

}  // namespace

BuiltBook build_book_by_search(const GameState& root, const BookPlan& plan, SearchRequest request,
                               EngineOptions options, const JobOptions& job) {
    assert(request.nodes || request.seconds);
    request.stop = job.stop;
    options.threads = 1;
    options.own_book = false;
    options.book.clear();
    const std::string signature = search_signature(options, root);
    options.table_bytes = table_bytes_for(request, plan, job);
    std::deque<Engine> engines;
    for (int worker = 0; worker < job.threads; ++worker) engines.emplace_back(options);
    const auto search = [&](const GameState& position, int worker) {
        engines[worker].forget();  // so that the result does not depend on which worker had which position
        return engines[worker].search(position, request);
    };
    const std::string size =
        request.nodes ? fmt::format("{} nodes", *request.nodes) : fmt::format("{} s", *request.seconds);
    const bool is_default =
        options.evaluation == Evaluation::learned && options.network.empty() && options.tuning.empty();
    return build_book(root, plan, {search, size, signature, is_default}, job);
}

}  // namespace lasker
