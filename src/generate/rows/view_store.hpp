#pragma once

#include <map>

#include "base/parallel.hpp"
#include "generate/ending.hpp"
#include "generate/rows/depth_row.hpp"
#include "generate/rows/row_captures.hpp"
#include "tables/rows/result_reader.hpp"

namespace lasker::rows {

using Index = sliced::DraughtsIndex<u64>;

// A worker unpacks about so many rows of a file at a time, or a cell if that is more.
constexpr u64 rows_a_reading = 16 * block_rows;

// Makes views from the files of a shelf, and keeps them. What a file in rows leaves out is found by playing the
// captures into the views below.
template <class Row>
class ViewStore {
public:
    ViewStore(const Geometry& geometry, const Index& index, const sliced::PartFiles& files, const JobOptions& options)
        : geometry_(geometry), index_(index), files_(files), options_(options) {}

    SharedView<Row> get(const Shape& shape) {
        SharedView<Row>& kept = views_[shape];
        if (kept) return kept;
        auto view = std::make_shared<View<Row>>(geometry_, shape);
        const sliced::PartId part = geometry_.part_of(shape.all(), shape.mover);
        if (view->layout.rows() == 0 || index_.slots(part) == 0) return kept = view;
        if constexpr (std::is_same_v<Row, ResultRow>)
            if (const Blocks* const blocks = files_.rows_of(part)) {
                read_rows(*blocks, *view);
                return kept = view;
            }
        read_slots(part, *view);
        return kept = view;
    }

    CaptureViews<Row> after_captures(const Shape& shape) {
        CaptureViews<Row> views;
        for (const CaptureTarget& target : capture_targets(geometry_, shape)) views[target.number] = get(target.shape);
        return views;
    }

private:
    // The rows of a view that have one placement of the men.
    class CellFiller {
    public:
        CellFiller(const Geometry& geometry, View<Row>& view)
            : view_(view),
              squares_(geometry.squares_for(view.layout.shape().runner)),
              outer_(view.layout.sets_of(view.layout.outer_kings())),
              inner_(view.layout.sets_of(view.layout.inner_kings())) {}

        // Calls make(others, lanes) for each row that is used.
        template <class Make>
        void fill(const Pieces& men, const Make& make) const {
            const RowLayout& layout = view_.layout;
            if (men[0] & men[1]) return;
            if (!layout.shape().has_new_king) return fill_kings(men, 0, view_.rows + layout.row_of(men), make);
            for (const int square : each_bit(layout.new_king_squares() & ~occupied_by(men)))
                fill_kings(men, only<u64>(square), view_.rows + layout.row_of(men, square), make);
        }

    private:
        template <class Make>
        void fill_kings(const Pieces& men, u64 new_king, Row* rows, const Make& make) const {
            const RowLayout& layout = view_.layout;
            const u64 taken = occupied_by(men) | new_king;
            for (std::size_t high = 0; high < outer_.size(); ++high) {
                if (outer_[high] & taken) continue;
                for (std::size_t low = 0; low < inner_.size(); ++low) {
                    if (inner_[low] & (taken | outer_[high])) continue;
                    Pieces others = men;
                    others[layout.outer_kings()] = outer_[high];
                    others[layout.inner_kings()] = inner_[low];
                    others[kings_of(opponent(layout.shape().mover))] |= new_king;
                    rows[high * inner_.size() + low] = make(others, squares_ & ~occupied_by(others));
                }
            }
        }

        View<Row>& view_;
        u64 squares_;
        std::vector<u64> outer_, inner_;
    };

    // Calls work(first, end) for stretches of cells.
    void in_stretches(const RowLayout& layout, const std::function<void(u64, u64)>& work) const {
        const u64 each = std::max<u64>(rows_a_reading / layout.cell_rows(), 1);
        parallel_for((layout.cells() + each - 1) / each, options_.threads, [&](std::size_t task, int /*worker*/) {
            options_.stop.throw_if_requested(build_resumes);
            work(task * each, std::min((task + 1) * each, layout.cells()));
        });
    }

    void read_slots(sliced::PartId part, View<Row>& view) const {
        const Shape& shape = view.layout.shape();
        const auto codes = files_.load(part, options_.threads);
        // Every view follows a conversion, where a depth to conversion begins anew.
        const bool restarts = files_.shelf().content == sliced::Content::dtc;
        std::array<typename Row::Value, DepthRow::deepest_code + 1> values{};
        for (unsigned code = 0; code < values.size(); ++code)
            values[code] = !restarts || code == 0 ? Row::from_code(code) : code % 2 == 0 ? Row::top : Row::loss;
        const CellFiller filler(geometry_, view);
        in_stretches(view.layout, [&](u64 first, u64 end) {
            for (u64 cell = first; cell < end; ++cell)
                filler.fill(view.layout.men_in(cell), [&](const Pieces& others, u64 lanes) {
                    Row row = Row::all(Row::top);
                    const auto read = [&](int lane, u64 slot) {
                        const sliced::Code code = (*codes)[slot];
                        if (code >= DepthRow::deepest_code) throw TooDeep();
                        row.take(lane, values[code]);
                    };
                    index_.each_slot_with(position_of(others, shape.mover), owner_of(shape.runner),
                                          is_king(shape.runner), lanes, read);
                    return row;
                });
        });
    }

