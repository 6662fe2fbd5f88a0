#include "generate/rows/row_builder.hpp"

#include <deque>
#include <numeric>
#include <set>

#include "generate/rows/cell_solver.hpp"

namespace lasker::rows {
namespace {

using sliced::Content;
using Index = sliced::DraughtsIndex<u64>;

constexpr u64 rows_a_batch = 1 << 19;
constexpr u64 rows_a_task = 1 << 10;
constexpr Packing run_packing{6};  // a tenth smaller than the usual level, and higher ones gain little
constexpr double program_bytes = 8 * mebibyte;
// Rough means over the tables in docs/measurements.md.
constexpr double result_rows_a_second = 2.5e6, depth_rows_a_second = 8e5;
constexpr double stored_bytes_a_result = 0.03, stored_bytes_a_depth = 0.2;

// The ending as its file has it, with White to move.
Shape filed_shape(const Geometry& geometry, sliced::PartId part) {
    Shape shape = geometry.filing(counts_in(part), Side::white).shape;
    shape.mover = Side::white;
    return shape;
}

std::vector<Side> filed_sides(const Geometry& geometry, const Shape& shape) {
    return geometry.is_one_sided(shape.all()) ? std::vector{Side::white} : std::vector{Side::white, Side::black};
}

// The lanes in which the runner is the highest of its kind. The others hold positions that other rows hold too.
u64 own_lanes(const Pieces& others, Kind runner) {
    return others[runner] ? lanes_above(highest_bit(others[runner])) : ~u64{0};
}

// Cells are solved in batches, and stay until no man's move can reach them and their last block has been written.
struct Pace {
    Pace(const RowLayout& layout, int threads)
        : workers(int(std::clamp<u64>(layout.cells(), 1, u64(threads)))),
          batch(std::min(std::max(rows_a_batch / layout.cell_rows() * u64(workers), u64(workers)), layout.cells())),
          unwritten(std::min(batch + block_rows / layout.cell_rows() + 1, layout.cells())),
          held(std::min(std::max(batch + layout.reach(), unwritten), layout.cells())) {}

    int workers;
    u64 batch, unwritten, held;
};

// Writes results in rows, as soon as a block's cells are solved.
class RunOutput {
public:
    using Row = ResultRow;

    RunOutput(const RowEnding<Row>& ending, const Pace& pace, const Index& /*index*/)
        : ending_(ending),
          sides_(filed_sides(ending.geometry, ending.layout.shape())),
          held_(pace.unwritten),
          cared_(sides_.size() * held_ * ending.layout.cell_rows() * sizeof(u64)),
          blocks_(sides_.size() * blocks_of(ending.layout)) {}

    static double bytes_for(const RowLayout& layout, const Pace& pace, double sides, double slots) {
        return sides * double(pace.unwritten * layout.cell_rows()) * sizeof(u64) + slots * stored_bytes_a_result;
    }

    std::array<u64*, 2> open_cell(u64 cell) const {
        std::array<u64*, 2> masks{};
        for (const Side side : sides_)
            std::fill_n(masks[index_of(side)] = cared(side, cell), ending_.layout.cell_rows(), 0);
        return masks;
    }
    void take_cell(u64 cell, const CellSolver<Row>& solver) const {
        const Shape& shape = ending_.layout.shape();
        if (shape.others[shape.runner] == 0) return;
        for (const Side side : sides_)
            solver.each_row([&, masks = cared(side, cell)](u64 row, const Pieces& others) {
                masks[row] &= own_lanes(others, shape.runner);
            });
    }
    void take_cells_before(u64 end, int threads) {
        const RowLayout& layout = ending_.layout;
        const u64 ready = end == layout.cells() ? blocks_of(layout) : end * layout.cell_rows() / block_rows;
        parallel_for((ready - written_) * sides_.size(), threads, [&](std::size_t task, int /*worker*/) {
            const Side side = sides_[task % sides_.size()];
            const u64 block = written_ + task / sides_.size();
            blocks_[index_of(side) * blocks_of(layout) + block] = pack(side, block);
        });
        written_ = ready;
    }
    sliced::SolvedSlice finish(const sliced::Slice& /*slice*/, int /*threads*/) { return {std::move(blocks_)}; }

private:
    u64* cared(Side side, u64 cell) const {
        return cared_.as<u64>().data() + (index_of(side) * held_ + cell % held_) * ending_.layout.cell_rows();
    }

