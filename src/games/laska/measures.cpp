#include "games/laska/measures.hpp"

#include "games/laska/record_measures.hpp"

namespace lasker::laska {
namespace {

int closing_only_moves(const Laska& game, std::span<const History<Laska>::Entry> entries) {
    int run = 0;
    for (const auto& entry : entries.first(entries.size() - 1))
        run = game.count_moves(entry.position) == 1 ? run + 1 : 0;
    return run;
}

// Stones leave the top runs of the mover's opponent only by capture.
int captures_in_last_move(std::span<const History<Laska>::Entry> entries) {
    if (entries.size() < 2) return 0;
    const auto free_stones = [side = entries.back().position.side](const Position& position) {
        int count = 0;
        for (const int square : each_bit(position.tops[index_of(side)])) count += position.towers[square].own();
        return count;
    };
    return free_stones(entries[entries.size() - 2].position) - free_stones(entries.back().position);
}

}  // namespace

Measures measure(const Laska& game, const History<Laska>& history) {
    const auto entries = history.entries();
    Moment now(game, history.position(), int(entries.size()) - 1, closing_only_moves(game, entries));
    now.captured = captures_in_last_move(entries);
    Measures values;
    for (const Measure& each : record_measures())
        if (each.goal == Measure::Goal::value) values.emplace(each.name, each.value(game, now));
    return values;
}

}  // namespace lasker::laska
