#pragma once

#include <numeric>
#include <set>

#include "generate/rows/view_store.hpp"

namespace lasker::rows {

inline int pieces_in(const Shape& shape) {
    const Counts all = shape.all();
    return std::accumulate(all.begin(), all.end(), 0);
}

// The rows of the views that some shapes need. Those of three pieces fewer are too small to count.
class ViewSizes {
public:
    ViewSizes(const Geometry& geometry, const Index& index, sliced::Content content, int threads)
        : geometry_(geometry), index_(index), in_rows_(content == sliced::Content::wdl), threads_(threads) {}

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

}  // namespace lasker::rows