    PackedBlock pack(Side side, u64 block) const {
        const u64 cell_rows = ending_.layout.cell_rows();
        const u64 end = std::min((block + 1) * block_rows, ending_.layout.rows());
        RunWriter writer;
        for (u64 row = block * block_rows, cell = row / cell_rows; row < end; ++cell) {
            const Row* const rows = ending_.cell(side, cell);
            const u64* const masks = cared(side, cell);
            for (u64 place = row - cell * cell_rows; place < cell_rows && row < end; ++place, ++row)
                writer.add(rows[place], masks[place]);
        }
        return pack_block(writer.bytes(), run_packing);
    }

    const RowEnding<Row>& ending_;
    std::vector<Side> sides_;
    u64 held_;
    ZeroedMemory cared_;
    std::vector<PackedBlock> blocks_;
    u64 written_ = 0;
};

// Puts depths into their slots.
class SlotOutput {
public:
    using Row = DepthRow;

    SlotOutput(const RowEnding<Row>& ending, const Pace& /*pace*/, const Index& index)
        : ending_(ending), index_(index), sides_(filed_sides(ending.geometry, ending.layout.shape())) {
        for (const Side side : sides_) codes_.emplace_back(index.slots(part_of(side)) + 1);
        for (unsigned value = 0; value < marks_.size(); ++value) marks_[value] = u8(Row::code_of(u8(value)) + 1);
    }

    static double bytes_for(const RowLayout& /*layout*/, const Pace& /*pace*/, double /*sides*/, double slots) {
        return slots * (1 + stored_bytes_a_depth);
    }

    static std::array<u64*, 2> open_cell(u64 /*cell*/) { return {}; }
    void take_cell(u64 cell, const CellSolver<Row>& solver) const {
        const Kind runner = ending_.layout.shape().runner;
        for (const Side side : sides_) {
            const Row* const rows = ending_.cell(side, cell);
            u8* const codes = codes_[index_of(side)].as<u8>().data();
            solver.each_row([&](u64 row, const Pieces& others) {
                const u64 lanes =
                    ending_.geometry.squares_for(runner) & ~occupied_by(others) & own_lanes(others, runner);
                index_.each_slot_with(position_of(others, side), owner_of(runner), is_king(runner), lanes,
                                      [&](int lane, u64 slot) { codes[slot] = marks_[rows[row].at(lane)]; });
            });
        }
    }
    static void take_cells_before(u64 /*end*/, int /*threads*/) {}

    sliced::SolvedSlice finish(const sliced::Slice& slice, int threads) const {
        sliced::SolvedSlice solved;
        for (const sliced::PartId part : slice) {
            const auto marks = codes_[part == part_of(Side::white) ? 0 : 1].as<const u8>().first(index_.slots(part));
            solved.pack(marks.size(), threads, [&](u64 block) {
                const auto rest = marks.subspan(block * sliced::block_slots);
                return block_of(rest.first(std::min<u64>(sliced::block_slots, rest.size())));
            });
        }
        return solved;
    }

private:
    sliced::PartId part_of(Side side) const { return ending_.geometry.part_of(ending_.layout.shape().all(), side); }

    static std::string block_of(std::span<const u8> marks) {
        if (std::memchr(marks.data(), Row::deepest_code + 1, marks.size())) throw TooDeep();
        constexpr char bits = 8;
        std::string bytes(marks.size() + 1, bits);
        char code = 0;
        for (char* out = bytes.data(); const u8 mark : marks) *out++ = code = mark == 0 ? code : char(mark - 1);
        return bytes;
    }

