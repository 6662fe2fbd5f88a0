#include <fmt/core.h>
#include <gmock/gmock.h>

#include "conversation.hpp"

namespace lasker::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

std::string hub_output(const std::string& input) { return run_lasker({"engine", "hub", "--memory", "1"}, input).out; }

TEST(Hub, TheGreetingAloneSelectsInternationalDraughts) {
    const std::string output =
        run_lasker({"engine"}, "hub\ninit\nping\nunknown x=1\nstop\nponder-hit\nnew-game\nquit\nping\n").out;
    EXPECT_THAT(output, testing::StartsWith("id name=Lasker version="));
    EXPECT_THAT(output, HasSubstr("param name=threads value=1 type=int min=1 max="));
    EXPECT_THAT(output, HasSubstr("param name=game value=international type=enum values=\""));
    EXPECT_THAT(output, testing::EndsWith("wait\nready\npong\n"));
}

TEST(Hub, ACaptureNamesItsEndAndThenItsVictims) {
    std::string position = "W" + std::string(50, 'e');
    position[4] = 'W';
    position[13] = position[32] = position[20] = 'b';
    EXPECT_THAT(hub_output("pos pos=" + position + "\nlevel depth=3\ngo think\n"),
                ContainsRegex("done move=4x15(x13|x20|x32){3}\n"));
    EXPECT_THAT(hub_output("pos start moves=\"32-28 19-23\"\nlevel nodes=99\ngo think\n"),
                HasSubstr("done move=28x19x23"));
}

TEST(Hub, LevelsCombineAndInfoHasEveryField) {
    EXPECT_THAT(hub_output("pos start\nlevel depth=4\nlevel move-time=9999 other=1\ngo analyze\n"),
                ContainsRegex("info depth=4 score=-?[0-9]+\\.[0-9]{2} nodes=[0-9]+ time=[0-9.]+ nps=[0-9.]+ "
                              "pv=\"[^\n]*\"\ndone move=3[1-5]-[23][0-9] ponder="));
    EXPECT_THAT(hub_output("pos start\nlevel time=0 inc=0.02 moves=3\ngo think\n"), HasSubstr("done move=3"));
}

TEST(Hub, ABadLineIsReportedAndChangesNothing) {
    for (const std::string line :
         {"level depth=x", "level move-time=nan", "set-param name=variant value=halma", "set-param name=none value=1"})
        EXPECT_THAT(hub_output("pos start moves=\"32-28 19-23\"\n" + line + "\nlevel depth=1\ngo think\n"),
                    ContainsRegex("^error message=\"[^\"\n]*\"\n.*done move=28x19x23"))
            << line;
}

TEST(Hub, AfterARefusedPositionThereIsNoMoveUntilAGoodOne) {
    const std::string good = "pos start moves=\"32-28 19-23\"\n";
    const std::string go = "level depth=1\ngo think\n";
    for (const std::string line : {"pos pos=Wbbb\n", "pos pos=\n", "pos start moves=\"32-28 1-2\"\n"})
        EXPECT_THAT(hub_output(fmt::format("{0}{1}{2}{0}{2}", good, line, go)),
                    ContainsRegex("^(error message=\"[^\"\n]*\"\n){2}done\ninfo .*done move=28x19x23"))
            << line;
}

TEST(Hub, ParametersChooseTheGame) {
    EXPECT_THAT(hub_output("set-param name=variant value=killer\nhub\n"), HasSubstr("name=game value=killer"));
    EXPECT_THAT(hub_output("set-param name=game value=russian\nset-param name=variant value=normal\nhub\n"),
                HasSubstr("name=game value=russian"));
}

TEST(Hub, TheVariantsOfScanAndPydraughtsHaveTheirNames) {
    for (const auto& [variant, game] : {std::pair{"bt", "breakthrough"},
                                        {"losing", "losing"},
                                        {"antidraughts", "losing"},
                                        {"frysk!", "frysk"},
                                        {"russian", "russian"}})
        EXPECT_THAT(hub_output(fmt::format("set-param name=variant value={}\nhub\n", variant)),
                    HasSubstr(fmt::format("name=game value={} ", game)));
    EXPECT_THAT(hub_output("set-param name=variant value=russian\nset-param name=variant value=normal\nhub\n"),
                HasSubstr("name=game value=international"));
}

std::string hub_answer(std::string_view variant, std::string_view before, std::string_view position,
                       std::string_view moves) {
    return hub_output(
        fmt::format("hub\nset-param name=variant value={}\ninit\n{}pos pos={} moves=\"{}\"\nlevel depth=1\ngo think\n",
                    variant, before, position, moves));
}

const std::string small_start = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

// The positions and moves are as pydraughts 0.6 writes them.
TEST(Hub, PydraughtsHasItsOwnSquares) {
    for (const std::string_view variant : {"russian", "brazilian"}) {
        EXPECT_THAT(hub_answer(variant, "", small_start, ""), ContainsRegex("done move=(9|1[0-2])-1[3-6]"));
        EXPECT_THAT(hub_answer(variant, "", small_start, "10-14 23-19"), HasSubstr("done move=14x23x19"));
    }
    EXPECT_THAT(hub_answer("english", "", small_start, ""), ContainsRegex("done move=(9|1[0-2])-1[3-6]"));
    EXPECT_THAT(hub_answer("english", "", small_start, "11-15 22-18"), HasSubstr("done move=15x22x18"));
    EXPECT_THAT(hub_answer("italian", "", small_start, ""), ContainsRegex("done move=2[1-4]-"));
    const std::string turkish = "Weeeeeeeebbbbbbbbbbbbbbbbeeeeeeeeeeeeeeeewwwwwwwwwwwwwwwweeeeeeee";
    EXPECT_THAT(hub_answer("turkish", "", turkish, "17-25 41-33"), HasSubstr("done move=25x57x"));
}

TEST(Hub, OtherClientsNumberFromTheTopLeft) {
    for (const std::string_view before : {"new-game\n", "set-param name=squares value=hub\n"})
        EXPECT_THAT(hub_answer("russian", before, small_start, ""), ContainsRegex("done move=2[1-4]-"));
    EXPECT_THAT(hub_answer("russian", "", small_start, "22-18 11-15"), HasSubstr("done move=18x11x15"));
    EXPECT_THAT(hub_answer("english", "", 'B' + small_start.substr(1), ""), ContainsRegex("done move=(9|1[0-2])-"));
    EXPECT_THAT(hub_answer("russian", "set-param name=squares value=hub\n", small_start, "10-14"), HasSubstr("error"));
    EXPECT_THAT(hub_answer("russian", "new-game\n", small_start, "10-14 23-19"), HasSubstr("done move=14x23x19"));
}

TEST(Hub, ThreadsPingPonderAndStop) {
    Conversation engine(lasker_command("engine --game international --memory 1 --no-book"));
    engine.ask("pos start\nlevel infinite\ngo analyze", "info depth");
    EXPECT_THAT(engine.ask("ping", "pong"), testing::Not(testing::Contains(HasSubstr("done"))));
    EXPECT_THAT(engine.ask("stop", "done").back(), HasSubstr("move=3"));
    engine.ask("pos start moves=32-28\nlevel move-time=0.001\ngo ponder", "info depth=6");
    EXPECT_THAT(engine.ask("ponder-hit", "done").back(), ContainsRegex("move=(1[6-9]|20)-"));
}

}  // namespace
}  // namespace lasker::test
