#include "book/proving.hpp"

#include <gtest/gtest.h>

#include "book/builder.hpp"
#include "book/file.hpp"
#include "games/open.hpp"
#include "solve/campaign/campaign.hpp"
#include "solve/campaign/run.hpp"
#include "support/reference_data.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

Book book_that_knows_nothing(const GameState& state) {
    const BookSearcher searcher{
        [](const GameState& /*position*/, int /*worker*/) { return SearchReport{.lines = {{{0}, 0}}, .depth = 1}; }};
    return build_book(state, {.positions = 30, .full_plies = 4}, searcher, {}).book;
}

TEST(ProveBook, SlowMarksTheLosingFirstMovesOfFiveByFive) {
    const auto state = open_game({"laska", "5x5"});
    const Book book = book_that_knows_nothing(*state);
    const ProvenBook done = prove_book(book, *make_solver(*state, {}, {}), 1, 100);
    for (const auto& [move, value] : read_book(book_bytes(done.book), "").moves(*state)) {
        const bool central = state->write_move(move).ends_with("c3");
        EXPECT_TRUE(central ? is_win(value.score) : is_loss(value.score));
        EXPECT_GE(plies_to_end(value.score), central ? 15 : 30);
    }
    ASSERT_FALSE(done.losing_moves.empty());
    EXPECT_EQ(done.losing_moves.front().line.size(), 1U);
}

TEST(ProveBook, SlowTakesWhatACampaignHasProven) {
    const auto state = open_game({"laska", "5x5"});
    const Book book = book_that_knows_nothing(*state);
    const auto solver = make_solver(*state, {}, {});
    // The book's edge lies within the top of the one proof, and within the only job of the other.
    for (const u64 job_nodes : {100, 10'000'000}) {
        const test::Scratch scratch;
        run_campaign(*state, {.directory = scratch.path(), .job_nodes = job_nodes}, {}, {});
        const Campaign campaign(scratch.path());
        const ProvenBook done = prove_book(book, *solver, 0, 0, {}, &campaign);
        EXPECT_GT(done.from_campaign, 3U);
        for (const auto& [move, value] : done.book.moves(*state)) {
            EXPECT_EQ(is_win(value.score), state->write_move(move).ends_with("c3"));
            EXPECT_GE(plies_to_end(value.score), 15);
        }
        const Book other = load_book(test::test_path("book/samples/laska-1.book"));
        EXPECT_THROW(prove_book(other, *solver, 0, 0, {}, &campaign), InputError);
    }
}

TEST(ProveBook, WithNoTimeChangesNothing) {
    const Book book = load_book(test::test_path("book/samples/laska-1.book"));
    EXPECT_EQ(prove_book(book, *make_solver(*open_game(book.game), {}, {}), 10, 0).book, book);
}

}  // namespace
}  // namespace lasker