    const RowEnding<Row>& ending_;
    const Index& index_;
    std::vector<Side> sides_;
    std::deque<ZeroedMemory> codes_;  // one more than the code, or 0 in a slot that is unused
    std::array<u8, 256> marks_{};
};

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

int pieces_in(const Shape& shape) {
    const Counts all = shape.all();
    return std::accumulate(all.begin(), all.end(), 0);
}

sliced::Code sliced_code(ResultRow::Value value) {
    return value == ResultRow::draw ? 0 : value == ResultRow::loss ? 1 : 2;
}

// Probes at first. Once a fair share of one of the ending's parts has been asked for, it makes a view of that part.
class WholePartDecoder final : public sliced::RowDecoder {
public:
    WholePartDecoder(const Index& index, const sliced::PartFiles& files, const sliced::Slice& slice, JobOptions options)
        : index_(index), files_(files), geometry_(index.rules()), reader_(index, files), options_(std::move(options)) {
        for (const sliced::PartId part : slice) wholes_.try_emplace(part);
    }

    // The file's runner, in the colours of the part's slots.
    static Shape shape_of(const Geometry& geometry, sliced::PartId part) {
        const auto [shape, is_turned] = geometry.filing(counts_in(part), Index::Material::of(part).side);
        return is_turned ? Shape{with_colours_exchanged(shape.others), shape.runner ^ 1, opponent(shape.mover)} : shape;
    }

    void decode(sliced::Slot first, std::span<sliced::Code> codes) const override {
        constexpr u64 probed_share = 64;
        const auto found = wholes_.find(first.part);
        if (found == wholes_.end() || (found->second.asked += codes.size()) < index_.slots(first.part) / probed_share)
            return reader_.decode(first, codes);
        const View<ResultRow>& view = view_of(first.part, found->second);
        const Kind runner = view.layout.shape().runner;
        Index::Cursor cursor(index_, first.part);
        for (u64 slot = first.number; sliced::Code & code : codes) {
            const Rules::Position* const position = cursor.at(slot++);
            if (!position) continue;
            Pieces pieces = pieces_of(*position);
            const int lane = lowest_bit(pieces[runner]);
            pieces[runner] ^= only<u64>(lane);
            code = sliced_code(view.rows[view.layout.row_of(pieces)].at(lane));
        }
    }

private:
    struct Whole {
        std::atomic<u64> asked = 0;
        std::mutex making;
        SharedView<ResultRow> view;
    };

    const View<ResultRow>& view_of(sliced::PartId part, Whole& whole) const {
        const std::lock_guard lock(whole.making);
        if (!whole.view)
            whole.view = ViewStore<ResultRow>(geometry_, index_, files_, options_).get(shape_of(geometry_, part));
        return *whole.view;
    }

    const Index& index_;
    const sliced::PartFiles& files_;
    Geometry geometry_;
    ResultReader reader_;
    JobOptions options_;
    mutable std::map<sliced::PartId, Whole> wholes_;
};

// The rows of the views that some shapes need. Those of three pieces fewer are too small to count.
class ViewSizes {
public:
    ViewSizes(const Geometry& geometry, const Index& index, Content content, int threads)
        : geometry_(geometry), index_(index), in_rows_(content == Content::wdl), threads_(threads) {}

    void add(const Shape& shape, int least_pieces, bool is_kept) {
        if (pieces_in(shape) < least_pieces) return;
        const auto rows = double(RowLayout(geometry_, shape).rows());
        if (is_kept && kept_shapes_.insert(shape).second) kept += rows;
        if (!shapes_.insert(shape).second) return;
        all += rows;
        if (!in_rows_) {
            reading_bytes = std::max(reading_bytes, double(index_.slots(geometry_.part_of(shape.all(), shape.mover))));
            return;
        }
        const RowLayout filed(geometry_, geometry_.filing(shape.all(), shape.mover).shape);
        const double at_once = threads_ * double(std::max(filed.cell_rows(), rows_a_reading) + 2 * block_rows);
        const auto whole = double(filed.rows() + block_rows);
        reading_bytes =
            std::max(reading_bytes, (is_king(shape.runner) ? std::min(at_once, whole) : whole) * sizeof(ResultRow));
        if (pieces_in(shape) > least_pieces)
            for (const CaptureTarget& target : capture_targets(geometry_, shape))
                add(target.shape, least_pieces, false);
    }

    double all = 0;
    double kept = 0;           // once all are made
    double reading_bytes = 0;  // besides, while one is made

private:
    const Geometry& geometry_;
    const Index& index_;
    bool in_rows_;
    int threads_;
    std::set<Shape> shapes_, kept_shapes_;
};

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
