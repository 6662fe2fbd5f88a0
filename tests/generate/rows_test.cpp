#include <gtest/gtest.h>

#include "base/files.hpp"
#include "base/random.hpp"
#include "games/open.hpp"
#include "generate/catalogue.hpp"
#include "solve/solver.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"
#include "tables/block_file.hpp"
#include "tables/rows/run_code.hpp"
#include "tables/tablebase.hpp"

namespace lasker {
namespace {

TEST(RunCode, GivesBackEveryLaneThatIsCaredFor) {
    Random random(1);
    for (const u64 rarity : {1, 3, 70, 2000}) {
        std::vector<rows::ResultRow> written(rows::block_rows), read(rows::block_rows);
        std::vector<u64> cared(rows::block_rows);
        rows::RunWriter writer;
        for (std::size_t row = 0; row < written.size(); ++row) {
            const u64 not_won = random.next();
            written[row] = {not_won & random.next(), not_won};
            if (random.below(rarity) == 0) cared[row] = random.next() >> random.below(64);
            writer.add(written[row], cared[row]);
        }
        rows::unpack_runs(writer.bytes(), read);
        const std::string indexed = rows::indexed_runs(writer.bytes());
        for (std::size_t row = 0; row < written.size(); ++row)
            for (const int lane : each_bit(cared[row])) {
                ASSERT_EQ(read[row].at(lane), written[row].at(lane));
                ASSERT_EQ(rows::result_in(indexed, row, lane), written[row].at(lane));
            }
    }
}

class TablesByRows : public testing::Test {
protected:
    std::unique_ptr<Ending> built(const std::string& name, const TableJob& job) const {
        auto ending = open_ending(*game_, name);
        ending->build(job, [](const BuiltTable& /*table*/) {});
        return ending;
    }
    static bool has_rows(const TableJob& job) {
        return std::ranges::any_of(table_files(job.directory),
                                   [](const auto& file) { return BlockFile(file).heading().at("index") == "rows 1"; });
    }
    std::vector<std::string> positions_of(const Ending& ending) const {
        std::vector<std::string> all;
        ending.find(depths_, {}, [&](const std::string& position) { return all.push_back(position), true; });
        return all;
    }

    // `verify` plays the rules' own moves, which proves a table with depths. That in turn proves the results alone.
    void expect_sound(const std::string& game, const std::string& name) {
        SCOPED_TRACE(game + " " + name);
        game_ = open_game(read_spec(game));
        remove_all(results_.directory);
        const auto ending = built(name, depths_);
        for (const PlannedTable& table : ending->plan(depths_))
            EXPECT_THAT(open_ending(*game_, table.name)->verify(depths_, std::nullopt).faults, testing::IsEmpty());
        const auto alone = built(name + "_wdl", results_);
        EXPECT_TRUE(has_rows(results_));
        EXPECT_THAT(alone->verify(results_, 2000).faults, testing::IsEmpty());
        for (const std::size_t side : {0, 1}) {
            EXPECT_EQ(alone->statistics(results_).sides[side].wins, ending->statistics(depths_).sides[side].wins);
            EXPECT_EQ(alone->statistics(results_).sides[side].losses, ending->statistics(depths_).sides[side].losses);
        }

        const Tablebase with_depths(*game_, {.tables = depths_.directory});
        const Tablebase without(*game_, {.tables = results_.directory, .cache_bytes = mebibyte});
        const std::vector<std::string> positions = positions_of(*ending);
        for (std::size_t place = 0; place < positions.size(); place += positions.size() / 5000 + 1) {
            game_->set_position(positions[place]);
            ASSERT_EQ(without.probe(*game_).verdict, with_depths.probe(*game_).verdict) << positions[place];
        }
    }

