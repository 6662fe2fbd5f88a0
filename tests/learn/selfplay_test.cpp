#include "learn/selfplay.hpp"

#include <gtest/gtest.h>

#include <set>

#include "games/open.hpp"
#include "learn/scored_game.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

// Laska has only 1,728 positions at ply 8, and fewer that are playable.
TEST(Selfplay, SlowGamesOfLaskaSeldomRepeat) {
    const test::Scratch scratch;
    const SelfplayRequest request{.file = scratch.path("games"), .games = 1000, .nodes = 200};
    const auto state = open_game({});
    selfplay(*state, request, {.threads = 1, .memory = 1 << 20});
    std::set<std::vector<u16>> distinct;
    for (const ScoredGame& game : read_selfplay(request.file, state->info().spec)) {
        std::vector<u16> moves;
        moves.reserve(game.plies.size());
        for (const auto& ply : game.plies) moves.push_back(ply.move);
        distinct.insert(moves);
    }
    EXPECT_GT(distinct.size(), 950U);
}

TEST(Selfplay, AGameDoesNotDependOnThoseThatItsThreadPlayedBefore) {
    const test::Scratch scratch;
    const auto state = open_game({"laska", "5x5"});
    const auto play = [&](const std::string& name, u64 games) {
        selfplay(*state, {.file = scratch.path(name), .games = games, .nodes = 60}, {.threads = 1, .memory = 1 << 20});
    };
    play("together", 20);
    for (u64 games = 1; games <= 20; ++games) play("apart", games);
    EXPECT_TRUE(scratch.read("together") == scratch.read("apart"));
}

}  // namespace
}  // namespace lasker
