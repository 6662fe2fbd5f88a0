#include <gmock/gmock.h>

#include "games/draughts/fixtures.hpp"
#include "games/draughts/game_type.hpp"
#include "support/refusal.hpp"

namespace lasker::draughts {
namespace {

Layout layout_of(std::string_view spec) { return Layout(choose_variant(read_spec(spec)).settings); }
std::string normal_spec(std::string_view spec) { return game_of(spec)->info().spec.text(); }

TEST(DraughtsLayout, TakesTheNarrowestWord) {
    EXPECT_EQ(layout_of("international").bits(), 54);
    EXPECT_EQ(layout_of("frisian").bits(), 63);
    EXPECT_FALSE(layout_of("ktar-11").is_turned());
    EXPECT_TRUE(layout_of("ktar-12").is_turned());
    EXPECT_EQ(layout_of("ktar-12").bits(), 64);
    EXPECT_EQ(layout_of("international 19x10").square_count(), 95);
    EXPECT_EQ(layout_of("international 14x14").square_count(), 98);
}

TEST(DraughtsLayout, EveryStepOfEveryBoardIsAShift) {
    int boards = 0;
    for (int files = 4; files <= 64; ++files)
        for (int ranks = 4; files * ranks <= 200; ++ranks)
            for (const int kind : {0, 1, 2, 3}) {
                const Layout layout({.board = {files, ranks, kind % 2 == 1}, .orthogonal_captures = kind >= 2});
                std::map<int, Place> places;
                for (int number = 0; number < layout.square_count(); ++number)
                    places[layout.bit_of_number(number)] = layout.place_of(layout.bit_of_number(number));
                ASSERT_EQ(int(places.size()), (files * ranks + 1 - kind % 2) / 2);
                for (const auto& [bit, place] : places)
                    for (int direction = 0; direction < layout.direction_count(); ++direction) {
                        const Place next{place.file + layout.displacement(direction).file,
                                         place.rank + layout.displacement(direction).rank};
                        const int shifted = bit + layout.offset(direction);
                        ASSERT_TRUE(layout.holds(next) ? layout.bit_at(next) == shifted : !places.contains(shifted))
                            << layout.size().text();
                    }
                ++boards;
            }
    EXPECT_GT(boards, 1000);
}

TEST(DraughtsVariants, SpecKeepsOnlyDepartures) {
    EXPECT_EQ(normal_spec("russian 8x8 king=flying ranks=03 draws=brazilian duplicates=merge"), "russian");
    EXPECT_EQ(normal_spec("english 10x10 ranks=4 first=white"), "english 10x10 first=white");
    EXPECT_EQ(normal_spec("international king=short landing=next"), "international king=short");
    EXPECT_EQ(normal_spec("english draws=killer"), "english draws=international");
}

TEST(DraughtsVariants, StartPositions) {
    EXPECT_EQ(game_of("international 4x4")->position(), "W:W7,8:B1,2");
    EXPECT_EQ(game_of("english ranks=1")->position(), "B:W29,30,31,32:B1,2,3,4");
    EXPECT_EQ(game_of("thai")->position(), "B:W1,2,3,4,5,6,7,8:B25,26,27,28,29,30,31,32");
    EXPECT_EQ(game_of("russian 4x5i first=black")->position(), "B:Wb1,d1:Bb5,d5");
}

TEST(DraughtsVariants, RefusalsNameTheCause) {
    EXPECT_REFUSED(game_of("international 16x16"), "too large: its layout needs 135 bits");
    EXPECT_REFUSED(game_of("international 60000x60000"), "too large");
    EXPECT_REFUSED(game_of("international 3x8"), "too small");
    EXPECT_REFUSED(game_of("international huffing=yes"), "no rule 'huffing'");
    EXPECT_REFUSED(game_of("international king=long"), "short, flying");
    EXPECT_REFUSED(game_of("international king=short landing=killer"), "contradict");
    EXPECT_REFUSED(game_of("english landing=free"), "contradict");
    EXPECT_REFUSED(game_of("english ranks=4"), "from 1 to 3 ranks");
    EXPECT_REFUSED(game_of("english draws=chess"), "one of: none, international");
    EXPECT_REFUSED(game_of("", "W:W31-50:B1-20"), "give --game");
}

TEST(DraughtsVariants, LosingIsWonByTheSideWithoutAMove) {
    for (const std::string_view spec : {"losing", "international goal=losing"}) {
        EXPECT_EQ(game_of(spec, "B:W28:B23", "23x32")->end()->result, Result::win) << "no pieces";
        EXPECT_EQ(game_of(spec, "W:W46:B41,37")->end()->result, Result::win) << "blocked";
    }
    EXPECT_FALSE(game_of("losing", "W:WK46:BK4:H200")->end()) << "only repetition draws";
}

TEST(DraughtsVariants, BreakthroughEndsWithTheFirstKing) {
    const auto end = game_of("breakthrough", "W:W7,28:B45", "7-1")->end();
    EXPECT_EQ(end->result, Result::loss);
    EXPECT_EQ(end->reason, "breakthrough");
    EXPECT_FALSE(game_of("breakthrough", "W:W11:B7,8,20", "11x13")->end()) << "it only passed the far rank";
    EXPECT_EQ(game_of("breakthrough", "W:W46:B41,37")->end()->reason, "no legal move");
    EXPECT_REFUSED(game_of("breakthrough", "W:WK1:B20"), "the first king ends the game");
}

TEST(DraughtsVariants, FryskIsFrisianWithFiveMenEach) {
    EXPECT_EQ(game_of("frysk")->position(), "W:W46,47,48,49,50:B1,2,3,4,5");
    EXPECT_EQ(game_of("frysk", "W:W28:B27", "28x26")->position(), game_of("frisian", "W:W28:B27", "28x26")->position());
}

TEST(DraughtsGameType, HasTheNumbersOfLidraughts) {
    for (const auto& [number, name] : {std::pair{"96", "breakthrough"}, {"97", "frysk"}, {"98", "losing"}}) {
        EXPECT_EQ(spec_of_game_type(number).text(), name);
        EXPECT_EQ(spec_of_game_type(game_of(name)->info().game_type).text(), name);
    }
}

// The table of the PDN 3.0 standard.
TEST(DraughtsGameType, MatchesTheStandard) {
    const std::map<std::string, std::string> standard{
        {"international", "20,W,10,10,N2,0"}, {"english", "21,B,8,8,N1,0"},
        {"italian", "22,W,8,8,N2,1"},         {"pool", "23,B,8,8,N1,0"},
        {"spanish", "24,W,8,8,N1,1"},         {"russian", "25,W,8,8,A0,0"},
        {"brazilian", "26,W,8,8,A0,0"},       {"canadian", "27,W,12,12,N2,0"},
        {"czech", "29,W,8,8,A0,0"},           {"thai", "31,B,8,8,N2,0"},
        {"frisian", "40,W,10,10,N2,0"},       {"spantsireti", "41,W,10,8,A0,0"}};
    for (const auto& [name, type] : standard) {
        EXPECT_EQ(game_of(name)->info().game_type, type);
        EXPECT_EQ(spec_of_game_type(type).text(), name);
        EXPECT_EQ(spec_of_game_type(type.substr(0, 2)).text(), name);
    }
    EXPECT_EQ(game_of("killer")->info().game_type, "");
}

TEST(DraughtsGameType, CarriesTheBoardAndTheFirstPlayer) {
    for (const std::string_view spec :
         {"international 10x12i", "english first=white", "russian 6x6 first=black", "thai first=white", "czech 24x4"})
        EXPECT_EQ(spec_of_game_type(game_of(spec)->info().game_type).text(), spec);
    EXPECT_EQ(spec_of_game_type("23,W,8,8,A0,0").text(), "pool first=white");
}

TEST(DraughtsGameType, ReadsWhatProgramsWrite) {
    EXPECT_EQ(spec_of_game_type("20,W,10,10,N1,0").text(), "international");
    EXPECT_EQ(spec_of_game_type(" 22, w, 8, 8, n2 ").text(), "italian");
    EXPECT_EQ(spec_of_game_type("21,W,8,8,N1,0").text(), "english");
    EXPECT_EQ(spec_of_game_type("30,W,8,8,A0,0").text(), "turkish");
    EXPECT_EQ(spec_of_game_type("28").text(), "spanish");
    EXPECT_EQ(spec_of_game_type("23,B,8,8,A1,1").text(), "pool");
    EXPECT_REFUSED(spec_of_game_type("50"), "not a draughts variant");
    EXPECT_REFUSED(spec_of_game_type(""), "not a draughts variant");
    EXPECT_REFUSED(spec_of_game_type("20,W,10"), "is written like");
    EXPECT_REFUSED(spec_of_game_type("23,B,8,8,N3,1"), "corner");
}

}  // namespace
}  // namespace lasker::draughts
