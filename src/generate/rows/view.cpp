#include "generate/rows/view.hpp"

#include <algorithm>

namespace lasker::rows {
namespace {

bool goes_on_with_kings(const Geometry& geometry) {
    return geometry.board().settings.goal != draughts::Goal::breakthrough;
}

// The victims have been taken from the shape already.
std::optional<Shape> after_arrival(const Geometry& geometry, Shape shape, Arrival arrival) {
    const Side us = shape.mover;
    shape.mover = opponent(us);
    if (arrival == Arrival::crowned_beside_runner) {
        --shape.others[men_of(us)];
        shape.has_new_king = true;
        if (geometry.board().settings.crowning == draughts::Crowning::in_passing) shape = shape.plain();
    } else if (arrival != Arrival::beside_runner) {
        const Kind capturer = arrival == Arrival::as_king ? kings_of(us) : men_of(us);
        if (owner_of(shape.runner) != us)
            --shape.others[capturer];
        else if (shape.runner != capturer)
            return std::nullopt;
        shape.runner = arrival == Arrival::as_man ? men_of(us) : kings_of(us);
    }
    if (std::ranges::min(shape.others) < 0) return std::nullopt;
    const Counts all = shape.all();
    if (all[0] + all[2] == 0 || all[1] + all[3] == 0 || (all[2] + all[3] > 0 && !goes_on_with_kings(geometry)))
        return std::nullopt;
    return shape;
}

}  // namespace

std::vector<CaptureTarget> capture_targets(const Geometry& geometry, const Shape& shape) {
    std::vector<CaptureTarget> targets;
    const Shape before = shape.plain();
    const Side them = opponent(shape.mover);
    for (int men = 0; men <= before.others[men_of(them)]; ++men)
        for (int kings = 0; kings <= before.others[kings_of(them)]; ++kings)
            for (std::size_t way = 0; way < arrivals; ++way) {
                const auto arrival = Arrival(way);
                const bool takes_runner = arrival >= Arrival::as_man && owner_of(shape.runner) == them;
                if (men + kings == 0 && !takes_runner) continue;
                Shape rest = before;
                rest.others[men_of(them)] -= men;
                rest.others[kings_of(them)] -= kings;
                if (const auto after = after_arrival(geometry, rest, arrival))
                    targets.push_back({capture_number(men, kings, arrival), *after});
            }
    return targets;
}

std::optional<Shape> crowning_target(const Geometry& geometry, const Shape& shape, bool of_runner) {
    const Kind men = men_of(shape.mover);
    if (!goes_on_with_kings(geometry) || (of_runner ? shape.runner != men : shape.others[men] == 0))
        return std::nullopt;
    Shape after{shape.others, of_runner ? kings_of(shape.mover) : shape.runner, opponent(shape.mover), !of_runner};
    after.others[men] -= !of_runner;
    return after;
}

}  // namespace lasker::rows
