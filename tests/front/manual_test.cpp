#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>

#include "base/files.hpp"
#include "base/text.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace lasker::test {
namespace {

const std::filesystem::path checkout = LASKER_SOURCE_DIR;

std::vector<std::filesystem::path> manual_pages() {
    std::vector<std::filesystem::path> pages{checkout / "README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(checkout / "docs"))
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    return pages;
}

std::vector<std::string> all_matches(const std::string& text, const std::regex& pattern) {
    return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), {}};
}

// The commands in a page's `sh` blocks, without their --memory.
std::vector<std::string> examples_in(const std::filesystem::path& page) {
    const std::string text = std::regex_replace(read_file(page, 1 << 20), std::regex(R"(\\\n| --memory \w+)"), " ");
    std::vector<std::string> examples;
    bool in_shell = false;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("```")) in_shell = line == "```sh";
        if (in_shell && (line.starts_with("lasker ") || line.starts_with("./run ")))
            examples.push_back("lasker" + std::string(line.substr(line.find(' '))));
    }
    return examples;
}

// An example gets a second and then Ctrl-C. One that needs what such an example would have written is left out.
TEST(Manual, SlowExamplesAreAccepted) {
    const Scratch scratch;
    const auto run = [&](const std::string& command) {
        return run_shell(fmt::format("cd {} && export PATH={}:$PATH XDG_DATA_HOME=$PWD && {}",
                                     shell_quote(scratch.path()), shell_quote(LASKER_BUILD_DIR), command));
    };
    ASSERT_EQ(run("mkdir data && lasker table build KRvKN").status, 0);
    scratch.write("studies.pgn", "[FEN \"7k/8/6K1/8/8/8/8/R7 w\"]\n\n1. Ra8# 1-0\n");
    scratch.write("level.txt", "c3-d4 e5xc3\n");
    scratch.write("old.pdn", "1. 11-15 23-19 *\n");
    scratch.write("games.pgn", "1. e4 *\n\n1. d4 *\n\n1. c4 *\n");

    const std::regex elsewhere("^lasker serve|old/lasker|mobydam");
    int count = 0;
    for (const auto& page : manual_pages()) {
        for (const std::string name : {"game.pdn", "games.pdn"}) scratch.write(name, "1. c3-d4 e5xc3 *\n");
        std::vector<std::string> unwritten;
        for (const std::string& example : examples_in(page)) {
            if (std::regex_search(example, elsewhere)) continue;
            const bool can_run = std::ranges::none_of(
                unwritten, [&](const std::string& file) { return example.find(file) != std::string::npos; });
            const Finished finished = can_run ? run("timeout -s INT -k 20 1 " + example) : Finished{124};
            count += can_run;
            EXPECT_THAT(finished.status, testing::AnyOf(0, 124)) << page << ": " << example << '\n' << finished.err;
            if (finished.status != 124) continue;
            std::ranges::move(all_matches(example, std::regex(R"(--(?:out|proof) (\S+))")),
                              std::back_inserter(unwritten));
            if (example.starts_with("lasker table build")) unwritten.emplace_back("lasker table ");
        }
    }
    EXPECT_GT(count, 40);
}

TEST(Manual, LinksLeadSomewhere) {
    const auto anchors_of = [](const std::filesystem::path& page) {
        std::vector<std::string> anchors = all_matches(read_file(page, 1 << 20), std::regex("\n#+ (.*)"));
        for (std::string& anchor : anchors) {
            anchor = std::regex_replace(lower_case(anchor), std::regex("[^a-z0-9 _-]"), "");
            std::ranges::replace(anchor, ' ', '-');
        }
        return anchors;
    };
    for (const auto& page : manual_pages())
        for (const std::string& link : all_matches(read_file(page, 1 << 20), std::regex(R"(\]\(([^):]+)\))"))) {
            const auto parts = split(link, '#');
            const auto target = parts[0].empty() ? page : page.parent_path() / parts[0];
            EXPECT_TRUE(exists(target)) << page << ": " << link;
            if (parts.size() > 1) {
                EXPECT_THAT(anchors_of(target), testing::Contains(parts[1])) << page << ": " << link;
            }
        }
}

}  // namespace
}  // namespace lasker::test
