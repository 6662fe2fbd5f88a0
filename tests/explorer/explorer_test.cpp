#include <gmock/gmock.h>

#include <atomic>
#include <map>
#include <set>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "explorer/collection.hpp"
#include "explorer/database.hpp"
#include "explorer/look_up.hpp"
#include "game_files/writer.hpp"
#include "games/open.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"

namespace lasker::explorer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = std::filesystem;

// For each move, and for "all": the games, wins, draws and losses.
using Counts = std::map<std::string, std::array<u64, 4>>;

Counts counts_of(const GameState& state, const Findings& findings) {
    const auto row = [](const Tally& tally) { return std::array{tally.games, tally.wins, tally.draws, tally.losses}; };
    Counts counts{{"all", row(findings.tally)}};
    for (const auto& [move, tally] : findings.moves) counts[state.write_move(move)] = row(tally);
    return counts;
}

// A position's text without its counters.
std::string bare_position(const GameState& state) {
    std::string text = state.position();
    if (state.info().abilities.position_format == PositionFormat::fen)
        text.resize(text.rfind(' ', text.rfind(' ') - 1));
    return text;
}

// Plays through every game, and compares positions as text.
Counts plainly_counted(const std::vector<GameRecord>& games, const GameState& state, std::string_view black) {
    Counts counts{{"all", {}}};
    const std::string wanted = bare_position(state);
    for (const GameRecord& game : games) {
        if (!black.empty() && game.tag("Black") != black) continue;
        const auto replayed = game.first->clone();
        std::size_t ply = 0;
        while (bare_position(*replayed) != wanted && ply < game.moves.size()) replayed->play(game.moves[ply++].move);
        if (bare_position(*replayed) != wanted) continue;
        std::vector<std::string> rows{"all"};
        if (ply < game.moves.size()) rows.push_back(replayed->write_move(game.moves[ply].move));
        for (const std::string& row : rows) {
            ++counts[row][0];
            counts[row][1] += game.outcome == win_for(state.turn());
            counts[row][2] += game.outcome == Outcome::draw;
            counts[row][3] += game.outcome == win_for(opponent(state.turn()));
        }
    }
    return counts;
}

// They choose among few moves, so that they meet often.
std::vector<GameRecord> narrow_games(std::string_view spec, std::size_t count, u64 plies) {
    std::vector<GameRecord> games(count);
    Random random(count);
    for (GameRecord& game : games) {
        const auto state = open_game(read_spec(spec));
        for (u64 left = 1 + random.below(plies); left > 0 && !state->end(); --left)
            state->play(random.below(std::min<std::size_t>(state->move_count(), 3)));
        game = record_of(*state);
        if (game.outcome == Outcome::unfinished) game.outcome = Outcome(random.below(4));
        game.set_tag("Black", fmt::format("Player{}", random.below(3)));
        game.set_tag("Date", fmt::format("{}.0{}.11", 1950 + random.below(50), 1 + random.below(9)));
    }
    return games;
}

std::string text_of_games(const std::vector<GameRecord>& games) {
    std::string text;
    for (const GameRecord& game : games) text += write_game(game);
    return text;
}

std::unique_ptr<GameState> position_after(std::string_view game, std::string_view moves) {
    auto state = open_game(read_spec(game));
    state->play_moves(moves);
    return state;
}

class Explorer : public testing::Test {
protected:
    Findings find(std::string_view game, std::string_view moves, const Query& query = {}) {
        indexes = collection.indexes();
        return look_up(indexes, *position_after(game, moves), query);
    }
    std::ptrdiff_t files_in_directory() const {
        return std::distance(fs::directory_iterator(scratch.path("index")), fs::directory_iterator());
    }

    test::Scratch scratch;
    Collection collection{scratch.path("index")};
    std::vector<Index> indexes;
};

