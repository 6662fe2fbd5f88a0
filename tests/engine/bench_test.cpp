#include <gtest/gtest.h>

#include "engine/benchmarks.hpp"
#include "games/open.hpp"

namespace lasker {
namespace {

// As `lasker bench --game GAME --depth 8` prints them. Only a change to the search or an evaluation may alter these.
TEST(Bench, NodeCountsAreTheSignature) {
    for (const auto& [game, nodes] : {std::pair{"laska", 83'304U}, {"international", 419'477U}, {"chess", 233'591U}})
        EXPECT_EQ(bench_search(*open_game({game}), 8, {.table_bytes = 16 * mebibyte}).nodes, nodes) << game;
}

}  // namespace
}  // namespace lasker
