#include "engine/book.hpp"

#include <gtest/gtest.h>

#include <set>

#include "book/file.hpp"
#include "engine/engine.hpp"
#include "games/open.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"

namespace lasker {
namespace {

const SearchRequest a_quick_move{.seconds = 0.01, .to_play = true};

// Checks each position's value against its parent's, and returns the number of lines walked.
u64 walk_built_in_book(GameState& state, int plies, std::optional<int> score_from_above) {
    const auto moves = book_moves(state);
    EXPECT_EQ(moves.size(), state.move_count()) << state.position();
    if (moves.empty()) return plies == 0;
    if (score_from_above) {
        EXPECT_EQ(moves.front().value.for_mover().score, *score_from_above);
    }
    u64 lines = plies == 0;
    for (std::size_t index = 0; plies > 0 && index < moves.size(); ++index) {
        state.play(moves[index].move);
        lines += walk_built_in_book(state, plies - 1, moves[index].value.score);
        state.undo();
    }
    return lines;
}

TEST(BuiltInBook, SlowCoversEveryLaskaPositionToPlyTen) {
    EXPECT_EQ(walk_built_in_book(*open_game({}), 10, std::nullopt), 13'898U);
}

TEST(BuiltInBook, KnowsTheFirstMovesOfInternationalDraughtsAndTheirTraps) {
    const auto state = open_game({"international"});
    EXPECT_EQ(walk_built_in_book(*state, 2, std::nullopt), 81U);
    // The Haarlem shot wins a man.
    state->play_moves("32-28 18-23");
    const auto moves = book_moves(*state);
    const auto trap =
        std::ranges::find(moves, "37-32", [&](const BookMove& move) { return state->write_move(move.move); });
    ASSERT_NE(trap, moves.end());
    EXPECT_LT(trap->value.score, moves.front().value.score - 80);
}

TEST(BuiltInBook, IsSmallAndOnlyForTheUsualGame) {
    EXPECT_LT(book_bytes(*built_in_book({"laska"})).size(), 1'000'000U);
    EXPECT_TRUE(book_moves(*open_game({"laska", "", {{"rejump", "never"}}})).empty());
    EXPECT_TRUE(book_moves(*open_game({"chess"})).empty());
}

std::string chess_sample_book() { return test::test_path("book/samples/chess-1.book").string(); }

TEST(PlayFromBook, VariesAmongNearEqualMovesByTheSeed) {
    const auto state = open_game({"chess"});
    std::set<MoveId> near_equal;
    const Book book = load_book(chess_sample_book());
    for (const auto& [move, value] : book.moves(*state))
        if (value.score >= 24 - book_margin) near_equal.insert(move);
    ASSERT_THAT(near_equal.size(), testing::AllOf(testing::Gt(1U), testing::Lt(20U)));

    const auto openings_with = [&](u64 seed) {
        Engine engine({.table_bytes = mebibyte, .seed = seed, .book = chess_sample_book()});
        std::vector<MoveId> played(100);
        for (MoveId& move : played) move = engine.search(*state, a_quick_move).lines.at(0).moves.at(0);
        return played;
    };
    const auto played = openings_with(1);
    EXPECT_EQ(std::set(played.begin(), played.end()), near_equal);
    EXPECT_EQ(played, openings_with(1));
    EXPECT_NE(played, openings_with(2));
}

TEST(PlayFromBook, OnlyWhenAMoveIsWantedAtFullStrength) {
    const auto state = open_game({});
    const auto uses_book = [&](EngineOptions options, const SearchRequest& request) {
        options.table_bytes = mebibyte;
        const SearchReport report = Engine(options).search(*state, request);
        return report.nodes == state->move_count() && report.depth > 10;
    };
    EXPECT_TRUE(uses_book({}, a_quick_move));
    EXPECT_FALSE(uses_book({.own_book = false}, a_quick_move));
    EXPECT_FALSE(uses_book({}, {.seconds = 0.01, .to_play = true, .handicap = Handicap{100}}));
    EXPECT_FALSE(uses_book({}, {.seconds = 0.01}));
    EXPECT_FALSE(uses_book({}, {.depth = 3, .to_play = true}));
    EXPECT_FALSE(uses_book({}, {.seconds = 0.01, .only_moves = {0}, .to_play = true}));
}

TEST(PlayFromBook, LeavesTheBookWhereAMoveCouldRepeat) {
    const Book book = load_book(chess_sample_book());
    const auto state = open_game({"chess"});
    state->play_moves("Nf3 Nf6 Ng1 Ng8");
    EXPECT_EQ(book_moves(*state, &book).size(), 20U);
    Engine engine({.table_bytes = mebibyte, .book = chess_sample_book()});
    EXPECT_EQ(engine.search(*state, a_quick_move).source, AnswerSource::search);
}

TEST(PlayFromBook, RefusesABookForAnotherGame) {
    Engine engine({.table_bytes = mebibyte, .book = chess_sample_book()});
    EXPECT_REFUSED(engine.notice(*open_game({})), "the book is for chess");
    EXPECT_REFUSED(engine.set_options({.table_bytes = mebibyte, .book = "no such book"}), "no such book");
    EXPECT_EQ(engine.options().book, chess_sample_book());
}

}  // namespace
}  // namespace lasker
