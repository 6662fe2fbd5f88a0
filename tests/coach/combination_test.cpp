#include "coach/combination.hpp"

#include <gmock/gmock.h>

#include <set>

#include "base/text.hpp"
#include "coach/goal.hpp"
#include "coach/puzzle_miner.hpp"
#include "game_files/reader.hpp"
#include "games/open.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

// The Haarlem shot, which every beginner is shown.
constexpr std::string_view haarlem_trap = "32-28 18-23 37-32";
constexpr std::string_view haarlem_shot = "23-29 34x23 17-22 28x17 19x26";

// So that no test depends on a network.
const PuzzleRequest by_hand{.engine = {.evaluation = Evaluation::hand_written}, .kind = PuzzleKind::combination};

std::vector<MinedPuzzle> mined_from(std::string_view game, std::string_view position, std::string_view moves,
                                    const PuzzleRequest& request = by_hand, const JobOptions& job = {}) {
    std::optional<SourceGame> source = SourceGame{open_game(read_spec(game), position), 1};
    source->last->play_moves(moves);
    std::vector<MinedPuzzle> mined;
    mine_puzzles([&] { return std::exchange(source, std::nullopt); }, request, job,
                 [&](const MinedPuzzle& puzzle) { mined.push_back(puzzle); });
    return mined;
}

std::string solution_text(const MinedPuzzle& mined) {
    return join(mined.puzzle.start->write_line(moves_of(mined.puzzle.solution)));
}

// The Haarlem shot among the puzzles of a game, where it must stand once.
MinedPuzzle haarlem_in(std::vector<MinedPuzzle> mined) {
    std::erase_if(mined, [](const MinedPuzzle& puzzle) { return solution_text(puzzle) != haarlem_shot; });
    EXPECT_EQ(mined.size(), 1);
    return mined.at(0);
}

TEST(Combination, IsFoundWhetherPlayedMissedOrAvoided) {
    const auto after = [](std::string_view moves) {
        return haarlem_in(mined_from("international", "", fmt::format("{} {}", haarlem_trap, moves)));
    };
    const MinedPuzzle played = after(haarlem_shot);
    EXPECT_EQ(played.origin, PuzzleOrigin::played);
    EXPECT_EQ(played.ply, 3);
    EXPECT_EQ(played.puzzle.kind(), PuzzleKind::combination);
    EXPECT_EQ(played.puzzle.gain->goal, ShotGoal::material);
    EXPECT_GE(played.puzzle.gain->material, 100);
    EXPECT_EQ(after("12-18").origin, PuzzleOrigin::missed);
    EXPECT_EQ(after("").origin, PuzzleOrigin::last);

    const MinedPuzzle avoided = haarlem_in(mined_from("international", "", "32-28 18-23 38-32"));
    EXPECT_EQ(avoided.origin, PuzzleOrigin::trap);
    EXPECT_EQ(record_of(avoided).tag("Source"), "game 1, after ply 2 and 37-32");
    EXPECT_EQ(avoided.puzzle.start->position(), played.puzzle.start->position());
}

TEST(Combination, KeepsToWhatIsAskedFor) {
    const auto count = [](auto change) {
        PuzzleRequest request = by_hand;
        change(request);
        return mined_from("international", "", "32-28 18-23 38-32", request).size();
    };
    EXPECT_EQ(count([](PuzzleRequest& request) { request.traps = 1; }), 1);
    EXPECT_EQ(count([](PuzzleRequest& request) { request.traps = 0; }), 0);
    EXPECT_EQ(count([](PuzzleRequest& request) { request.kind = PuzzleKind::win; }), 0);
    EXPECT_EQ(count([](PuzzleRequest& request) { request.limits.shortest = 15; }), 0);
}

