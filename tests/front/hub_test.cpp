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

TEST(Hub, ThreadsPingPonderAndStop) {
    Conversation engine(lasker_command("engine --game international --memory 1"));
    engine.ask("pos start\nlevel infinite\ngo analyze", "info depth");
    EXPECT_THAT(engine.ask("ping", "pong"), testing::Not(testing::Contains(HasSubstr("done"))));
    EXPECT_THAT(engine.ask("stop", "done").back(), HasSubstr("move=3"));
    engine.ask("pos start moves=32-28\nlevel move-time=0.001\ngo ponder", "info depth=6");
    EXPECT_THAT(engine.ask("ponder-hit", "done").back(), ContainsRegex("move=(1[6-9]|20)-"));
}

}  // namespace
}  // namespace lasker::test
