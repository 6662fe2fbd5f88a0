#include <algorithm>
#include <array>
#include <utility>

#include "embedded/english_puzzles.hpp"
#include "embedded/international_puzzles.hpp"
#include "embedded/puzzles.hpp"
#include "embedded/russian_puzzles.hpp"
#include "game_files/reader.hpp"
#include "games/unclear_game.hpp"
#include "json/game_files.hpp"
#include "json/puzzles.hpp"
#include "service/sent_file.hpp"

namespace lasker::service {
namespace {

// Which game a set is for stands here, because the static site fetches its bytes only when they are asked for.
struct PuzzleSet {
    std::string_view game;
    std::string_view (*bytes)();
};

constexpr std::array<PuzzleSet, 4> puzzle_sets{{
    {"laska", embedded::puzzles},
    {"international", embedded::international_puzzles},
    {"russian", embedded::russian_puzzles},
    {"english", embedded::english_puzzles},
}};

Json puzzles_of_game(std::string_view game) {
    Json puzzles = Json::array();
    for (const PuzzleSet& set : puzzle_sets)
        if (set.game == game)
            for (const GameRecord& puzzle : read_games(GameReader::from_text(set.bytes())))
                puzzles.push_back(stored_puzzle_json(puzzle));
    return {{"puzzles", std::move(puzzles)}};
}

Json list_first_puzzles(const Call& /*request*/) { return puzzles_of_game(puzzle_sets.front().game); }

Json list_puzzles(const Call& request) { return puzzles_of_game(request.game()->info().spec.text()); }

// Mines one game after another, and writes a line for each.
class PuzzleStream {
public:
    explicit PuzzleStream(const Call& request)
        : request_{.engine = request.options().engine}, job_(request.side_job()), lease_(request.side_lease()) {}

    void mine(const GameState& last, std::size_t number, Json line, StopToken stop, const LineWriter& write) {
        job_.stop = stop;
        std::optional<SourceGame> game = SourceGame{last.clone(), number};
        Json puzzles = Json::array();
        mine_puzzles([&] { return std::exchange(game, std::nullopt); }, request_, job_,
                     [&](const MinedPuzzle& mined) { puzzles.push_back(found_puzzle_json(mined)); });
        stop.throw_if_requested();
        line["puzzles"] = std::move(puzzles);
        write(json_text(line));
    }

private:
    PuzzleRequest request_;
    JobOptions job_;
    std::shared_ptr<EnginePool::Lease> lease_;
};

Stream find_puzzles_in_game(const Call& request) {
    const std::shared_ptr<const GameState> state = request.game();
    return [state, puzzles = PuzzleStream(request)](StopToken stop, const LineWriter& write) mutable {
        puzzles.mine(*state, 1, {{"done", true}}, stop, write);
    };
}

Stream find_puzzles_in_file(const Call& request) {
    const auto file = std::make_shared<const SentFile>(request);
    return [file, puzzles = PuzzleStream(request)](StopToken stop, const LineWriter& write) mutable {
        GameReader reader = GameReader::from_text(file->bytes, file->options, file->name);
        std::vector<std::string> problems;
        std::size_t bad_games = 0;
        while (!stop.requested()) {
            try {
                const auto record = reader.next();
                if (!record) break;
                Json line = listed_game_json(*record, reader);
                line["done"] = false;
                puzzles.mine(reader.state(), reader.game_number(), std::move(line), stop, write);
            } catch (const InputError& error) {
                const auto* const unclear = dynamic_cast<const UnclearGame*>(&error);
                note(problems, unclear ? unclear->doubt : error.what());
                ++bad_games;
            }
        }
        write(json_text({{"bad_games", bad_games}, {"problems", problems}, {"done", true}}));
    };
}

}  // namespace

bool has_puzzles(std::string_view game) { return std::ranges::count(puzzle_sets, game, &PuzzleSet::game) > 0; }

Routes puzzle_routes() {
    return {
        Route::get("/api/puzzles", list_first_puzzles),
        Route::post("/api/puzzles/list", list_puzzles),
        Route::streamed("/api/puzzles/game", find_puzzles_in_game),
        Route::streamed("/api/puzzles/file", find_puzzles_in_file),
    };
}

}  // namespace lasker::service
