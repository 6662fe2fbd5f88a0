#include <gtest/gtest.h>

#include <set>

#include "book/proving.hpp"
#include "engine/book_building.hpp"
#include "engine/engine.hpp"
#include "solve/solution.hpp"
#include "support/reference_data.hpp"
#include "support/skip.hpp"
#include "support/tables.hpp"
#include "tables/game_probe.hpp"

// Named positions in which exact knowledge of the bare position is not true of the game.
namespace lasker {
namespace {

std::unique_ptr<GameState> game_at(std::string game, std::string_view position, std::string_view moves = {}) {
    auto state = open_game({std::move(game)}, position);
    state->play_moves(moves);
    return state;
}

struct Choice {
    std::string move;
    int score;
};

Choice choice_in(const GameState& state, EngineOptions options, const SearchRequest& request = {.depth = 10}) {
    options.table_bytes = 4 * mebibyte;
    const SearchLine line = Engine(options).search(state, request).lines.at(0);
    return {state.write_move(line.moves.front()), line.score};
}

const ProbedMove& probed_move(const GameProbe& probe, const GameState& state, std::string_view move) {
    return *std::ranges::find(probe.moves, state.read_move(move), &ProbedMove::move);
}

TEST(DrawRules, SyzygyFilesMateAndHeedTheClock) {
    const auto files = test::shared_path("data/syzygy");
    SKIP_UNLESS(exists(files), shared_files);
    const auto state = game_at("chess", "7k/8/6K1/8/8/8/8/1R6 w");
    const Choice choice = choice_in(*state, {.syzygy = files});
    EXPECT_EQ(choice.move, "Rb8#");
    EXPECT_EQ(choice.score, win_score - 1);
    const Tablebase tables(*state, {.syzygy = files});
    EXPECT_EQ(state->write_move(tables.rank_moves(*state).front().move), "Rb8#");
    EXPECT_EQ(probe_in_game(*game_at("chess", "8/8/8/8/8/2k5/8/K6R w - - 95 80"), tables).draw_first,
              "the 50-move rule");
}

TEST(DrawRules, TheLoserRepeatsAndTheWinnerDoesNot) {
    for (const Metric metric : {Metric::dtm, Metric::dtc}) {
        const test::ChessTables tables(metric);
        tables.build("krk");
        const EngineOptions options{.tables = tables.job.directory};
        const Choice defence =
            choice_in(*game_at("chess", "7k/8/8/8/8/8/8/KR6 w", "Rb2 Kg7 Rb1 Kh8 Rb2 Kg7 Rb1"), options);
        EXPECT_EQ(defence.move, "Kh8");
        EXPECT_EQ(defence.score, 0);
        const Choice attack =
            choice_in(*game_at("chess", "8/8/8/8/8/2k5/8/K2R4 b", "Kc4 Rh1 Kc3 Rd1 Kc4 Rh1 Kc3"), options);
        EXPECT_NE(attack.move, "Rd1");
        EXPECT_TRUE(attack.score > 0 && is_proven(attack.score));
    }
}

TEST(DrawRules, SlowAPawnMovesInTimeOrNotAtAll) {
    for (const Metric metric : {Metric::dtm, Metric::dtc}) {
        const test::ChessTables tables(metric);
        tables.build("kpk");
        const EngineOptions options{.tables = tables.job.directory};
        const Choice push = choice_in(*game_at("chess", "4k3/8/8/4K3/8/8/4P3/8 w - - 99 80"), options);
        EXPECT_TRUE(push.move == "e3" || push.move == "e4") << push.move;
        EXPECT_TRUE(push.score > 0 && is_proven(push.score));
        EXPECT_EQ(choice_in(*game_at("chess", "2k5/8/8/8/4K3/8/7P/8 w - - 96 80"), options).score, 0);

        const auto late = game_at("chess", "8/8/8/8/8/8/4P3/4K2k w - - 99 100");
        const GameProbe probe = probe_in_game(*late, tables.open());
        EXPECT_EQ(probe.draw_first, "");
        EXPECT_EQ(probed_move(probe, *late, "Kd1").draw_first, "the 50-move rule");
        EXPECT_EQ(probed_move(probe, *late, "e4").in_game.least(), Result::win);
        EXPECT_EQ(probe_in_game(*game_at("chess", "8/8/8/3k4/8/8/8/R3K3 w Q - 90 100"), tables.open()).draw_first,
                  "the 50-move rule");
        EXPECT_EQ(probe_in_game(*game_at("chess", "8/8/8/8/8/8/4P3/4K2k w - - 100 100"), tables.open()).draw_first,
                  "the 50-move rule");
    }
}

TEST(DrawRules, SlowTwoBishopsTakeTooLongAgainstAKnight) {
    const test::ChessTables tables;
    tables.build("kbbkn");
    const GameProbe probe = probe_in_game(*game_at("chess", "8/8/8/8/8/1k6/8/KBBn4 w"), tables.open());
    EXPECT_EQ(probe.value.dtc_moves, 61);
    EXPECT_EQ(probe.cursed, true);
    EXPECT_EQ(probe.draw_first, "the 50-move rule");
}

TEST(DrawRules, SlowEndingsThatAriseLaterAreSeen) {
    const test::ChessTables tables(Metric::dtm);
    const EngineOptions options{.tables = tables.job.directory};
    const auto turkish = game_at("turkish", "W:WKh6,d4:Bc4,Kh5");
    tables.build(open_ending(*turkish, "KMvM"));
    EXPECT_EQ(choice_in(*turkish, options).score, 0);

    const auto frisian = game_at("frisian", "W:W27,K28:BK25,11");
    tables.build(open_ending(*frisian, "MMvM"));
    const int score = choice_in(*frisian, options).score;
    ASSERT_TRUE(is_win(score)) << score_text(score);
    EXPECT_GE(plies_to_end(score), 37);
}

TEST(DrawRules, OnePieceEachEndsTheSolversWin) {
    const auto state = game_at("turkish", "B:WKd1,d4:Bd5");
    EXPECT_EQ(choice_in(*state, {}, {.seconds = 1}).score, 0);
    const Solution solution = solve_position(*state, {.limits = {.result_only = true}}, {}, {});
    EXPECT_EQ(solution.draw_comes_first, true);
    EXPECT_EQ(solution.in_game.draw_rule(), "one piece each");

    const Book book =
        build_book_by_search(*state, {.positions = 20}, {.nodes = 1000}, {.table_bytes = mebibyte}, {}).book;
    const ProvenBook proven = prove_book(book, *make_solver(*state, {}, {}), 0, 1);
    EXPECT_EQ(proven.proven, 0U);
    EXPECT_EQ(proven.book.moves(*state).at(0).value.score, 0);
}

TEST(DrawRules, SlowAWinningLineIsOneThatTheRulesLetFinish) {
    const auto state = game_at("turkish", "W:WKc8,a7:Ba8");
    const SearchLine line = Engine({.table_bytes = 4 * mebibyte}).search(*state, {.seconds = 1}).lines.at(0);
    for (const MoveId move : line.moves) {
        ASSERT_FALSE(state->end());
        state->play(move);
    }
    EXPECT_FALSE(is_decisive(line.score) && state->end() && state->end()->result == Result::draw);
}

TEST(Analysis, GivesTheBooksProofs) {
    const auto state = game_at("laska", "", "c3-d4 e5xc3 d2xb4");
    EXPECT_GE(choice_in(*state, {}, {.depth = 4}).score, win_score - 85);
    EXPECT_TRUE(is_evaluation(choice_in(*state, {.own_book = false}, {.depth = 4}).score));
}

TEST(Analysis, ListsMirrorImagesLastAndAlike) {
    const auto state = open_game({});
    Engine engine({.table_bytes = mebibyte});
    std::set<int> scores;
    for (const SearchLine& line : engine.search(*state, {.depth = 8, .lines = 3}).lines) scores.insert(line.score);
    EXPECT_EQ(scores.size(), 3U);
    const auto lines = engine.search(*state, {.depth = 8, .lines = 6}).lines;
    ASSERT_EQ(lines.size(), 6U);
    for (std::size_t line = 0; line < lines.size(); line += 2) {
        EXPECT_EQ(lines[line].score, lines[line + 1].score);
        EXPECT_EQ(lines[line].moves.size(), lines[line + 1].moves.size());
        EXPECT_NE(lines[line].moves.front(), lines[line + 1].moves.front());
    }
}

TEST(Analysis, ResultsAloneHideNoShortWinAndADrawGivesNothingAwaySlow) {
    const test::Scratch results, depths;
    const auto state = open_game({"international", "8x8"});
    const auto build = [&](std::string_view name, const test::Scratch& place) {
        open_ending(*state, name)->build({place.path(), Metric::dtm}, [](const BuiltTable& /*table*/) {});
    };
    build("MMvMM_wdl", results);
    build("MMvMM", depths);
    const Tablebase truth(*state, {.tables = depths.path()});
    const auto ending = open_ending(*state, "MMvMM");
    int seen = 0;
    ending->find({depths.path(), Metric::dtm}, {.verdict = Verdict::win, .depths = {{7, 9}}},
                 [&](const std::string& position) {
                     state->set_position(position);
                     const int score = choice_in(*state, {.tables = results.path()}, {.nodes = 200'000}).score;
                     EXPECT_EQ(score, win_score - truth.probe(*state).dtm_plies.value()) << position;
                     return ++seen < 10;
                 });
    EXPECT_EQ(seen, 10);

    // The first move of the list draws too, but loses a man.
    state->set_position("W:W13,24:B5,10");
    const MoveId gift = state->read_move("13-9");
    const auto drawn = Engine({.table_bytes = mebibyte, .tables = results.path()}).search(*state, {});
    EXPECT_EQ(drawn.source, AnswerSource::tables);
    EXPECT_NE(drawn.lines.front().moves.front(), gift);
}

TEST(Analysis, KeepsItsLinesInOrderWheneverItStops) {
    const auto state = open_game({"international"});
    for (u64 nodes = 200; nodes < 30'000; nodes += nodes / 10) {
        const auto lines = Engine({.table_bytes = mebibyte}).search(*state, {.nodes = nodes, .lines = 5}).lines;
        EXPECT_TRUE(std::ranges::is_sorted(lines, std::greater(), &SearchLine::score)) << nodes;
    }
}

TEST(ScoreText, HasWordsForAWinWithoutALength) {
    EXPECT_EQ(score_text(-24981), "probable loss");
    EXPECT_EQ(score_text(unmeasured_win_score), "win");
    EXPECT_EQ(score_text(-35), "-0.35");
}

}  // namespace
}  // namespace lasker
