// make_games GAME COUNT: writes that many different games, for bench/explorer. Their moves are random, but among few at
// first, so that they share openings as real ones do. A few players have many games, and most have few.
#include <fmt/core.h>

#include <algorithm>

#include "base/random.hpp"
#include "game_files/writer.hpp"
#include "games/open.hpp"

namespace lasker {
namespace {

std::string random_player(Random& random) {
    const u64 player = random.below(1 + random.below(1 + random.below(30'000)));
    return fmt::format("Spéler{}, {}.", player, char('A' + player % 26));
}

std::string random_game(const GameState& start, Random& random) {
    auto state = start.clone();
    for (u64 plies = 70 + random.below(61); state->played().size() < plies && !state->end();) {
        const u64 among = std::min<u64>(state->move_count(), 3 + state->played().size() / 2);
        state->play(random.below(among));
    }
    GameRecord record = record_of(*state);
    if (record.outcome == Outcome::unfinished) record.outcome = Outcome(1 + random.below(3));
    record.set_tag("Event", fmt::format("Tournament {}", random.below(2000)));
    record.set_tag("Date", fmt::format("{}.06.{}", 1950 + random.below(75), 10 + random.below(20)));
    record.set_tag("White", random_player(random));
    record.set_tag("Black", random_player(random));
    return write_game(record);
}

}  // namespace
}  // namespace lasker

int main(int argc, char** argv) try {
    if (argc != 3) throw lasker::InputError("usage: make_games GAME COUNT");
    const auto start = lasker::open_game(lasker::read_spec(argv[1]));
    lasker::Random random(1);
    for (int left = std::stoi(argv[2]); left > 0; --left) fmt::print("{}", lasker::random_game(*start, random));
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
