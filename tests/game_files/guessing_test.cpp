#include <gmock/gmock.h>

#include "base/random.hpp"
#include "game_files/writer.hpp"
#include "games/open.hpp"
#include "games/unclear_game.hpp"
#include "reading.hpp"
#include "support/refusal.hpp"

namespace lasker::test {
namespace {

std::vector<std::string> games_in(const std::string& text, const std::string& name = "games.pdn") {
    std::vector<std::string> games;
    for (const GameRecord& record : read_games(GameReader::from_text(text, {}, name)))
        games.push_back(record.first->info().spec.text());
    return games;
}

std::vector<std::string> candidates_of(const std::string& text, const std::string& name = "games.pdn") {
    try {
        games_in(text, name);
        return {};
    } catch (const UnclearGame& unclear) {
        EXPECT_THAT(unclear.doubt, testing::Not(testing::HasSubstr("--")));
        return unclear.candidates;
    }
}

std::string untagged_random_game(std::string_view name, Random& random) {
    const auto state = open_game({std::string(name)});
    const auto first = state->clone();
    while (state->move_count() > 0 && state->played().size() < 100) state->play(random.below(state->move_count()));
    return write_numbered(*first, state->played()) + "\n\n";
}

TEST(Guessing, TheMovesOfAFileShowItsGame) {
    Random random(1);
    for (const std::string_view name : game_names()) {
        if (name == "killer") continue;  // it only forbids some moves of international draughts
        if (open_game({std::string(name)})->info().abilities.unusual_goal) continue;
        std::string file;
        // Russian draughts allows nearly every Brazilian move, so that takes many games to tell.
        const std::size_t count = name == "brazilian" ? 60 : 12;
        for (std::size_t game = 0; game < count; ++game) file += untagged_random_game(name, random);
        EXPECT_EQ(games_in(file), std::vector(count, std::string(name)));
    }
}

TEST(Guessing, TheWholeFileDecidesForEveryGame) {
    const std::string russian_or_czech = "1. c3-d4 d6-c5 *\n";
    // White then declines a capture backward, which only Czech men cannot make.
    const std::string czech = "1. c3-b4 b6-a5 2. b4-c5 d6xb4 3. a3xc5 a5-b4 4. g3-h4 *\n";
    EXPECT_THAT(games_in(russian_or_czech), testing::ElementsAre("russian"));
    EXPECT_THAT(games_in(russian_or_czech + czech), testing::ElementsAre("czech", "czech"));
}

TEST(Guessing, ShortGamesTakeAfterTheOthers) {
    using testing::ElementsAre;
    EXPECT_THAT(games_in("[Round \"1\"] 0-1\n1. a3-b4 *\n1. c3-d4 f6-g5 *"),
                ElementsAre("russian", "russian", "russian"));
    EXPECT_THAT(games_in("[Round \"1\"] 2-0\n[GameType \"40\"] 1. 32-28 *"), ElementsAre("frisian", "frisian"));
    EXPECT_THAT(games_in("1. e4 e5 *\n[Round \"2\"] 1-0", ""), ElementsAre("chess", "chess"));
}

TEST(Guessing, TooFewMovesNameTheCandidates) {
    using testing::IsSupersetOf;
    EXPECT_THAT(candidates_of("[White \"A\"] 2-0"), IsSupersetOf({"laska", "international", "english", "chess"}));
    EXPECT_THAT(candidates_of("1. c3-d4 *"), IsSupersetOf({"laska", "russian"}));
    EXPECT_THAT(candidates_of("1. 9-13 *", "a.txt"), IsSupersetOf({"laska", "english"}));
    EXPECT_THAT(candidates_of("[FEN \"W:W21,22:B9,10\"] *"), IsSupersetOf({"international", "english"}));
    EXPECT_THAT(games_in("1. c3-d4 *", "score.txt"), testing::ElementsAre("laska"));
    EXPECT_THAT(games_in("1. c3-d4 e5xc3 *"), testing::ElementsAre("laska"));
}

TEST(Guessing, SaysWhatItChoseAndSurvivesASlip) {
    std::vector<std::string> warnings;
    EXPECT_THAT(
        read_each("1. 11-15 23-19 *\n1. 9-13 22-18 2. 1-2 *\n1. 32-28 19-23 *\n1. 10-14 24-20 *", heard_in(warnings)),
        testing::ElementsAre("11-15 23-19", testing::HasSubstr("fits english best"), "32-28 19-23", "10-14 24-20"));
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("read as english"),
                                               testing::HasSubstr("(game 3): its moves are not those of english")));
}

TEST(Guessing, APageIsToldOfNoOption) {
    std::vector<std::string> said;
    ReadOptions options = heard_in(said);
    options.names_options = false;
    for (const std::string& result :
         read_each("[White \"\xE9\"] 11-15 23-19 1-2 *\n11-15 *\n[GameType \"50\"] *", options))
        said.push_back(result);
    EXPECT_THAT(said, testing::AllOf(testing::SizeIs(5), testing::Each(testing::Not(testing::HasSubstr("--")))));
}

}  // namespace
}  // namespace lasker::test
