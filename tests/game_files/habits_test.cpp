// Files as sites, magazines and other countries write them.

#include <gmock/gmock.h>

#include "base/random.hpp"
#include "game_files/writer.hpp"
#include "games/open.hpp"
#include "reading.hpp"
#include "support/refusal.hpp"

namespace lasker::test {
namespace {

std::string game_and_moves(const std::string& text) {
    const GameRecord record = read_one(text);
    return record.first->info().spec.text() + ": " + main_line(record);
}

TEST(Habits, PieceLettersOfOtherLanguages) {
    Random random(1);
    for (const std::string_view letters : {"KDTLS", "KDTLP", "RDTFC", "RDTAC"})
        for (int game = 0; game < 10; ++game) {
            const auto state = open_game({"chess"});
            while (state->move_count() > 0 && state->played().size() < 200)
                state->play(random.below(state->move_count()));
            std::string text = write_numbered(*open_game({"chess"}), state->played());
            for (char& letter : text)
                if (const auto kind = std::string_view("KQRBN").find(letter); kind < 5) letter = letters[kind];
            ASSERT_EQ(read_one(text).last()->position(), state->position()) << text;
        }
    EXPECT_EQ(main_line(read_one("Pf3 Pf6")), "Nf3 Nf6");
    EXPECT_EQ(main_line(read_one("1. Pf3 Pe5 2. Nc3")), "f3 e5 Nc3");
    EXPECT_EQ(main_line(read_one("1. C4 D5 2. CXD5")), "c4 d5 cxd5");
    EXPECT_EQ(main_line(read_one("1. e4 e5 2. Re2")), "e4 e5 Ke2");
    EXPECT_THAT(read_one("1. e4 e5 (1... Sf6)").moves[1].variations, testing::SizeIs(1));
    EXPECT_REFUSED(read_one("1. Sf3 Sf6 2. Lb5"), "move 2.");
}

TEST(Habits, ABadSideLineCostsOnlyItself) {
    std::vector<std::string> warnings;
    const std::string moves = "1. e4 (1. -- e5) (1. d4 Z0 2. c4!? (2. Bf4 {too})) 1... e5 (1... Ke5 $2) *";
    const GameRecord record = read_one(moves, heard_in(warnings));
    EXPECT_EQ(main_line(record), "e4 e5");
    EXPECT_THAT(record.moves[0].variations, testing::SizeIs(1));
    EXPECT_THAT(warnings,
                testing::ElementsAre(testing::HasSubstr("move 1. is a null move"),
                                     testing::HasSubstr("move 1... is a null move"), testing::HasSubstr("'Ke5'")));
    EXPECT_THAT(write_game(record), testing::HasSubstr(moves));
}

TEST(Habits, GamesFollowOneAnotherWithNothingBetween) {
    using testing::ElementsAre;
    EXPECT_THAT(read_each("1. e4 e5 2. Nf3 1. d4 d5\n1. c4\n\nThe last\n1.f4"),
                ElementsAre("e4 e5 Nf3", "d4 d5", "c4", "f4"));
    EXPECT_THAT(read_each("1. e4 {so} 1. ... e5 (1. ... c5) 2. d4"), ElementsAre("e4 e5 d4"));
    EXPECT_THAT(read_each("1. e4 (1. d4) 1. e5"), ElementsAre("e4 e5"));
    EXPECT_THAT(read_each("1. e4 e5 2. Ke3\n1. d4"), ElementsAre(testing::HasSubstr("illegal"), "d4"));
}

TEST(Habits, Typography) {
    const GameRecord record = read_one("[White “Ann”]\n1. e2—e4+− ♞f6 ↑ 2. e5→ Nd5 =/∞ 3. c4⩲ ½–½");
    EXPECT_EQ(record.tag("White"), "Ann");
    EXPECT_EQ(record.outcome, Outcome::draw);
    std::vector<Glyph> glyphs;
    for (const RecordedMove& recorded : record.moves) glyphs.push_back(recorded.glyphs.at(0));
    EXPECT_THAT(glyphs, testing::ElementsAre(18, 36, 40, 44, 14));
    EXPECT_EQ(read_one("[Result \"0–1\"] 1. e4").outcome, Outcome::black_wins);
    EXPECT_EQ(read_one("1. e4 1:0").outcome, Outcome::white_wins);
}

TEST(Habits, GameTypesAndVariantsOfSites) {
    EXPECT_EQ(game_and_moves("[GameType \"99\"] [FEN \"W:W31:B1:H0:F1\"] 31-27"), "international: 31-27");
    EXPECT_EQ(game_and_moves("[GameType \"97\"] 1. 46-41"), "frysk: 46-41");
    EXPECT_EQ(game_and_moves("[GameType \"98\"] 1. 32-28"), "losing: 32-28");
    EXPECT_EQ(game_and_moves("[GameType \"28,W,8,8,N1,1\"] 1. 10-14"), "spanish: 10-14");
    EXPECT_EQ(game_and_moves("[GameType \"21,W,8,8,N2,0\"] 1. 11-15 23-19"), "english: 11-15 23-19");
    EXPECT_EQ(game_and_moves("[GameType \"23,B,8,8,A1,1\"] 1. c3-d4 b6-a5"), "pool: 11-15 24-20");
    EXPECT_EQ(game_and_moves("[GameType \"23,B,8,8,A1,1\"] [FEN \"B:Wb6:Bc3\"] c3-d4 b6-a5"), "pool: 11-15 24-20");
    EXPECT_EQ(game_and_moves("[Variant \"American/English\"] 1. c3-d4 b6-a5"), "english: 11-15 24-20");
    EXPECT_EQ(game_and_moves("[Variant \"Portuguese\"] 1. 10-14"), "spanish: 10-14");
    EXPECT_EQ(read_one("[GameType \"40\"] [FEN \"W:WK42,50:B6,11:H0:F1:+0+242\"] *").first->position(),
              "W:WK42,50:B6,11:S42=2");
    EXPECT_REFUSED(read_one("[GameType \"95\"] 1. 32-28"), "not a draughts variant");
}

TEST(Habits, PositionsAreMendedWithAWarning) {
    std::vector<std::string> warnings;
    EXPECT_EQ(read_one("[GameType \"21\"] [FEN \"B:W2,20:B30\"] *", heard_in(warnings)).first->position(),
              "B:WK2,20:BK30");
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("man on 2 stands on its crowning rank")));
    EXPECT_EQ(game_and_moves("[GameType \"20\"] [FEN \"?:W31:B1\"] 1-6"), "international: 1-6");
    EXPECT_EQ(read_one("[FEN \"r3k2r/8/8/8/8/8/8/R3K3 w HAa - 0 1\"] *").first->position(),
              "r3k2r/8/8/8/8/8/8/R3K3 w Qq - 0 1");
}

