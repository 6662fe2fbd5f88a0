#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace lasker::test {
namespace {

TEST(Install, SlowProgramsLoadNoLibraryFromTheCurrentDirectory) {
    const Scratch scratch;
    scratch.write("libstdc++.so.6", "not a library");
    EXPECT_EQ(
        run_shell(fmt::format("cd {} && {}/laska -g -d 5", shell_quote(scratch.path()), shell_quote(LASKER_BUILD_DIR)))
            .out,
        "116 leaves\n");
}

TEST(Install, GivesProgramsAManualAndALibraryForTheExampleSlow) {
    const Scratch scratch;
    const auto run = [&](std::string_view command) {
        const Finished finished = run_shell(fmt::format("cd {} && {}", shell_quote(scratch.path()), command));
        EXPECT_EQ(finished.status, 0) << command << finished.out << finished.err;
        return finished.out;
    };
    run(fmt::format("cmake --install {} --prefix usr && cp -r usr/share/doc/lasker/examples/library example",
                    shell_quote(LASKER_BUILD_DIR)));
    run("usr/bin/lasker table build KQvK --metric dtm --tables tables");
    EXPECT_EQ(run("usr/bin/laska -g -d 5"), "116 leaves\n");
    EXPECT_THAT(run("cat usr/share/man/man1/lasker.1"), testing::HasSubstr(".SS lasker table build"));

    run("cmake -S example -B built -G Ninja -DCMAKE_PREFIX_PATH=$PWD/usr && cmake --build built");
    EXPECT_EQ(run("built/best_move chess '7k/8/6K1/8/8/8/8/1Q6 w' tables"), "Qb8# from the tables\n");
    EXPECT_EQ(run("built/best_move chess '7k/8/6K1/8/8/8/8/1R6 w'"), "Rb8# by search\n");

    const auto complete = [&](std::string_view words) {
        return run(
            fmt::format("bash -c '. usr/share/bash-completion/completions/lasker; COMP_WORDS=(usr/bin/lasker {}); "
                        "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _lasker usr/bin/lasker ${{COMP_WORDS[-1]}} "
                        "${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}'",
                        words));
    };
    EXPECT_EQ(complete("table z"), "zugzwangs\n");
    EXPECT_EQ(complete("table find KQvK --und"), "--underpromotion\n");
    EXPECT_EQ(complete("show --game tur"), "turkish\n");
}

}  // namespace
}  // namespace lasker::test