    // Some rows of a file, unpacked.
    class Unpacked {
    public:
        Unpacked(const Blocks& blocks, const RowLayout& layout, u64 first_row, u64 end_row)
            : first_(first_row / block_rows * block_rows),
              count_((end_row - first_ + block_rows - 1) / block_rows),
              rows_(std::make_unique_for_overwrite<ResultRow[]>(count_ * block_rows)) {
            for (u64 block = 0; block < count_; ++block)
                unpack_runs(blocks.read(first_block_of(layout) + first_ / block_rows + block),
                            {rows_.get() + block * block_rows, block_rows});
        }
        const ResultRow& operator[](u64 row) const { return rows_[row - first_]; }

    private:
        u64 first_, count_;
        std::unique_ptr<ResultRow[]> rows_;
    };

    // The runner of a view need not be that of the file, so the lanes are fetched one by one.
    ResultRow gather(const Unpacked& stored, const RowLayout& filed, bool is_turned, Pieces others, Kind runner,
                     u64 lanes) const {
        if (is_turned) others = geometry_.turned(others), runner ^= 1;
        const Kind filed_runner = filed.shape().runner;
        const u64 fellows = std::exchange(others[runner], 0);
        ResultRow row = ResultRow::all(ResultRow::top);
        const auto with_runner = [&](int lane) {
            return fellows | only<u64>(is_turned ? geometry_.turned(lane) : lane);
        };
        if (runner == filed_runner) {
            const u64 first = filed.row_of(others);
            if (!is_turned) {
                const u64 same = fellows ? lanes & lanes_above(highest_bit(fellows)) : lanes;
                row.lower(stored[first + filed.term(runner, fellows)], same);
                lanes ^= same;
            }
            for (const int lane : each_bit(lanes)) {
                const u64 set = with_runner(lane);
                const int highest = highest_bit(set);
                row.take(lane, stored[first + filed.term(runner, set ^ only<u64>(highest))], highest);
            }
            return row;
        }
        const int highest = highest_bit(others[filed_runner]);
        others[filed_runner] ^= only<u64>(highest);
        const u64 first = filed.row_of(others);
        for (const int lane : each_bit(lanes))
            row.take(lane, stored[first + filed.term(runner, with_runner(lane))], highest);
        return row;
    }

    void read_rows(const Blocks& blocks, View<Row>& view) {
        const Shape& shape = view.layout.shape();
        const CaptureViews<Row> below = after_captures(shape);
        const Geometry::Filing filing = geometry_.filing(shape.all(), shape.mover);
        const RowLayout filed(geometry_, filing.shape);
        const CellFiller filler(geometry_, view);
        // With a king for runner the cells are the file's, and can be read a few at a time.
        const bool same_cells = is_king(shape.runner);
        std::optional<Unpacked> whole;
        if (!same_cells) whole.emplace(blocks, filed, 0, filed.rows());
        in_stretches(same_cells ? filed : view.layout, [&](u64 first, u64 end) {
            std::optional<Unpacked> some;
            if (same_cells) some.emplace(blocks, filed, first * filed.cell_rows(), end * filed.cell_rows());
            const Unpacked& stored = same_cells ? *some : *whole;
            RowCaptures<Row> captures(geometry_, shape, below);
            for (u64 cell = first; cell < end; ++cell) {
                const Pieces men = (same_cells ? filed : view.layout).men_in(cell);
                filler.fill(
                    same_cells && filing.is_turned ? geometry_.turned(men) : men, [&](const Pieces& others, u64 lanes) {
                        const u64 forced = captures.play(others, lanes);
                        Row row = forced == lanes
                                      ? Row::all(Row::top)
                                      : gather(stored, filed, filing.is_turned, others, shape.runner, lanes ^ forced);
                        row.lower(captures.worst().backed(), forced);
                        return row;
                    });
            }
        });
    }

    const Geometry& geometry_;
    const Index& index_;
    const sliced::PartFiles& files_;
    const JobOptions& options_;
    std::map<Shape, SharedView<Row>> views_;
};

}  // namespace lasker::rows
