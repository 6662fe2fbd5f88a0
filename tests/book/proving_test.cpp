#include "book/proving.hpp"

#include <gtest/gtest.h>

#include "book/builder.hpp"
#include "book/file.hpp"
#include "games/open.hpp"
#include "support/reference_data.hpp"

namespace lasker {
namespace {

TEST(ProveBook, SlowMarksTheLosingFirstMovesOfFiveByFive) {
    const auto state = open_game({"laska", "5x5"});
    const BookSearcher knows_nothing{
        [](const GameState& /*position*/, int /*worker*/) { return SearchReport{.lines = {{{0}, 0}}, .depth = 1}; }};
    const Book book = build_book(*state, {.positions = 30, .full_plies = 4}, knows_nothing, {}).book;
    const ProvenBook done = prove_book(book, *make_solver(*state, nullptr, {}), 1, 100);
    for (const auto& [move, value] : read_book(book_bytes(done.book), "").moves(*state)) {
        const bool central = state->write_move(move).ends_with("c3");
        EXPECT_TRUE(central ? is_win(value.score) : is_loss(value.score));
        EXPECT_GE(plies_to_end(value.score), central ? 15 : 30);
    }
    ASSERT_FALSE(done.losing_moves.empty());
    EXPECT_EQ(done.losing_moves.front().line.size(), 1U);
}

TEST(ProveBook, WithNoTimeChangesNothing) {
    const Book book = load_book(test::test_path("book/samples/laska-1.book"));
    EXPECT_EQ(prove_book(book, *make_solver(*open_game(book.game), nullptr, {}), 10, 0).book, book);
}

}  // namespace
}  // namespace lasker