TEST_F(Explorer, CountsAsPlayingThroughEveryGameDoesSlow) {
    std::map<std::string, std::vector<GameRecord>> games;
    std::array<std::string, 2> files;
    for (const char* spec :
         {"laska", "bashni", "chess", "international", "frisian", "frysk", "losing", "english 6x6"}) {
        games[spec] = narrow_games(spec, 60, 24);
        for (std::size_t game = 0; game < games[spec].size(); ++game) files[game % 2] += write_game(games[spec][game]);
    }
    // The second has so little memory that it is written in many parts.
    indexes = {collection.add_text(files[0], "one", {}),
               collection.add_text(files[1], "two", {.job = {.memory = 16'000}})};
    for (const auto& [spec, records] : games)
        for (std::size_t game = 0; game < 12; ++game) {
            const auto state = records[game].last();
            while (state->played().size() > game * game / 4) state->undo();
            for (const char* black : {"", "Player1"})
                EXPECT_EQ(counts_of(*state, look_up(indexes, *state, {.black = black})),
                          plainly_counted(records, *state, black))
                    << spec << ' ' << state->position();
        }
}

TEST_F(Explorer, MergesTranspositionsAndCountsARepetitionOnce) {
    collection.add_text("1. e4 e6 2. d4 d5 1-0\n\n1. d4 e6 2. e4 c5 0-1\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. c4 *", "a.pgn", {});
    const auto french = position_after("chess", "e4 e6 d4");
    EXPECT_EQ(counts_of(*french, find("chess", "e4 e6 d4")),
              (Counts{{"all", {2, 1, 0, 1}}, {"d5", {1, 0, 0, 1}}, {"c5", {1, 1, 0, 0}}}));
    const Findings start = find("chess", "");
    EXPECT_EQ(start.tally.games, 3);
    EXPECT_EQ(start.moves.size(), 3);
    EXPECT_EQ(start.tally.score(), 0.5);
    EXPECT_EQ(find("chess", "Nf3").tally.score(), std::nullopt);
}

TEST_F(Explorer, ListsTheLatestOfFewGamesAndOfMany) {
    for (const std::size_t count : {30, 700}) {
        const std::vector<GameRecord> games = narrow_games("russian", count, 2);
        collection.add_text(text_of_games(games), "games", {});
        std::multiset<std::string, std::greater<>> dates;
        for (const GameRecord& game : games) dates.emplace(game.tag("Date"));
        const Findings findings = find("russian", "", {.most_games = 12});
        ASSERT_EQ(findings.latest.size(), 12);
        auto date = dates.begin();
        for (const ListedGame& listed : findings.latest) {
            EXPECT_EQ(listed.date, *date++);
            EXPECT_EQ(listed.date, games.at(listed.number - 1).tag("Date"));
        }
    }
}

TEST_F(Explorer, FindsPlayersByColourAndPrefersWholeNames) {
    collection.add_text("[White \"Jansen, Hans\"][Black \"Réti\"] 1. e4 {Best} (1. d4) e5 1-0", "a.pgn", {});
    collection.add_text("[White \"Jansens\"][Black \"H. JANSEN\"] 1. d4 0-1\n[White \"Reti\"] 1. c4 *", "b.pgn", {});
    EXPECT_THAT(find("chess", "", {.player = "hans jansen"}).players, ElementsAre("H. JANSEN", "Jansen, Hans"));
    EXPECT_EQ(find("chess", "", {.player = "jansen"}).tally.wins, 1);
    EXPECT_EQ(find("chess", "", {.white = "jansen"}).tally.games, 1);
    EXPECT_EQ(find("chess", "", {.white = "jans"}).tally.games, 2);
    EXPECT_EQ(find("chess", "", {.player = "nobody"}).tally.games, 0);
    EXPECT_REFUSED(find("chess", "", {.player = "%"}), "needs a letter");

    const Findings meetings = find("chess", "e4", {.player = "reti", .white = "jansen"});
    ASSERT_EQ(meetings.latest.size(), 1);
    const OpenedGame opened = open_listed(*meetings.latest[0].index, 1, *position_after("chess", "e4"));
    EXPECT_EQ(opened.ply, 1);
    EXPECT_EQ(opened.record.moves[0].comment, "Best");
    EXPECT_EQ(opened.record.moves[0].variations.size(), 1);
}

TEST_F(Explorer, ReadsAFileAgainOnlyWhenItHasChanged) {
    std::vector<std::string> faults;
    const IndexRequest request{.on_bad_game = [&](const InputError& error) { faults.emplace_back(error.what()); }};
    const std::string file = scratch.write("a.pgn", "1. e4 *\n\n1. e5 *\n\n1. d4 *\n");
    EXPECT_EQ(collection.add_file(file, request).game_count(), 2);
    EXPECT_EQ(collection.add_file(scratch.path("./a.pgn"), request).bad_games, 1);
    EXPECT_THAT(faults, ElementsAre(HasSubstr("a.pgn, line 3 (game 2)")));

    // Of the same size.
    scratch.write("a.pgn", "1. e4 *\n\n1. e3 *\n\n1. d4 *\n");
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(1));
    EXPECT_EQ(find("chess", "").tally.games, 0);
    EXPECT_EQ(indexes.at(0).state, IndexState::changed);
    collection.add_file(file, request);
    EXPECT_EQ(find("chess", "").tally.games, 3);

    fs::remove(file);
    EXPECT_EQ(collection.indexes().at(0).state, IndexState::missing);
    collection.remove(collection.find("a.pgn"));
    EXPECT_EQ(files_in_directory(), 0);
    EXPECT_REFUSED(collection.remove("../a"), "has no file");
}

TEST_F(Explorer, KeepsToTheGameThatAFileWasGiven) {
    const std::string file = scratch.write("a.pdn", "1. c3-d4 *\n");
    EXPECT_EQ(collection.add_file(file, {{.spec = {"brazilian"}}}).games.begin()->first, "brazilian");
    scratch.write("a.pdn", "1. c3-b4 f6-g5 *\n");
    EXPECT_EQ(collection.add_file(file, {}).games.begin()->first, "brazilian");
    indexes = {collection.add_file(file, {{.spec = {"russian"}}}), collection.add_text("1. e4 * 1. d4 *", "b.pgn", {})};
    EXPECT_EQ(open_likeliest(indexes, "", "")->info().spec.name, "chess");
    EXPECT_EQ(open_likeliest(indexes, "", "c3-b4")->info().spec.name, "russian");
    EXPECT_REFUSED(open_likeliest(indexes, "", "c3-c5"), "in russian, ");
    indexes.push_back(collection.add_text("[White \"Visser\"] [GameType \"20\"] 1. 32-28 *", "c.pdn", {}));
    EXPECT_EQ(open_likeliest(indexes, "", "", {.player = "visser"})->info().spec.name, "international");
}

TEST_F(Explorer, AnIndexAppearsWholeOrNotAtAll) {
    collection.add_text("1. e4 *", "a.pgn", {});
    StopSource stop;
    const IndexRequest stopping{.job = {.stop = stop.token()},
                                .on_bad_game = [&](const InputError&) { stop.request(); }};
    EXPECT_THROW(collection.add_text("1. d4 *\n\n1. e5 *\n\n1. c4 *", "a.pgn", stopping), Interrupted);
    EXPECT_REFUSED(collection.add_text("1. e5 *", "a.pgn", {}), "no game");
    EXPECT_EQ(find("chess", "e4").tally.games, 1);
    EXPECT_EQ(files_in_directory(), 1);

    // What a kill leaves.
    scratch.write("index/" + indexes[0].file.filename().string() + ".draft", "half an index");
    collection.add_text("1. d4 *", "a.pgn", {});
    EXPECT_EQ(find("chess", "d4").tally.games, 1);
    EXPECT_EQ(files_in_directory(), 1);
}

TEST_F(Explorer, NoticesDamageAndOtherVersions) {
    const std::string file = scratch.write("a.pgn", "1. e4 *");
    const fs::path index = collection.add_file(file, {}).file;
    const auto change = [&](const char* sql) { Database(index.string(), Database::Access::write, "").run(sql); };
    change("UPDATE visits SET block = substr(block, 2)");
    EXPECT_THROW(find("chess", ""), JobError);
    change("PRAGMA user_version = 2");
    EXPECT_EQ(describe_index(index).state, IndexState::unusable);
    write_file(index, "no database");
    EXPECT_EQ(find("chess", "").tally.games, 0);
    collection.add_file(file, {});
    EXPECT_EQ(find("chess", "").tally.games, 1);
}

TEST_F(Explorer, ThreadsThatAddOneFileReadItOnce) {
    const std::string file = scratch.write("a.pgn", "1. e5 *\n\n" + text_of_games(narrow_games("chess", 40, 8)));
    std::atomic<int> readings = 0;
    parallel_for(3, 3, [&](std::size_t /*task*/, int /*worker*/) {
        EXPECT_EQ(collection.add_file(file, {.on_bad_game = [&](const InputError&) { ++readings; }}).game_count(), 40);
    });
    EXPECT_EQ(readings, 1);
}

// If this fails, a game's hash or its order of moves has changed, and the format needs a new version.
TEST_F(Explorer, ReadsTheFirstFormat) {
    indexes = {describe_index(test::test_path("explorer/samples/games-1.explorer"))};
    const auto games = read_games(GameReader::from_file(test::test_path("explorer/samples/games.pdn")));
    ASSERT_EQ(indexes[0].game_count(), games.size());
    for (const GameRecord& game : games) {
        const auto state = game.first->clone();
        for (const RecordedMove& recorded : game.moves) {
            const Findings findings = look_up(indexes, *state, {.white = "reti"});
            ASSERT_EQ(findings.latest.size(), 1) << state->position();
            EXPECT_EQ(findings.latest[0].move, recorded.move);
            EXPECT_EQ(findings.latest[0].outcome, game.outcome);
            state->play(recorded.move);
        }
    }
}

}  // namespace
}  // namespace lasker::explorer
