#include "json/tables.hpp"

#include "tables/metric.hpp"

namespace lasker {
namespace {

Json side_statistics_json(const SideStatistics& side, Metric metric) {
    std::map<int, std::array<u64, 2>> depths;
    for (const auto& [depth, count] : side.wins_by_depth) depths[depth][0] = count;
    for (const auto& [depth, count] : side.losses_by_depth) depths[depth][1] = count;
    Json by_depth = Json::array();
    for (const auto& [depth, counts] : depths)
        by_depth.push_back({{"depth", depth},
                            {"wins", side.wins ? Json(counts[0]) : Json()},
                            {"losses", side.losses ? Json(counts[1]) : Json()}});
    return {{"positions", side.positions},
            {"wins", or_null(side.wins)},
            {"draws", or_null(draws_of(side))},
            {"losses", or_null(side.losses)},
            {"cursed_wins", or_null(cursed_wins(side, metric))},
            {"blessed_losses", or_null(blessed_losses(side, metric))},
            {"longest_win", or_null(deepest(side.wins_by_depth))},
            {"longest_loss", or_null(deepest(side.losses_by_depth))},
            {"longest_win_position", text_or_null(side.longest_win)},
            {"longest_loss_position", text_or_null(side.longest_loss)},
            {"win_rate", or_null(win_rate(side))},
            {"quiet_positions", side.quiet_positions},
            {"quiet_win_rate", or_null(quiet_win_rate(side))},
            {"by_depth", by_depth}};
}

}  // namespace

Json statistics_json(const Ending& ending, const EndingStatistics& statistics, Metric metric) {
    return {{"ending", ending.name()},
            {"metric", name_of(metric)},
            {"unit", unit_of(metric)},
            {"positions", statistics.positions},
            {"white_to_move", side_statistics_json(statistics.sides[0], metric)},
            {"black_to_move", side_statistics_json(statistics.sides[1], metric)},
            {"bytes", statistics.bytes}};
}

Json cursed_json(bool cursed, Metric metric) { return rules_of(metric).under_fifty_moves ? Json(cursed) : Json(); }

Json zugzwang_json(const Zugzwang& zugzwang, Metric metric) {
    return {{"position", zugzwang.state.position()},
            {"white_to_move", name_of(zugzwang.values[0].verdict)},
            {"black_to_move", name_of(zugzwang.values[1].verdict)},
            {"white_to_move_depth", or_null(zugzwang.values[0].depth(metric))},
            {"black_to_move_depth", or_null(zugzwang.values[1].depth(metric))},
            {"white_to_move_cursed", cursed_json(zugzwang.values[0].cursed, metric)},
            {"black_to_move_cursed", cursed_json(zugzwang.values[1].cursed, metric)}};
}

}  // namespace lasker
