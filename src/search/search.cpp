#include "search/search.hpp"

#include <memory>
#include <vector>

#include "base/parallel.hpp"
#include "games/list.hpp"
#include "search/root_search.hpp"

namespace lasker {
namespace {

template <Playable G>
SearchReport parallel_search(const G& game, const History<G>& history, const SearchResources& resources,
                             const SearchRequest& request, const SearchObserver& observer) {
    SearchBudget budget(request);
    resources.table.begin_search(budget.likely_nodes(int(resources.threads.size())));
    std::vector<SearchReport> reports(resources.threads.size());
    on_each_thread(int(reports.size()), [&](int thread) {
        try {
            const auto search = std::make_unique<RootSearch<G>>(game, resources.table, resources.threads[thread],
                                                                resources.tuning, resources.scoring);
            reports[thread] = search->run(history, request, budget, thread, observer);
        } catch (...) {
            budget.finish();
            throw;
        }
    });

    SearchReport& best = reports.front();
    for (const SearchReport& other : reports) {
        if (best.lines.size() != 1 || other.depth == 0) continue;
        const int score = other.lines[0].score;
        const int best_score = best.lines[0].score;
        if (is_win(score) || is_win(best_score) ? score > best_score : other.depth > best.depth) {
            best.lines = other.lines;
            best.depth = other.depth;
        }
    }
    best.nodes = budget.nodes();
    best.seconds = budget.seconds();
    return best;
}

}  // namespace

SearchReport search_position(const GameState& state, const SearchResources& resources, const SearchRequest& request,
                             const SearchObserver& observer) {
    SearchReport report;
    visit(state, [&](const auto& typed) {
        report = parallel_search(typed.rules(), typed.history(), resources, request, observer);
    });
    return report;
}

}  // namespace lasker