TEST(Combination, BreaksThroughOrForksInOtherGames) {
    const auto kings = mined_from("international", "W:W29,34,37,38,39,41-44,47,49:B1,3,4,7,9,12,15-17,19,27", "");
    ASSERT_EQ(kings.size(), 1);
    EXPECT_EQ(kings[0].puzzle.gain->goal, ShotGoal::breakthrough);
    EXPECT_EQ(solution_text(kings[0]), "29-23 19x28 38-32 27x38 42x2");
    EXPECT_EQ(kings[0].puzzle.difficulty, 2);

    const auto fork = mined_from("chess", "2q3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w", "");
    ASSERT_EQ(fork.size(), 1);
    EXPECT_THAT(solution_text(fork[0]), testing::MatchesRegex("Ne7\\+ K.. Nxc8"));
}

TEST(Combination, NeedsToBeTheOnlyGoodMoveAndMoreThanACapture) {
    // The same fork, but White is far ahead already.
    const std::string ahead = "2q3k1/5ppp/8/3N4/8/7P/Q4PPK/R7 w";
    EXPECT_TRUE(find_shot(*open_game({}, ahead)));
    EXPECT_TRUE(mined_from("chess", ahead, "").empty());
    // Either knight forks.
    EXPECT_TRUE(mined_from("chess", "2q3k1/5ppp/8/3N1N2/8/7P/5PP1/6K1 w", "").empty());
    EXPECT_FALSE(find_shot(*open_game({}, "4k3/pp2rppp/8/3q4/8/2N5/PP3PPP/6K1 w")));
    EXPECT_FALSE(find_shot(*open_game({"international"})));
}

TEST(Combination, IsNotSoughtWhereTheGoalIsAnother) {
    for (const char* game : {"losing", "breakthrough", "international goal=losing"}) {
        EXPECT_TRUE(mined_from(game, "", haarlem_trap).empty());
        EXPECT_FALSE(goal_words(*open_game(read_spec(game))).empty());
    }
    EXPECT_TRUE(goal_words(*open_game({"frysk"})).empty());
}

TEST(Combination, ComesFromACheckpointOfTheFirstFormat) {
    const test::Scratch scratch;
    std::filesystem::copy(test::test_path("coach/samples/combinations.journal"), scratch.path());
    const auto size = std::filesystem::file_size(scratch.path("combinations.journal"));
    const auto resumed = mined_from("international", "", "32-28 18-23 38-32", by_hand, {.work = scratch.path()});
    EXPECT_THAT(haarlem_in(resumed).trap, testing::ElementsAre("37-32"));
    EXPECT_EQ(std::filesystem::file_size(scratch.path("combinations.journal")), size);
    PuzzleRequest other = by_hand;
    other.traps = 9;
    EXPECT_REFUSED(mined_from("international", "", "", other, {.work = scratch.path()}), "traps");
}

std::ptrdiff_t lead_in_pieces(const GameState& state, Side side) {
    std::ptrdiff_t lead = 0;
    for (const Diagram::Square& square : state.diagram().squares)
        if (!square.stack.empty()) lead += square.stack[0].side == side ? 1 : -1;
    return lead;
}

TEST(Combination, ShippedOnesAreDistinctForcedAndGainWhatTheySay) {
    for (const char* game : {"international", "russian", "english"}) {
        const auto records =
            read_games(GameReader::from_file(test::test_path(fmt::format("../data/{}.puzzles.pdn", game))));
        EXPECT_GE(records.size(), 200) << game;
        std::set<u64> positions;
        std::set<std::string_view> grades;
        for (const GameRecord& record : records) {
            const auto state = record.first->clone();
            const Side solver = state->turn();
            SCOPED_TRACE(state->position());
            EXPECT_EQ(state->info().spec.text(), game);
            EXPECT_TRUE(positions.insert(state->hash()).second);
            grades.insert(record.tag("Difficulty"));
            for (const RecordedMove& recorded : record.moves) {
                EXPECT_TRUE(state->turn() == solver || state->is_forced());
                state->play(recorded.move);
            }
            // Taking a king for a man gains material too.
            if (record.tag("Goal") == "material" && record.first->position().find('K') == std::string::npos) {
                EXPECT_GT(lead_in_pieces(*state, solver), lead_in_pieces(*record.first, solver));
            }
        }
        EXPECT_GE(grades.size(), hardest_puzzle - 1) << game;
    }
}

}  // namespace
}  // namespace lasker