    test::Scratch scratch_;
    TableJob depths_{.directory = scratch_.path("depths"), .metric = Metric::dtm, .options = {.threads = 2}};
    TableJob results_{.directory = scratch_.path("results"), .metric = Metric::dtm, .options = {.threads = 2}};
    std::unique_ptr<GameState> game_;
};

TEST_F(TablesByRows, ThreadsSolveASmallOne) { expect_sound("international 6x6", "KMvM"); }

TEST_F(TablesByRows, SlowEveryKindOfRuleIsSound) {
    for (const std::string variant :
         {"international", "russian", "english", "italian", "spanish", "czech", "pool", "killer", "losing"})
        expect_sound(variant + " 6x6", "KMvMM");
    expect_sound("breakthrough 8x8", "MMvMM");
    expect_sound("international 7x6", "KvMM");
    expect_sound("international 6x7", "KMvK");
}

TEST_F(TablesByRows, SlowLongCapturesAreSound) {
    for (const std::string variant : {"international", "russian", "italian"}) expect_sound(variant + " 6x6", "KMMMvK");
}

TEST_F(TablesByRows, SlowOtherGoalsAgreeWithTheSolver) {
    Random random(1);
    for (const auto& [game, name] : {std::pair("losing 6x6", "KMvM"), std::pair("breakthrough 6x6", "MMvMM")}) {
        game_ = open_game(read_spec(game));
        const auto all = positions_of(*built(name, depths_));
        const Tablebase tables(*game_, {.tables = depths_.directory});
        const auto solver = make_solver(*game_, {}, {});
        for (int round = 0; round < 30; ++round) {
            game_->set_position(all[random.below(all.size())]);
            const Bounds bounds = solver->solve(*game_, {{}}, {}).front();
            EXPECT_EQ(tables.probe(*game_).verdict, verdict_of(bounds.result().value())) << game_->position();
            EXPECT_EQ(tables.probe(*game_).dtm_plies, bounds.plies()) << game_->position();
        }
    }
    EXPECT_REFUSED(built("KvM", depths_), "men alone");
}

TEST_F(TablesByRows, SlowTwoWorkersGiveTheBytesOfOne) {
    game_ = open_game({"english"});
    built("KMvKM_wdl", results_);
    const std::string file = "results/english.KMvKM.wdl.table";
    const std::string shared = scratch_.read(file);
    std::filesystem::remove(scratch_.path(file));
    scratch_.write(file + ".draft", shared.substr(0, shared.size() / 2));
    results_.options.threads = 1;
    built("KMvKM_wdl", results_);
    EXPECT_TRUE(scratch_.read(file) == shared);
}

TEST_F(TablesByRows, AMissingOrDamagedFileGivesNoWrongResult) {
    game_ = open_game({"international", "6x6"});
    const auto ending = built("KKvK_wdl", results_);
    const auto probe = [&](std::string_view position) {
        game_->set_position(position);
        return Tablebase(*game_, {.tables = results_.directory}).probe(*game_).verdict;
    };
    // Black must take on 8, and the file leaves that to KvK.
    const std::string capture = "B:WK8,K18:BK3";
    ASSERT_NE(probe(capture), Verdict::unknown);
    ASSERT_TRUE(game_->is_forced());
    remove(results_.directory / "international_6x6.KvK.wdl.table");
    EXPECT_EQ(probe(capture), Verdict::unknown);
    EXPECT_REFUSED(ending->verify(results_, std::nullopt), "table build KvK_wdl");

    built("KvK_wdl", results_);
    const auto path = results_.directory / "international_6x6.KKvK.wdl.table";
    std::string bytes = read_file(path, mebibyte);
    bytes[bytes.find("\n\n") + 20] ^= 1;
    write_file(path, bytes);
    EXPECT_THAT(ending->verify(results_, 1).faults, testing::Contains(testing::HasSubstr("damaged")));
}

TEST_F(TablesByRows, AllOfASizeHaveDepthsUnlessOneIsLarge) {
    game_ = open_game({"international"});
    EXPECT_EQ(possible_endings(*game_, 5, false, depths_).size(), 22U);
    EXPECT_EQ(endings_up_to(*game_, 5, false).back()->name().find("_wdl"), std::string::npos);
    depths_.options.memory = 2048 * mebibyte;
    for (const auto& ending : endings_up_to(*game_, 6, false)) {
        EXPECT_THAT(ending->name(), testing::EndsWith("_wdl"));
        EXPECT_LE(ending->plan(depths_).back().memory, double(depths_.options.memory)) << ending->name();
    }
    EXPECT_REFUSED(endings_up_to(*open_game({"laska"}), 4, false), "for chess and draughts");
}

TEST_F(TablesByRows, TheFrozenOnesStillGiveTheirResults) {
    game_ = open_game({"international", "6x6"});
    results_.directory = test::test_path("generate/samples/rows");
    ASSERT_TRUE(has_rows(results_));
    const Tablebase frozen(*game_, {.tables = results_.directory});
    const auto positions = positions_of(*built("KMvM", depths_));
    const Tablebase fresh(*game_, {.tables = depths_.directory});
    for (const std::string& position : positions) {
        game_->set_position(position);
        ASSERT_EQ(frozen.probe(*game_).verdict, fresh.probe(*game_).verdict) << position;
    }
}

}  // namespace
}  // namespace lasker