TEST(Habits, ShortMovesOfRussianBooks) {
    EXPECT_EQ(game_and_moves("1. cd4 dc5 2. bc3 fg5 3. cb4 gh4 4. b:d6 e:c"),
              "russian: c3-d4 d6-c5 b2-c3 f6-g5 c3-b4 g5-h4 b4:d6 e7:c5");
    const std::string start = "[GameType \"25\"] [FEN \"W:Wb2,f2,f4:Bh8\"] ";
    EXPECT_EQ(main_line(read_one(start + "bс3")), "b2-c3");  // with a Cyrillic letter
    EXPECT_REFUSED(read_one(start + "fg"), "write one of: f");
    EXPECT_REFUSED(read_one(start + "de3"), "no move starts and ends there");
    EXPECT_EQ(main_line(read_one("[GameType \"25\"] [FEN \"W:Wb2:Bc3,c5,h8\"]\nb:b6")), "b2:b6");
}

TEST(Habits, LaskaByNumbers) {
    EXPECT_EQ(game_and_moves("1. 9-13 17x9 2. 5-9-13"), "laska: c3-d4 e5xc3 b2xd4");
    EXPECT_EQ(game_and_moves("[LaskerGame \"laska 3x3\"] 1-3 5x1"), "laska 3x3: a1-b2 c3xa1");
    EXPECT_REFUSED(read_one("9-26", {{"laska"}}), "whose squares are 1 to 25");
}

TEST(Habits, LaterMovesShowWhichCaptureWasMeant) {
    const std::string start = "[GameType \"20\"] [FEN \"W:WK4:B13,20,32,37\"] 1. 4x15 ";
    EXPECT_EQ(main_line(read_one(start + "37-41")), "4x27x38x15 37-41");
    EXPECT_EQ(main_line(read_one(start + "32-38")), "4x31x42x15 32-38");

    std::vector<std::string> warnings;
    const GameRecord record =
        read_one("[GameType \"20\"] [FEN \"B:WK4:B1,13,20,32,37\"] 1... 1-6 2. 4x15! {wins} 2-0", heard_in(warnings));
    EXPECT_EQ(main_line(record), "1-6");
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("'4x15' (ply 2) is ambiguous")));
    EXPECT_THAT(write_game(record), testing::HasSubstr("1... 1-6 2. 4x15! {wins} *"));
}

}  // namespace
}  // namespace lasker::test
