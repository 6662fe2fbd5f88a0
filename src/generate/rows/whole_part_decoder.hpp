#pragma once

#include <atomic>
#include <mutex>

#include "generate/rows/view_store.hpp"

namespace lasker::rows {

constexpr sliced::Code sliced_code(ResultRow::Value value) {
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
        const u64 asked = found == wholes_.end() ? 0 : found->second.asked += codes.size();
        if (asked <= index_.slots(first.part) / probed_share) return reader_.decode(first, codes);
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

}  // namespace lasker::rows
