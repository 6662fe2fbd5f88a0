#include <gmock/gmock.h>

#include "games/draughts/fixtures.hpp"
#include "games/draughts/slow_rules.hpp"
#include "support/refusal.hpp"

namespace lasker::draughts {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

SlowRules::Pieces pieces_in(const Diagram& diagram) {
    SlowRules::Pieces pieces;
    for (const auto& square : diagram.squares)
        if (!square.stack.empty()) pieces[{square.file, square.rank}] = square.stack[0].letter;
    return pieces;
}

template <class Word>
void compare_with_slow_rules(const DraughtsNotation<Word>& notation, const Position<Word>& position) {
    const auto& game = notation.rules();
    const auto spot_of = [&](int square) {
        return SlowRules::Spot{game.layout().place_of(square).file, game.layout().place_of(square).rank};
    };
    Moves<Word> moves;
    game.moves(position, moves);
    std::multiset<SlowRules::Outcome> fast;
    for (const auto& move : moves)
        fast.insert({spot_of(move.from), spot_of(move.to), pieces_in(notation.diagram(game.play(position, move)))});

    std::set<SlowRules::Spot> resting;
    for (const KingStreak streak : position.streaks)
        if (streak.moves == 3) resting.insert(spot_of(streak.square));
    const auto slow =
        SlowRules(game.settings(), pieces_in(notation.diagram(position)), position.side, resting).outcomes();
    EXPECT_TRUE(fast == slow) << fast.size() << " moves against " << slow.size();
    EXPECT_EQ(game.count_moves(position), slow.size());
    EXPECT_EQ(game.is_forced(position), !moves.empty() && moves[0].captured);
}

TEST(DraughtsRules, AgreeWithSlowRules) {
    on_random_positions(
        2, 25, [](const auto& notation, const auto& position) { compare_with_slow_rules(notation, position); });
}

TEST(DraughtsRules, AgreeWithSlowRulesSlow) {
    on_random_positions(
        3, 500, [](const auto& notation, const auto& position) { compare_with_slow_rules(notation, position); });
}

TEST(DraughtsRules, SymmetricPositionsHaveTheSameTreeAndValue) {
    on_random_positions(4, 50, [](const auto& notation, const auto& position) {
        const auto& game = notation.rules();
        const BoardSize size = game.settings().board;
        ASSERT_EQ(game.symmetry_count(), game.settings().straight || (size.files % 2 && size.ranks % 2) ? 4 : 2);
        EXPECT_EQ(game.transform(position, 0), position);
        for (int symmetry = 1; symmetry < game.symmetry_count(); ++symmetry) {
            const auto image = game.transform(position, symmetry);
            EXPECT_EQ(game.transform(image, symmetry), position);
            EXPECT_EQ(game.count_leaves(image, 2), game.count_leaves(position, 2));
            EXPECT_EQ(game.evaluate(image), game.evaluate(position));
            EXPECT_EQ(game.plies_before_draw(image, {}), game.plies_before_draw(position, {}));
            EXPECT_EQ(game.key(image) == game.key(position), image == position);
            EXPECT_EQ(game.hash(image) == game.hash(position), image == position);
        }
    });
}

TEST(DraughtsRules, TurkishGoesAlongRanksAndFiles) {
    EXPECT_THAT(game_of("turkish", "W:Wd4:Bh7,h6")->legal_moves(), UnorderedElementsAre("d4-c4", "d4-e4", "d4-d5"));
    // A king cannot turn straight back, and a man on the far rank goes on as a man.
    EXPECT_THAT(game_of("turkish", "W:WKd4:Bb4,g4")->legal_moves(), UnorderedElementsAre("d4xa4", "d4xh4"));
    EXPECT_THAT(game_of("turkish", "W:Wd6:Bd7,e8,Kf3")->legal_moves(), ElementsAre("d6xf8"));
    EXPECT_EQ(game_of("turkish", "W:WKa1:Bh7")->end()->reason, "one piece each");
    EXPECT_EQ(game_of("turkish", "", "a3-a4 h6-h5 a4-b4 h5-g5")->reversible_plies(), 2);
    EXPECT_EQ(game_of("turkish", "W:Wa2,a3:Bh6,h7", "a3b3 h6g6 b3a3 g6h6 a3b3 h6g6 b3a3 g6h6")->end()->reason,
              "repetition");
    EXPECT_REFUSED(game_of("turkish 8x8i"), "every square");
}

TEST(DraughtsRules, RussianManGoesOnAsAKing) {
    const auto game = game_of("russian", "W:Wh6:Bg7,c5,d2");
    EXPECT_THAT(game->legal_moves(), ElementsAre("h6:e1"));
    EXPECT_THAT(game->trace(0).path, ElementsAre("h6", "f8", "b4", "e1"));
    EXPECT_THAT(game->trace(0).captured, ElementsAre("g7", "c5", "d2"));
    EXPECT_EQ(game->trace(0).promotion, "king");
    game->play(0);
    EXPECT_EQ(game->position(), "B:WKe1:B");
}

TEST(DraughtsRules, ASideWithoutPiecesHasLost) {
    EXPECT_EQ(game_of("international", "B:W50:B")->end().value().result, Result::loss);
}

TEST(DraughtsRules, DuplicatesAreMergedOrKept) {
    constexpr std::string_view ring = "W:W38:B32,33,22,23";
    EXPECT_THAT(game_of("international", ring)->legal_moves(), ElementsAre("38x38"));
    EXPECT_THAT(game_of("international duplicates=keep", ring)->legal_moves(),
                UnorderedElementsAre("38x27x18x29x38", "38x29x18x27x38"));
    EXPECT_EQ(game_of("international duplicates=keep", ring, "38x38")->position(), "B:W38:B");
}

TEST(DraughtsRules, FrisianKingRestsAfterThreeMoves) {
    const auto game = game_of("frisian", "W:WK47,50:B1,2", "47-41 1-6 41-47 2-7 47-42 7-11");
    EXPECT_EQ(game->position(), "W:WK42,50:B6,11:S42=3");
    EXPECT_THAT(game->legal_moves(), UnorderedElementsAre("50-44", "50-45"));
    EXPECT_REFUSED(game->read_move("42-47"), "more than 3 plain moves in a row");
    EXPECT_EQ(game_of("frisian", game->position())->hash(), game->hash());
    EXPECT_NE(game_of("frisian", "W:WK42,50:B6,11")->hash(), game->hash());
    game->play_moves("50-45");
    EXPECT_EQ(game->position(), "B:WK42,45:B6,11");
}

TEST(DraughtsRules, FrisianCountEndsWithTheKingOrTheLastMan) {
    EXPECT_EQ(game_of("frisian", "W:WK47:B1,2", "47-41")->position(), "B:WK41:B1,2");
    EXPECT_EQ(game_of("frisian", "B:WK47,7:B1:S47=2", "1x12")->position(), "W:WK47:B12");
    EXPECT_EQ(game_of("frisian", "B:WK7,47:B1:S7=2", "1x12")->position(), "W:W47:B12");
}

TEST(DraughtsRules, RefusesAPositionWithEndlessWaysToCaptureSlow) {
    std::string lattice = "W:WKa1:B";
    for (int rank = 2; rank <= 14; rank += 2)
        for (char file = 'b'; file <= 'n'; file += 2) lattice += fmt::format("{}{},", file, rank);
    EXPECT_REFUSED(game_of("international 15x15", lattice), "too many ways to capture");
}

}  // namespace
}  // namespace lasker::draughts
