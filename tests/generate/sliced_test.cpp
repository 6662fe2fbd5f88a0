#include <gtest/gtest.h>

#include <set>

#include "base/files.hpp"
#include "base/random.hpp"
#include "games/open.hpp"
#include "generate/ending.hpp"
#include "solve/solver.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"
#include "tables/block_file.hpp"
#include "tables/sliced/draughts_index.hpp"
#include "tables/tablebase.hpp"

namespace lasker {
namespace {

class SlicedTables : public testing::Test {
protected:
    std::unique_ptr<Ending> built(const GameSpec& game, std::string_view name) {
        game_ = open_game(game);
        auto ending = open_ending(*game_, name);
        ending->build(job_, [](const BuiltTable& /*table*/) {});
        return ending;
    }
    SideStatistics white_to_move(const GameSpec& game, std::string_view name) {
        return built(game, name)->statistics(job_).sides[0];
    }
    TableValue probe(std::string_view position) {
        game_->set_position(position);
        return Tablebase(*game_, {.tables = job_.directory}).probe(*game_);
    }
    std::vector<std::string> positions_of(const Ending& ending, const PositionQuery& query = {}) const {
        std::vector<std::string> all;
        ending.find(job_, query, [&](const std::string& position) { return all.push_back(position), true; });
        return all;
    }
    void expect_sound(const GameSpec& game, std::string_view name) {
        const auto ending = built(game, name);
        const Verification check = ending->verify(job_, std::nullopt);
        EXPECT_THAT(check.faults, testing::IsEmpty()) << game.text() << ' ' << name;
        EXPECT_EQ(ending->statistics(job_).positions, ending->count({}).positions) << game.text() << ' ' << name;
        EXPECT_GE(check.positions, ending->count({}).positions);
    }

