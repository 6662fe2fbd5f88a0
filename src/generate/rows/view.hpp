#pragma once

#include <memory>
#include <optional>

#include "base/memory.hpp"
#include "tables/rows/row_layout.hpp"

namespace lasker::rows {

// A solved part of an ending in memory, with every position, and with the runner that some move's rows need.
template <class Row>
struct View {
    View(const Geometry& geometry, const Shape& shape)
        : layout(geometry, shape), memory((layout.rows() + 1) * sizeof(Row)), rows(memory.as<Row>().data()) {}

    RowLayout layout;
    ZeroedMemory memory;
    Row* rows;
};
template <class Row>
using SharedView = std::shared_ptr<const View<Row>>;

// How a capture ends. In the first two the runner stands by, and stays the runner. In the others it captures or is
// captured, and the capturer runs in the rows that this leads to.
enum class Arrival : u8 { beside_runner, crowned_beside_runner, as_man, as_king, crowned };
constexpr std::size_t arrivals = 5;

// The victims are counted without the runner.
constexpr std::size_t capture_number(int men, int kings, Arrival arrival) {
    return std::size_t(men * sliced::most_chosen + kings) * arrivals + std::size_t(arrival);
}

struct CaptureTarget {
    std::size_t number;
    Shape shape;
};
// Where the captures from a shape lead, unless they end the game.
std::vector<CaptureTarget> capture_targets(const Geometry& geometry, const Shape& shape);
// Where a step to the far rank leads: that of the runner, or of another man. Nothing if it ends the game, or if there
// is no such man.
std::optional<Shape> crowning_target(const Geometry& geometry, const Shape& shape, bool of_runner);

// By capture_number(); null where the game ends.
template <class Row>
using CaptureViews = std::array<SharedView<Row>, capture_number(sliced::most_chosen, 0, {})>;

}  // namespace lasker::rows
