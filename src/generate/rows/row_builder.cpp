#include "generate/rows/row_builder.hpp"

#include <deque>

#include "generate/rows/row_outputs.hpp"
#include "generate/rows/view_sizes.hpp"
#include "generate/rows/whole_part_decoder.hpp"

namespace lasker::rows {
namespace {

using sliced::Content;

constexpr u64 rows_a_task = 1 << 10;
constexpr double program_bytes = 8 * mebibyte;
// Rough means over the tables in docs/measurements.md.
constexpr double result_rows_a_second = 2.5e6, depth_rows_a_second = 8e5;

// The ending as its file has it, with White to move.
Shape filed_shape(const Geometry& geometry, sliced::PartId part) {
    Shape shape = geometry.filing(counts_in(part), Side::white).shape;
    shape.mover = Side::white;
    return shape;
}

struct PlacedCell {
    u64 number;
    u64 white, black;
};

// A batch's cells by how far their men have yet to go. Those of one wave do not lead to each other.
std::vector<std::vector<PlacedCell>> waves_of(const Geometry& geometry, const RowLayout& layout, u64 first, u64 end) {
    std::vector<std::vector<PlacedCell>> waves;
    for (u64 cell = first; cell < end; ++cell) {
        const Pieces men = layout.men_in(cell);
        std::size_t to_go = 0;
        for (const Side side : {Side::white, Side::black})
            for (const int square : each_bit(men[men_of(side)]))
                to_go += std::size_t(geometry.board().layout.ranks_behind(square, opponent(side)));
        if (to_go >= waves.size()) waves.resize(to_go + 1);
        waves[to_go].push_back({cell, men[0], men[1]});
    }
    return waves;
}

template <class Output>
sliced::SolvedSlice solve_rows(const Geometry& geometry, const Index& index, const sliced::Slice& slice,
                               const sliced::PartFiles& files, const JobOptions& options, Progress& progress) {
    using Row = typename Output::Row;
    const Stopwatch watch;
    const Shape shape = filed_shape(geometry, slice.front());
    const Pace pace(RowLayout(geometry, shape), options.threads);
    const auto ending = std::make_unique<const RowEnding<Row>>(
        geometry, shape, ViewStore<Row>(geometry, index, files, options), pace.held);
    const RowLayout& layout = ending->layout;
    Output output(*ending, pace, index);
    std::deque<CellSolver<Row>> solvers;
    for (int worker = 0; worker < pace.workers; ++worker)
        solvers.emplace_back(*ending, options.threads / pace.workers, options.stop);

    const auto solve_cell = [&](const PlacedCell& cell, CellSolver<Row>& solver) {
        const auto quiet = output.open_cell(cell.number);
        if (cell.white & cell.black) return;
        solver.solve(cell.number, {cell.white, cell.black}, quiet);
        output.take_cell(cell.number, solver);
    };
    double slots = 0;
    for (const sliced::PartId part : slice) slots += double(index.slots(part));
    const auto slots_before = [&](u64 cell) { return u64(slots * (double(cell) / double(layout.cells()))); };
    for (u64 first = 0; first < layout.cells(); first += pace.batch) {
        const u64 end = std::min(first + pace.batch, layout.cells());
        const std::size_t each = rows_a_task / layout.cell_rows() + 1;
        for (const std::vector<PlacedCell>& wave : waves_of(geometry, layout, first, end))
            parallel_for((wave.size() + each - 1) / each, pace.workers, [&](std::size_t task, int worker) {
                options.stop.throw_if_requested(build_resumes);
                for (std::size_t place = task * each; place < std::min((task + 1) * each, wave.size()); ++place)
                    solve_cell(wave[place], solvers[std::size_t(worker)]);
            });
        output.take_cells_before(end, options.threads);
        progress.advance(slots_before(end) - slots_before(first));
    }
    solvers.clear();
    const double solve_seconds = watch.seconds();
    sliced::SolvedSlice solved = output.finish(slice, options.threads);
    solved.solve_seconds = solve_seconds;
    return solved;
}

template <class Output>
double solving_bytes(const Geometry& geometry, const RowLayout& layout, const ViewSizes& views, double slots,
                     int threads) {
    using Row = typename Output::Row;
    const Pace pace(layout, threads);
    double bytes = 2 * double(pace.held) * double(layout.cell_rows()) * sizeof(Row) +
                   pace.workers * CellSolver<Row>::bytes_for(layout) + 2 * double(pace.batch) * sizeof(PlacedCell) +
                   Output::bytes_for(layout, pace, double(filed_sides(geometry, layout.shape()).size()), slots);
    for (const Side side : {Side::white, Side::black})
        if (const int kings = layout.shape().others[kings_of(side)]; kings > 0)
            bytes += double(layout.placings(kings_of(side))) * sizeof(u64) +
                     double(sliced::ways[kings - 1][geometry.board().layout.square_count()]) * 64 * sizeof(u32);
    return program_bytes + std::max(views.all * sizeof(Row) + views.reading_bytes, views.kept * sizeof(Row) + bytes);
}

}  // namespace

RowBuilder::RowBuilder(const Index& index, Content content, const JobOptions& options)
    : index_(index), geometry_(index.rules()), content_(content), options_(options) {}

std::optional<PlannedTable> RowBuilder::plan(const sliced::Layout& ending) const {
    const sliced::Slice& slice = ending.slices.front();
    const Shape shape = filed_shape(geometry_, slice.front());
    const RowLayout layout(geometry_, shape);
    PlannedTable plan{.name = ending.stored};
    for (const sliced::PartId part : slice) plan.positions += double(index_.slots(part));
    const double own_rows = 2 * double(layout.cells()) * double(layout.cell_rows());
    if (own_rows == 0 || own_rows > plan.positions) return std::nullopt;

    ViewSizes views(geometry_, index_, content_, options_.threads);
    const int least_pieces = pieces_in(shape) - 2;
    for (const Side side : {Side::white, Side::black}) {
        const Shape own{shape.others, shape.runner, side};
        for (const CaptureTarget& target : capture_targets(geometry_, own)) views.add(target.shape, least_pieces, true);
        for (const bool of_runner : {false, true})
            if (const auto target = crowning_target(geometry_, own, of_runner)) views.add(*target, least_pieces, true);
    }
    if (own_rows + views.all > 2 * plan.positions) return std::nullopt;

    const bool alone = content_ == Content::wdl;
    const auto bytes_with = [&](int threads) {
        return (alone ? solving_bytes<RunOutput> : solving_bytes<SlotOutput>)(geometry_, layout, views, plan.positions,
                                                                              threads);
    };
    plan.memory = plan.least_memory = bytes_with(options_.threads);
    plan.bytes = plan.positions * (alone ? stored_bytes_a_result : stored_bytes_a_depth);
    plan.seconds = (own_rows + views.all) / (alone ? result_rows_a_second : depth_rows_a_second) / options_.threads;
    return plan;
}

std::optional<sliced::SolvedSlice> RowBuilder::solve(const sliced::Slice& slice, const sliced::PartFiles& files,
                                                     Progress& progress) const {
    if (content_ == Content::wdl) return solve_rows<RunOutput>(geometry_, index_, slice, files, options_, progress);
    try {
        return solve_rows<SlotOutput>(geometry_, index_, slice, files, options_, progress);
    } catch (const TooDeep&) {
        return std::nullopt;
    }
}

void prepare_for_survey(sliced::PartFiles& files, const Index& index, const sliced::Layout& ending,
                        const JobOptions& options) {
    const sliced::Slice& slice = ending.slices.front();
    if (!files.rows_of(slice.front())) return;
    const Geometry geometry(index.rules());
    ViewSizes views(geometry, index, Content::wdl, options.threads);
    for (const sliced::PartId part : slice) {
        const Shape shape = WholePartDecoder::shape_of(geometry, part);
        views.add(shape, pieces_in(shape) - 2, true);
    }
    if (views.all * sizeof(ResultRow) + views.reading_bytes < double(options.memory) / 2)
        files.decode_rows_by(std::make_unique<WholePartDecoder>(index, files, slice, options));
}

}  // namespace lasker::rows
