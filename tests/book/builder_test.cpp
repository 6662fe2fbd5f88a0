#include "book/builder.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <set>

#include "base/files.hpp"
#include "book/fingerprint.hpp"
#include "games/open.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

constexpr int pretend_depth = 9;

int pretend_score(const GameState& position) { return int(book_fingerprint(position) % 61) - 30; }

SearchReport pretend_search(const GameState& position, int /*worker*/) {
    return {.lines = {{{0}, pretend_score(position)}}, .depth = pretend_depth};
}

const BookSearcher pretender{pretend_search, "no nodes", "pretend"};

// Plain minimax to a ply, and on through positions with one move.
int minimax_to_ply(GameState& state, int plies) {
    if (plies <= 0 && state.move_count() > 1) return pretend_score(state);
    int best = -win_score;
    for (MoveId move = 0; move < state.move_count(); ++move) {
        state.play(move);
        const int score = -minimax_to_ply(state, plies - 1);
        best = std::max(best, is_win(score) ? score - 1 : is_loss(score) ? score + 1 : score);
        state.undo();
    }
    return best;
}

TEST(BookBuilder, AFullWidthBookHoldsMinimaxValues) {
    const auto state = open_game({"chess"});
    const BuiltBook built = build_book(*state, {.positions = 421, .full_plies = 1}, pretender, {});
    EXPECT_EQ(built.full_plies, 1);
    EXPECT_EQ(built.book.entries.size(), 1U + 20 + 400);
    const auto moves = built.book.moves(*state);
    ASSERT_EQ(moves.size(), 20U);
    EXPECT_EQ(moves.front().value.score, minimax_to_ply(*state, 2));
    for (const auto& [move, value] : moves) {
        state->play(move);
        EXPECT_EQ(value, (BookValue{i16(-minimax_to_ply(*state, 1)), pretend_depth + 2, 2}));
        state->undo();
    }
}

TEST(BookBuilder, JoinsTranspositionsAndSymmetricPositions) {
    const auto fingerprint_after = [](const std::string& game, std::string_view moves) {
        const auto state = open_game({game});
        state->play_moves(moves);
        return book_fingerprint(*state);
    };
    EXPECT_EQ(fingerprint_after("laska", "c3-b4 a5xc3"), fingerprint_after("laska", "e3-f4 g5xe3"));
    EXPECT_NE(fingerprint_after("laska", "c3-b4"), fingerprint_after("laska", "a3-b4"));
    EXPECT_EQ(fingerprint_after("chess", "e4 e5 Nf3"), fingerprint_after("chess", "Nf3 e5 e4"));
    EXPECT_EQ(fingerprint_after("chess", "e4 e5"), fingerprint_after("chess", "e3 e5 e4"));

    for (const std::string game : {"laska", "english", "chess"}) {
        std::set<u64> searched;
        const auto search_once = [&](const GameState& position, int worker) {
            EXPECT_TRUE(searched.insert(book_fingerprint(position)).second);
            EXPECT_GT(position.move_count(), 1U);
            return pretend_search(position, worker);
        };
        const BuiltBook built = build_book(*open_game({game}), {.positions = 1000}, {search_once}, {});
        EXPECT_EQ(built.searches, searched.size());
        EXPECT_NEAR(double(built.book.entries.size()), 1030, 30);
    }
}

TEST(BookBuilder, ASmallDropOutGivesUpWidth) {
    const auto full_plies = [](int asked, double drop_out) {
        return build_book(*open_game({"laska"}), {2000, asked, drop_out}, pretender, {}).full_plies.value();
    };
    EXPECT_LT(full_plies(0, 1), 5);
    EXPECT_GE(full_plies(5, 1), 5);
    EXPECT_GT(full_plies(0, 10'000), full_plies(0, 1));
}

TEST(BookBuilder, TheBestLineEndsAtTheLeafThatGivesItsValue) {
    const auto state = open_game({"laska"});
    const BuiltBook built = build_book(*state, {.positions = 2000, .full_plies = 4}, pretender, {});
    const BookMove best = built.book.moves(*state).at(0);
    const auto line = built.book.line(*state, best.move);
    EXPECT_EQ(line.size(), best.value.plies);
    for (const MoveId move : line) state->play(move);
    EXPECT_TRUE(built.book.moves(*state).empty());
    EXPECT_EQ(best.value.score, line.size() % 2 ? -pretend_score(*state) : pretend_score(*state));
}

TEST(BookBuilder, StopsWhenItHoldsTheWholeGame) {
    // Only the kings can move, each in its own three ranks, so that every line repeats.
    const auto state = open_game({}, "k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w");
    const BuiltBook built = build_book(*state, {.full_plies = 1000}, pretender, {});
    EXPECT_EQ(built.full_plies, std::nullopt);
    EXPECT_EQ(built.book.entries.size(), 24U * 24U);
    EXPECT_EQ(built.book.moves(*state).at(0).value, (BookValue{0, BookValue::longest, BookValue::longest}));
    EXPECT_THAT(built.book.line(*state, 0), testing::SizeIs(testing::Lt(1000)));
}

TEST(BookBuilder, CountsThePliesToTheEndOfTheGame) {
    const auto state = open_game({}, "7k/8/1R6/R7/8/8/8/4K3 w");
    const BuiltBook built = build_book(*state, {.positions = 3000, .full_plies = 2}, pretender, {});
    EXPECT_EQ(built.book.moves(*state).at(0).value, (BookValue{win_score - 3, 3, 3}));
}

TEST(BookBuilder, ThreadsAndResumingGiveTheSameBook) {
    const test::Scratch scratch;
    const auto state = open_game({"laska"});
    const BuiltBook whole = build_book(*state, {.positions = 600}, pretender, {});

    const JobOptions job{.threads = 3, .work = scratch.path()};
    const BuiltBook smaller = build_book(*state, {.positions = 200}, pretender, job);
    std::atomic<int> searches_left = 100;
    BookSearcher failing = pretender;
    failing.search = [&](const GameState& position, int worker) {
        if (--searches_left < 0) throw JobError("out of luck");
        return pretend_search(position, worker);
    };
    EXPECT_THROW(build_book(*state, {.positions = 600}, failing, job), JobError);

    const BuiltBook resumed = build_book(*state, {.positions = 600}, pretender, job);
    EXPECT_EQ(resumed.book, whole.book);
    EXPECT_EQ(smaller.searches + 100 + resumed.searches, whole.searches);
    EXPECT_REFUSED(build_book(*state, {}, {pretend_search, "no nodes", "another"}, job), "from another job");
    EXPECT_REFUSED(build_book(*open_game({"chess"}), {}, pretender, job), "its game is 'laska'");
}

TEST(BookBuilder, AFrozenCheckpointSparesEverySearch) {
    const test::Scratch scratch;
    const auto state = open_game({"laska"});
    scratch.write("book.journal", read_file(test::test_path("book/samples/book.journal"), 1 << 20));
    const BuiltBook resumed = build_book(*state, {.positions = 40}, pretender, {.work = scratch.path()});
    EXPECT_EQ(resumed.searches, 0);
    EXPECT_EQ(resumed.book, build_book(*state, {.positions = 40}, pretender, {}).book);
}

TEST(BookBuilder, RefusesWhatCannotBeBuilt) {
    EXPECT_REFUSED(build_book(*open_game({}, "7k/5Q2/8/8/8/8/8/K7 b"), {}, pretender, {}), "the game is over");
    EXPECT_REFUSED(build_book(*open_game({}), {.positions = 1'000'000}, pretender, {}), "more than --memory");
}

}  // namespace
}  // namespace lasker