    test::Scratch scratch_;
    TableJob job_{.directory = scratch_.path(), .metric = Metric::dtm, .options = {.threads = 2}};
    std::unique_ptr<GameState> game_;
};

// The figures are Grimminck's and Halbersma's.
TEST_F(SlicedTables, SlowThreeKingsAgainstOneOnTenByTen) {
    const auto [white, black] = built({"international"}, "KKKvK")->statistics(job_).sides;
    EXPECT_EQ(white.positions, 921'200U);
    EXPECT_EQ(white.wins, 486'444U);
    EXPECT_EQ(white.losses, 0U);
    EXPECT_EQ(black.wins, 16'812U);
    EXPECT_EQ(black.losses, 40'586U);
    EXPECT_EQ(white.wins_by_depth.rbegin()->first, 15);
    EXPECT_LT(white.quiet_wins, white.quiet_positions);
    EXPECT_EQ(white_to_move({"international"}, "KvKKK").losses, 40'586U);
}

TEST_F(SlicedTables, SlowPublishedLongestWins) {
    const auto longest = [&](const GameSpec& game, std::string_view name) {
        return white_to_move(game, name).wins_by_depth.rbegin()->first;
    };
    EXPECT_EQ(longest({"english"}, "KKvK"), 33);
    EXPECT_EQ(longest({"english", "12x12"}, "KKvK"), 49);
    EXPECT_EQ(longest({"english", "7x6"}, "KKKvKK"), 63);
    EXPECT_EQ(longest({"international", "6x5"}, "KKvK"), 27);
    EXPECT_EQ(longest({"international", "10x8"}, "KKKvK"), 23);
    const SideStatistics wide = white_to_move({"international", "10x8"}, "KKKvK");
    EXPECT_EQ(wide.quiet_wins, wide.quiet_positions);
    EXPECT_EQ(longest({"international"}, "MvMM"), 33);
    EXPECT_EQ(probe("W:W23:B5,6").dtm_plies, 29);
    EXPECT_EQ(longest({"killer"}, "MMvM"), 63);
    EXPECT_EQ(probe("B:W23:B5,6").dtm_plies, 57);
}

// Chinook's counts, in which a side may have no piece.
TEST_F(SlicedTables, CountsEnglishPositions) {
    const sliced::DraughtsIndex<u64> index(draughts::NarrowDraughts({.board = {8, 8}, .ranks_of_men = 3}));
    for (const auto& [pieces, published] : std::map<int, u64>{{2, 6'972}, {5, 148'688'232}, {10, 34'778'882'769'216}}) {
        u64 total = 0;
        for (int men = 0; men <= pieces; ++men)
            for (int kings = 0; men + kings <= pieces; ++kings)
                for (int other_men = 0; men + kings + other_men <= pieces; ++other_men)
                    total += index.placements({men, kings, other_men, pieces - men - kings - other_men, Side::white});
        EXPECT_EQ(total, published);
    }
    EXPECT_EQ(open_ending(*open_game({"english"}), "kkk v kkk")->count({}).positions, 18'123'840U);
}

TEST_F(SlicedTables, SmallOnesAreSound) {
    expect_sound({"laska", "3x3"}, "2v2");
    expect_sound({"russian", "4x4"}, "KMvM");
}

TEST_F(SlicedTables, SlowTwoWorkersGiveTheBytesOfOne) {
    built({"english"}, "KKvKM");
    const std::string shared = scratch_.read("english.KKvKM.dtm.table");
    remove(job_.directory / "english.KKvKM.dtm.table");
    job_.options.threads = 1;
    built({"english"}, "KKvKM");
    EXPECT_EQ(scratch_.read("english.KKvKM.dtm.table"), shared);
}

TEST_F(SlicedTables, SlowEveryKindOfRuleIsSound) {
    for (const std::string rule : {"onward", "never", "any"}) expect_sound({"laska", "5x5", {{"rejump", rule}}}, "3v2");
    expect_sound({"laska"}, "2v2");
    expect_sound({"laska"}, "1v2");
    for (const std::string variant : {"russian", "italian", "spanish", "czech", "thai", "frisian", "killer", "pool"})
        expect_sound({variant, "6x6"}, "KMvKM");
    expect_sound({"frisian", "5x6"}, "KKMvM");
    expect_sound({"international", "7x6", {{"duplicates", "keep"}}}, "MvKM");
    expect_sound({"canadian"}, "MvM");
    job_.metric = Metric::dtc;
    expect_sound({"english", "6x6"}, "MMvM");
    EXPECT_REFUSED(built({"laska"}, "1v1"), "no dtc");
}

TEST_F(SlicedTables, SlowAgreeWithTheSolver) {
    Random random(1);
    for (const auto& [game, name] : std::vector<std::pair<GameSpec, std::string>>{
             {{"laska", "5x5"}, "2v2"}, {{"english", "6x6"}, "KMvM"}, {{"frisian", "6x6"}, "KMvK"}}) {
        const auto all = positions_of(*built(game, name));
        const auto solver = make_solver(*game_, {}, {});
        for (int round = 0; round < 30; ++round) {
            const std::string& position = all[random.below(all.size())];
            const TableValue value = probe(position);
            const Bounds bounds = solver->solve(*game_, {{}}, {}).front();
            EXPECT_EQ(value.verdict, verdict_of(bounds.result().value())) << position;
            EXPECT_EQ(value.dtm_plies, bounds.plies()) << position;
        }
    }
}

TEST_F(SlicedTables, SlowResultsAloneResumeAndAgreeWithDepths) {
    const SideStatistics depths = white_to_move({"laska", "5x5"}, "3v2");
    const auto results = built({"laska", "5x5"}, "3v2_wdl");
    const auto path = job_.directory / "laska_5x5.3v2.wdl.table";
    const std::string whole = read_file(path, mebibyte);
    remove(path);
    scratch_.write("laska_5x5.3v2.wdl.table.draft", whole.substr(0, whole.size() / 2));
    results->build(job_, [](const BuiltTable& /*table*/) {});
    EXPECT_EQ(read_file(path, mebibyte), whole);

    const SideStatistics alone = results->statistics(job_).sides[0];
    EXPECT_EQ(alone.wins, depths.wins);
    EXPECT_EQ(alone.losses, depths.losses);
    const Verification check = results->verify(job_, 500);
    EXPECT_EQ(check.positions, 500U);
    EXPECT_THAT(check.faults, testing::IsEmpty());
    EXPECT_NEAR(double(open_ending(*game_, "5v5")->count({}).positions), 2.3e10, 0.05e10);
}

class LaskaSkeletons : public SlicedTables {
protected:
    // With too little memory for frames, the same table is solved and counted one position at a time.
    void expect_as_by_positions(const GameSpec& game, std::string_view name) {
        SCOPED_TRACE(fmt::format("{} {}", game.text(), name));
        job_.directory = scratch_.path("frames");
        const auto ending = built(game, name);
        const auto counted = ending->count_quickly(job_);
        ASSERT_TRUE(counted);

        TableJob plain{.directory = scratch_.path("positions"), .metric = Metric::dtm, .options = job_.options};
        plain.options.memory = std::size_t(ending->plan(job_).back().least_memory) + 1;
        ASSERT_LT(ending->plan(plain).back().memory, ending->plan(job_).back().memory);
        ending->build(plain, [](const BuiltTable& /*table*/) {});
        const auto file = table_files(plain.directory).at(0);
        EXPECT_TRUE(read_file(file, 8 * mebibyte) == read_file(job_.directory / file.filename(), 8 * mebibyte));
        remove_all(plain.directory);

        plain.directory = job_.directory;
        plain.options.memory = 1;
        ASSERT_FALSE(ending->count_quickly(plain));
        const EndingStatistics expected = ending->statistics(plain);
        const auto figures = [](const SideStatistics& side) {
            return std::tuple(side.positions, side.wins, side.losses, side.quiet_positions, side.quiet_wins);
        };
        EXPECT_EQ(counted->statistics.positions, expected.positions);
        EXPECT_EQ(figures(counted->statistics.sides[0]), figures(expected.sides[0]));
        EXPECT_EQ(figures(counted->statistics.sides[1]), figures(expected.sides[1]));

        ZugzwangCount listed;
        const Tablebase tables(*game_, {.tables = job_.directory});
        ending->zugzwangs(job_, [&](const std::string& white, const std::string& /*black*/) {
            game_->set_position(white);
            listed.full_point += tables.probe(*game_).verdict == Verdict::loss &&
                                 tables.probe_other_side(*game_).verdict == Verdict::loss;
            return ++listed.all > 0;
        });
        EXPECT_EQ(counted->zugzwangs.all, listed.all);
        EXPECT_EQ(counted->zugzwangs.full_point, listed.full_point);
    }
};

TEST_F(LaskaSkeletons, ThreadsAgreeWithSinglePositions) { expect_as_by_positions({"laska", "5x5"}, "2v2_wdl"); }

TEST_F(LaskaSkeletons, SlowAgreeWithSinglePositions) {
    expect_as_by_positions({"laska", "3x3"}, "5v4_wdl");
    expect_as_by_positions({"laska", "5x5"}, "1v4_wdl");
    expect_as_by_positions({"laska", "5x5", {{"rejump", "any"}}}, "3v3_wdl");
    expect_as_by_positions({"laska", "7x7", {{"rejump", "never"}}}, "2v2_wdl");
}

TEST_F(SlicedTables, ZugzwangsAreAllThatProbingFinds) {
    const auto ending = built({"english", "6x6"}, "MvK");
    std::set<std::string> listed, expected;
    ending->zugzwangs(
        job_, [&](const std::string& white, const std::string& /*black*/) { return listed.insert(white).second; });
    const Tablebase tables(*game_, {.tables = job_.directory});
    for (const std::string& position : positions_of(*ending, {.side = Side::white})) {
        game_->set_position(position);
        const TableValue white = tables.probe(*game_);
        const TableValue black = tables.probe_other_side(*game_);
        if (white.source != "rules" && black.source != "rules" && white.verdict < reversed(black.verdict))
            expected.insert(position);
    }
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(listed, expected);
}

TEST_F(SlicedTables, FindsByPiecesResultAndDepth) {
    const auto ending = built({"laska", "5x5"}, "1v1");
    EXPECT_THAT(
        positions_of(*ending,
                     {.side = Side::white, .verdict = Verdict::win, .depths = {{1, 1}}, .men = {"WOe1", "Bd2"}}),
        testing::ElementsAre("..O|.x|..|.|.. w"));
    EXPECT_REFUSED(positions_of(*ending, {.men = {"Wz9"}}), "a piece is W or B");
}

TEST_F(SlicedTables, VerifyFindsAWrongValueAndADamagedBlock) {
    const auto ending = built({"english", "6x6"}, "KvK");
    const auto path = job_.directory / "english_6x6.KvK.dtm.table";
    std::string bytes = read_file(path, mebibyte);
    const TableHeading heading = BlockFile(path).heading();
    std::string block = BlockFile(path).read(0);
    block[7] = char(block[7] + 2);
    remove(path);
    {
        BlockDraft draft(path, heading);
        draft.append(pack_block(block));
        draft.finish();
    }
    EXPECT_THAT(ending->verify(job_, std::nullopt).faults, testing::Contains(testing::HasSubstr("but its moves give")));
    bytes[bytes.size() / 2 + 20] ^= 1;
    write_file(path, bytes);
    EXPECT_THAT(ending->verify(job_, 1).faults, testing::ElementsAre(testing::HasSubstr("damaged")));
    EXPECT_REFUSED(probe("W:WK1:BK18"), "damaged");
}

TEST_F(SlicedTables, TheFrozenOnesStillVerify) {
    job_.directory = test::test_path("generate/samples/sliced");
    for (const auto& [game, name] : std::vector<std::pair<GameSpec, std::string>>{
             {{"laska", "3x3"}, "2v2"}, {{"laska", "3x3"}, "2v1_wdl"}, {{"frisian", "4x4"}, "KMvK"}})
        EXPECT_THAT(open_ending(*open_game(game), name)->verify(job_, std::nullopt).faults, testing::IsEmpty());
}

TEST_F(SlicedTables, RefusesWhatItCannotDo) {
    EXPECT_REFUSED(built({"english"}, "KQvK"), "like KKKvK");
    EXPECT_REFUSED(built({"english"}, "KKv"), "like KKKvK");
    EXPECT_REFUSED(built({"laska"}, "3v"), "like 3v2");
    EXPECT_REFUSED(built({"laska"}, "11v11"), "at most 12 stones");
    EXPECT_REFUSED(built({"international"}, "KKKvKKK"), "MB of memory");
    EXPECT_REFUSED(open_ending(*game_, "KvK")->statistics(job_), "table build KvK");
    built({"english", "6x6"}, "KvK");
    game_ = open_game({"russian", "6x6"});
    EXPECT_EQ(probe("W:WKa1:BKf4").verdict, Verdict::unknown);
}

}  // namespace
}  // namespace lasker
