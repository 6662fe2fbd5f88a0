#include "generate/sliced/builder.hpp"

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "generate/shared_draft.hpp"
#include "generate/sliced/slice_cells.hpp"

namespace lasker::sliced {
namespace {

// Rough means over the tables in docs/measurements.md.
constexpr double slots_a_second = 3.5e6;
constexpr double stored_bytes_a_slot = 0.25;
constexpr double stored_bytes_a_result = 0.08;

void add_in_order(const Catalogue& catalogue, const Layout& ending, std::set<std::string>& met,
                  std::vector<Layout>& order) {
    for (const Slice& slice : ending.slices)
        for (const PartId part : parts_below(catalogue, slice))
            if (const std::string name = catalogue.stored_in(part); met.insert(name).second)
                add_in_order(catalogue, catalogue.layout(name), met, order);
    order.push_back(ending);
}

u64 total_of(const Catalogue& catalogue, const Slice& slice, u64 (*measure)(u64 slots)) {
    u64 total = 0;
    for (const PartId part : slice) total += measure(catalogue.slots(part));
    return total;
}

u64 slots_of(const Catalogue& catalogue, const Slice& slice) {
    return total_of(catalogue, slice, [](u64 slots) { return slots; });
}

// An ending and those that it needs, in groups that lead only to earlier groups.
std::vector<std::vector<Layout>> levels_of(const Catalogue& catalogue, const Layout& ending) {
    std::vector<std::vector<Layout>> levels;
    std::map<std::string, std::size_t> heights;
    for (Layout& each : build_order(catalogue, ending)) {
        std::size_t below = 0;
        for (const Slice& slice : each.slices)
            for (const PartId part : parts_below(catalogue, slice))
                below = std::max(below, heights[catalogue.stored_in(part)]);
        heights[each.stored] = below + 1;
        levels.resize(std::max(levels.size(), below + 1));
        levels[below].push_back(std::move(each));
    }
    return levels;
}

// The first slices, at most one for each rank, as far as they do not lead to each other.
std::span<const Slice> independent_start(const Catalogue& catalogue, std::span<const Slice> slices, int ranks) {
    std::set<PartId> parts;
    std::size_t count = 0;
    for (; count < std::min<std::size_t>(slices.size(), ranks); ++count) {
        if (std::ranges::any_of(parts_below(catalogue, slices[count]),
                                [&](PartId part) { return parts.contains(part); }))
            break;
        parts.insert(slices[count].begin(), slices[count].end());
    }
    return slices.first(count);
}

BuiltTable build_table(const Catalogue& catalogue, const Layout& ending, const Shelf& shelf, const JobOptions& options,
                       const SliceSolving& solve, const NumberingChoice& numbering_of, Exchange& exchange) {
    const auto path = shelf.path(ending.stored);
    const Numbering numbering = numbering_of && !exists(path) ? numbering_of(ending) : Numbering::slots;
    SharedDraft shared(path, shelf.heading(ending.stored, numbering), exchange);
    if (!shared.is_wanted()) return {.name = ending.stored, .bytes = BlockFile(path).bytes()};
    BlockDraft& draft = *shared.draft();

    const Stopwatch watch;
    std::span<const Slice> left = ending.slices;
    const auto blocks_found = numbering == Numbering::rows ? 0 : u64(exchange.from_leader(i64(draft.count())));
    u64 blocks_kept = 0, slots_kept = 0, all_slots = 0;
    for (; !left.empty() && blocks_kept + total_of(catalogue, left[0], &blocks_for) <= blocks_found;
         left = left.subspan(1)) {
        blocks_kept += total_of(catalogue, left[0], &blocks_for);
        slots_kept += slots_of(catalogue, left[0]);
    }
    if (exchange.leads()) draft.keep(blocks_kept);
    for (const Slice& any : ending.slices) all_slots += slots_of(catalogue, any);

    PartFiles files(catalogue, shelf);
    files.add_draft(ending, draft);
    Progress progress(options.progress, "slots of " + ending.stored, all_slots, slots_kept);
    BuiltTable built{.name = ending.stored};
    while (!left.empty()) {
        shared.show_to_all();
        const auto wave = independent_start(catalogue, left, exchange.ranks());
        std::vector<std::vector<PackedBlock>> packed(wave.size());
        for (std::size_t place = 0; place < wave.size(); ++place) {
            if (!exchange.owns(place)) {
                progress.advance(slots_of(catalogue, wave[place]));
                continue;
            }
            SolvedSlice solved = solve(wave[place], files, progress);
            built.solve_seconds += solved.solve_seconds;
            packed[place] = std::move(solved.blocks);
        }
        shared.hand_in(packed);
        left = left.subspan(wave.size());
    }
    built.bytes = shared.finish();
    built.seconds = watch.seconds();
    return built;
}

}  // namespace

void SolvedSlice::pack(u64 slots, int threads, const std::function<std::string(u64 block)>& block_of) {
    const std::size_t first = blocks.size();
    blocks.resize(first + blocks_for(slots));
    parallel_for(blocks.size() - first, threads,
                 [&](std::size_t block, int /*worker*/) { blocks[first + block] = pack_block(block_of(block)); });
}

std::vector<PartId> parts_below(const Catalogue& catalogue, const Slice& slice) {
    std::set<PartId> parts;
    for (const PartId part : slice)
        for (const PartId successor : catalogue.successors(part)) parts.insert(successor);
    for (const PartId part : slice) parts.erase(part);
    return {parts.begin(), parts.end()};
}

double loaded_bytes(const Catalogue& catalogue, const std::vector<PartId>& parts, Content content) {
    return double(slots_of(catalogue, parts)) / (content == Content::wdl ? 4 : 1);
}

std::vector<Layout> build_order(const Catalogue& catalogue, const Layout& ending) {
    std::set<std::string> met{ending.stored};
    std::vector<Layout> order;
    add_in_order(catalogue, ending, met, order);
    return order;
}

PlannedTable plan_table(const Catalogue& catalogue, const Layout& ending, const Shelf& shelf, int threads) {
    PlannedTable plan{.name = ending.stored, .on_disk = exists(shelf.path(ending.stored))};
    for (const Slice& slice : ending.slices) {
        plan.positions += double(slots_of(catalogue, slice));
        plan.memory = std::max(plan.memory, double(total_of(catalogue, slice, &PartCells::bytes_for_slots)) +
                                                loaded_bytes(catalogue, parts_below(catalogue, slice), shelf.content));
    }
    plan.least_memory = plan.memory;
    plan.bytes = plan.positions * (shelf.content == Content::wdl ? stored_bytes_a_result : stored_bytes_a_slot);
    plan.seconds = plan.positions / slots_a_second / threads;
    return plan;
}

void build_tables(const Catalogue& catalogue, const Layout& ending, const Shelf& shelf, const JobOptions& options,
                  const SliceSolving& solve, const std::function<void(const BuiltTable&)>& report,
                  const NumberingChoice& numbering_of) {
    Exchange& exchange = Exchange::current();
    for (const std::vector<Layout>& level : levels_of(catalogue, ending)) {
        if (level.size() == 1 || exchange.ranks() == 1) {
            for (const Layout& each : level)
                report(build_table(catalogue, each, shelf, options, solve, numbering_of, exchange));
            continue;
        }
        using Figures = std::array<double, 3>;
        std::string own;
        for (std::size_t place = exchange.rank(); place < level.size(); place += exchange.ranks()) {
            const BuiltTable built =
                build_table(catalogue, level[place], shelf, options, solve, numbering_of, Exchange::alone());
            own += record_of(Figures{built.solve_seconds, built.seconds, double(built.bytes)});
        }
        const std::vector<std::string> all = exchange.share(own);
        std::vector<std::string_view> unread(all.begin(), all.end());
        for (std::size_t place = 0; place < level.size(); ++place) {
            const auto [solve_seconds, seconds, bytes] = take_from<Figures>(unread[exchange.owner_of(place)]);
            report({level[place].stored, solve_seconds, seconds, u64(bytes)});
        }
    }
}

}  // namespace lasker::sliced
