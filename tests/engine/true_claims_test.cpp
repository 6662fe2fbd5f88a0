#include <gtest/gtest.h>

#include <set>

#include "base/files.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "book/file.hpp"
#include "book/proving.hpp"
#include "engine/book_building.hpp"
#include "engine/engine.hpp"
#include "engine/slow_truth.hpp"
#include "games/chess/random_position.hpp"
#include "solve/solution.hpp"
#include "support/reference_data.hpp"
#include "support/skip.hpp"
#include "support/tables.hpp"
#include "tables/game_probe.hpp"

namespace lasker {
namespace {

using test::Truth;

// A random ending with a past, and the truth of its moves.
struct GameWithPast {
    std::unique_ptr<GameState> state;
    std::vector<Truth> truths;

    Result result() const { return std::ranges::max(truths, {}, &Truth::result).result; }
    std::string text() const {
        return fmt::format("{}: {} then {}", state->info().spec.text(), state->first_position(Style::written),
                           join(state->write_played()));
    }
};

// Plays a move that can be taken back and does not end the game, if there is one. It prefers to return to a position.
bool shuffle(GameState& state, Random& random, bool returns) {
    std::set<u64> earlier;
    for (const auto past = state.clone(); !past->played().empty(); earlier.insert(past->hash())) past->undo();
    std::vector<MoveId> quiet;
    std::vector<MoveId> returning;
    for (MoveId move = 0; move < state.move_count(); ++move) {
        state.play(move);
        if (state.reversible_plies() > 0 && !state.end()) {
            quiet.push_back(move);
            if (returns && earlier.contains(state.hash())) returning.push_back(move);
        }
        state.undo();
    }
    const auto& choices = returning.empty() ? quiet : returning;
    if (!choices.empty()) state.play(choices[random.below(choices.size())]);
    return !choices.empty();
}

// Both sides go there and back, and then on as the draw rules allow.
void give_a_past(GameState& state, Random& random, int most_idle_plies) {
    for (u64 plies = random.below(u64(most_idle_plies) + 1); plies > 0 && shuffle(state, random, false);) --plies;
    if (random.below(3) == 0) return;
    const u64 before = state.hash();
    const std::size_t ply = state.played().size();
    for (int attempt = 0; attempt < 20; ++attempt) {
        for (int step = 0; step < 4 && shuffle(state, random, step == 3);) ++step;
        if (state.hash() == before && state.played().size() == ply + 4) break;
        while (state.played().size() > ply) state.undo();
    }
    for (u64 plies = random.below(4); plies > 0 && shuffle(state, random, true);) --plies;
}

void expect_true(const GameValue& value, const Truth& truth) {
    EXPECT_LE(value.least(), truth.result);
    EXPECT_GE(value.most(), truth.result);
    if (value.plies()) {
        EXPECT_GE(*value.plies(), truth.plies);
    }
}

void expect_true_claims(const GameWithPast& game, const SearchReport& report) {
    for (const SearchLine& line : report.lines) {
        const Truth& truth = game.truths[line.moves.front()];
        SCOPED_TRACE(score_text(line.score) + ": " + join(game.state->write_line(line.moves)));
        if (is_proven(line.score) || report.solved) {
            EXPECT_EQ(truth.result, line.score > 0 ? Result::win : line.score < 0 ? Result::loss : Result::draw);
        }
        if (!is_decisive(line.score)) continue;
        EXPECT_GE(plies_to_end(line.score), truth.plies);
        const auto state = game.state->clone();
        state->play(line.moves.front());
        if (plies_to_end(line.score) <= 4) {
            EXPECT_TRUE(test::is_decided_within(*state, plies_to_end(line.score) - 1));
        }
        for (const MoveId move : std::span(line.moves).subspan(1)) {
            ASSERT_FALSE(state->end()) << "the line goes on after a draw";
            state->play(move);
        }
    }
}

// Returns how many of the position's moves are bare wins or losses that a draw rule spoils.
int check_tables(const GameWithPast& game, const EngineOptions& options) {
    SCOPED_TRACE(game.text());
    Engine engine(options);
    expect_true_claims(game, engine.search(*game.state, {.depth = 6, .lines = 3}));
    const SearchReport played = engine.search(*game.state, {.depth = 6, .to_play = true});
    expect_true_claims(game, played);
    EXPECT_EQ(game.truths[played.lines.at(0).moves.front()].result, game.result());

    const GameProbe probe = probe_in_game(*game.state, Tablebase(*game.state, {options.tables, options.syzygy}));
    EXPECT_LE(probe.in_game.least(), game.result());
    EXPECT_GE(probe.in_game.most(), game.result());
    int spoilt = 0;
    for (const ProbedMove& move : probe.moves) {
        SCOPED_TRACE(game.state->write_move(move.move));
        expect_true(move.in_game, game.truths[move.move]);
        const bool is_spoilt = move.value.has_depth() && game.truths[move.move].result == Result::draw;
        if (is_spoilt && move.in_game.is_shown()) {
            EXPECT_NE(move.draw_first, "");
        }
        spoilt += is_spoilt;
    }
    return spoilt;
}

void check_solver(const GameWithPast& game) {
    SCOPED_TRACE(game.text());
    Engine engine({.table_bytes = mebibyte});
    expect_true_claims(game, engine.search(*game.state, {.depth = 8, .lines = 2}));
    // The time only bounds the search that follows where the solver has no answer; no claim may depend on it.
    expect_true_claims(game, engine.search(*game.state, {.seconds = 0.04, .lines = 2}));
    const Solution solution =
        solve_position(*game.state, {.limits = {.nodes = 50'000}, .all_moves = true}, {}, {.memory = 16 * mebibyte});
    for (MoveId move = 0; move < game.truths.size(); ++move)
        expect_true(solution.moves_in_game[move], game.truths[move]);
    if (solution.bounds.result().value_or(Result::draw) != Result::draw && game.result() == Result::draw) {
        EXPECT_NE(solution.draw_comes_first, false);
    }
}

// The book is grown from the bare position, and then met in the game.
void check_book(const GameWithPast& game, const test::Scratch& scratch) {
    SCOPED_TRACE(game.text());
    const auto root = game.state->clone();
    root->set_position(game.state->position());
    const Book book =
        build_book_by_search(*root, {.positions = 30}, {.nodes = 2000}, {.table_bytes = mebibyte}, {}).book;
    const ProvenBook proven = prove_book(book, *make_solver(*root, {}, {.memory = 16 * mebibyte}), 2, 0.01);
    Engine engine({.table_bytes = mebibyte, .book = scratch.write("grown.book", book_bytes(proven.book))});
    expect_true_claims(game, engine.search(*game.state, {.depth = 2, .lines = 3}));
    expect_true_claims(game, engine.search(*game.state, {.seconds = 0.01, .to_play = true}));
}

// Puts each tower on an empty square of a board such as "..|.|..".
std::string with_towers(const std::string& board, std::string_view towers, Random& random) {
    std::vector<std::string> squares(board.size() + 1);
    for (const char tower : towers) {
        std::size_t square = random.below(squares.size());
        while (!squares[square].empty()) square = random.below(squares.size());
        squares[square] = tower;
    }
    std::string text = squares[0];
    for (std::size_t place = 0; place < board.size(); ++place) text += board[place] + squares[place + 1];
    return text + " w";
}

std::string two_officers_each(Random& random) { return with_towers("..|.|..|.|..", "OOXX", random); }

// On 6x6, with one piece in each third of the board.
std::string two_kings_against_one(Random& random) {
    const u64 first = 1 + random.below(6);
    const u64 second = 7 + random.below(6);
    return fmt::format("W:WK{},K{}:BK{}", first, second, 13 + random.below(6));
}

struct SmallGame {
    std::string spec;
    std::vector<std::string> endings;
    int pieces;
    int most_idle_plies;
    int samples;
    std::vector<Metric> metrics{Metric::dtm, Metric::dtc};
    // Where games from the start would not do.
    std::function<std::string(Random&)> set_up;
};
std::ostream& operator<<(std::ostream& out, const SmallGame& game) { return out << game.spec; }

int pieces_of(const GameState& state) {
    return int(
        std::ranges::count_if(state.diagram().squares, [](const auto& square) { return !square.stack.empty(); }));
}

GameWithPast random_ending(const SmallGame& small, Random& random) {
    for (auto state = open_game(read_spec(small.spec));; state->set_start()) {
        if (small.set_up) state->set_position(small.set_up(random));
        while (!state->end() && pieces_of(*state) > small.pieces) state->play(random.below(state->move_count()));
        for (u64 plies = small.set_up ? 0 : random.below(24); plies > 0 && !state->end(); --plies)
            state->play(random.below(state->move_count()));
        if (state->end()) continue;
        give_a_past(*state, random, small.most_idle_plies);
        // Counts run only while kings move.
        if (state->reversible_plies() == 0 && random.below(8) > 0) continue;
        if (auto truths = test::slow_truth(*state)) return {std::move(state), std::move(*truths)};
    }
}

class TrueClaims : public testing::TestWithParam<SmallGame> {};

TEST_P(TrueClaims, SlowWithTheSolverAndTheBook) {
    const test::Scratch scratch;
    Random random(1);
    for (int sample = 0; sample < 20; ++sample) {
        const GameWithPast game = random_ending(GetParam(), random);
        check_solver(game);
        check_book(game, scratch);
    }
}

class TrueTableClaims : public TrueClaims {};

TEST_P(TrueTableClaims, SlowByEachMetric) {
    for (const Metric metric : GetParam().metrics) {
        const test::ChessTables tables(metric);
        for (const std::string& name : GetParam().endings)
            tables.build(open_ending(*open_game(read_spec(GetParam().spec)), name));
        Random random(2);
        int spoilt = 0;
        for (int sample = 0; sample < GetParam().samples; ++sample)
            spoilt += check_tables(random_ending(GetParam(), random),
                                   {.table_bytes = mebibyte, .tables = tables.job.directory});
        EXPECT_GT(spoilt, 0) << "no sample put a draw rule to the test";
    }
}

const std::vector<SmallGame> small_games{
    {"laska 5x5 quiet-limit=6", {"2v2"}, 4, 5, 60, {Metric::dtm}, two_officers_each},
    {"international 6x6 ranks=1", {"MMvM"}, 3, 9, 60},
    {"russian 4x4", {"MMvMM"}, 4, 28, 30},
    {"frisian 6x6 ranks=1", {"MMvM"}, 3, 9, 60, {Metric::dtm, Metric::dtc}, two_kings_against_one},
    {"turkish 4x4", {"MMvM"}, 3, 4, 15},
};
const auto name_of_game = [](const auto& row) { return read_spec(row.param.spec).name; };
INSTANTIATE_TEST_SUITE_P(Families, TrueTableClaims, testing::ValuesIn(small_games), name_of_game);
INSTANTIATE_TEST_SUITE_P(Families, TrueClaims, testing::ValuesIn(small_games), name_of_game);

// Bashni has one board and no tables. Late in its count of 30 plies, few enough positions are left.
TEST(TrueBashniClaims, SlowWithTheSolverAndTheBook) {
    const test::Scratch scratch;
    Random random(3);
    for (int sample = 0; sample < 15;) {
        auto state = open_game({"bashni"}, with_towers("...|...|...|...|...|...|...|...", "OOX", random));
        while (state->reversible_plies() < 20 && shuffle(*state, random, false)) {
        }
        give_a_past(*state, random, 7);
        auto truths = state->end() ? std::nullopt : test::slow_truth(*state);
        if (!truths) continue;
        const GameWithPast game{std::move(state), std::move(*truths)};
        check_solver(game);
        check_book(game, scratch);
        ++sample;
    }
}

class TrueChessClaims : public testing::Test {
protected:
    TrueChessClaims() { mates_.build("kpk"); }

    std::unique_ptr<GameState> random_position(std::string_view ending, int clock) {
        const chess::Position position = chess::random_position(random_, ending);
        return open_game({"chess"}, chess::ChessNotation().write_position({position, {clock}, 80}, Style::written));
    }

    // Half are close to mate, where the clock and the past decide.
    GameWithPast random_game() {
        const Tablebase mates = mates_.open();
        for (const bool wants_quick_mate = random_.below(2) == 0;;) {
            auto state =
                random_position(std::array{"KRvK", "KQvK", "KPvK"}[random_.below(3)], 86 + int(random_.below(14)));
            if (state->end() || (wants_quick_mate && mates.probe(*state).dtm_plies.value_or(99) > 7)) continue;
            give_a_past(*state, random_, 0);
            if (state->reversible_plies() < 94) continue;
            if (auto truths = test::slow_truth(*state, &mates)) return {std::move(state), std::move(*truths)};
        }
    }

    void check(EngineOptions options) {
        options.table_bytes = mebibyte;
        int spoilt = 0;
        for (int sample = 0; sample < 40; ++sample) spoilt += check_tables(random_game(), options);
        EXPECT_GT(spoilt, 0);

        const Tablebase mates = mates_.open();
        for (int games = 0; games < 12;) {
            const auto state = random_position(games % 2 == 0 ? "KRvK" : "KPvK", 0);
            if (!mates.probe(*state).dtm_plies) continue;
            give_a_past(*state, random_, 8);
            if (!mates.probe(*state).dtm_plies || probe_in_game(*state, mates).draw_first == "repetition") continue;
            SCOPED_TRACE(state->position());
            Engine engine(options);
            while (!state->end()) state->play(engine.search(*state, {.depth = 2, .to_play = true}).lines[0].moves[0]);
            EXPECT_EQ(state->end()->reason, "checkmate");
            ++games;
        }
    }

    test::ChessTables mates_{Metric::dtm};
    Random random_{4};
};

TEST_F(TrueChessClaims, SlowByDepthToMate) { check({.tables = mates_.job.directory}); }

TEST_F(TrueChessClaims, SlowByDepthToConversion) {
    const test::ChessTables conversions(Metric::dtc);
    conversions.build("kpk");
    check({.tables = conversions.job.directory});
}

TEST_F(TrueChessClaims, SlowBySyzygyFiles) {
    SKIP_UNLESS(exists(test::shared_path("data/syzygy")), shared_files);
    check({.syzygy = test::shared_path("data/syzygy")});
}

TEST_F(TrueChessClaims, SlowWithTheSolverAndTheBook) {
    const test::Scratch scratch;
    for (int sample = 0; sample < 15; ++sample) {
        const GameWithPast game = random_game();
        check_solver(game);
        check_book(game, scratch);
    }
}

}  // namespace
}  // namespace lasker
