#pragma once

#include <deque>

#include "generate/rows/cell_solver.hpp"
#include "generate/sliced/builder.hpp"

namespace lasker::rows {

constexpr u64 rows_a_batch = 1 << 19;
constexpr Packing run_packing{6};  // a tenth smaller than the usual level, and higher ones gain little
// Rough means over the tables in docs/measurements.md.
constexpr double stored_bytes_a_result = 0.03, stored_bytes_a_depth = 0.2;

inline std::vector<Side> filed_sides(const Geometry& geometry, const Shape& shape) {
    return geometry.is_one_sided(shape.all()) ? std::vector{Side::white} : std::vector{Side::white, Side::black};
}

// The lanes in which the runner is the highest of its kind. The others hold positions that other rows hold too.
inline u64 own_lanes(const Pieces& others, Kind runner) {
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

}  // namespace lasker::rows
