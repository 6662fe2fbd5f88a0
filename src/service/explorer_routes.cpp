#include "base/progress.hpp"
#include "base/text.hpp"
#include "explorer/collection.hpp"
#include "games/unclear_game.hpp"
#include "json/explorer.hpp"
#include "json/game_files.hpp"
#include "service/limits.hpp"
#include "service/sent_file.hpp"

namespace lasker::service {
namespace {

explorer::Collection collection_of(const Call& request) {
    if (request.options().explorer.empty()) throw Refusal(status::not_found, "this server has no explorer");
    return explorer::Collection(request.options().explorer);
}

void require_owner_of_files(const Call& request) {
    if (!request.is_local())
        throw Refusal(status::forbidden, "only a browser on the server's own machine may add or remove files");
}

Json explore_position(const Call& request) {
    const auto state = request.game();
    const explorer::Query query{request.text("player"), request.text("white"), request.text("black"),
                                std::size_t(request.whole_number("games", 0, int(most_games_listed)).value_or(10))};
    if (query.player.size() + query.white.size() + query.black.size() > most_bytes_in_names)
        throw InputError("the players' names are too long");
    const std::vector<explorer::Index> indexes = collection_of(request).indexes();
    Json json = explored_json(*state, look_up(indexes, *state, query), indexes, Paths::hidden);
    json["may_change"] = request.is_local();
    return json;
}

Json open_explored_game(const Call& request) {
    const auto number = request.whole_number("number", 1, std::numeric_limits<int>::max());
    const explorer::OpenedGame game =
        open_listed(collection_of(request).index(request.text("file")), u64(number.value_or(1)), *request.game());
    require_size_for_a_tree(game.record.moves);
    return {{"record", game_record_json(game.record)}, {"ply", or_null(game.ply)}};
}

class IndexingLines final : public ProgressSink {
public:
    explicit IndexingLines(const LineWriter& write) : write_(write) {}

    void show(const ProgressReport& report) override {
        write_(json_text({{"name", report.remark}, {"games", report.done}, {"done", false}}));
    }

private:
    const LineWriter& write_;
};

// A stream for work that writes indexes, and gives the fields of its last line.
Stream indexing(const Call& request, std::function<Json(const explorer::Collection&, const JobOptions&)> work) {
    return [work = std::move(work), collection = collection_of(request), job = request.side_job(),
            lease = request.side_lease()](StopToken stop, const LineWriter& write) mutable {
        IndexingLines lines(write);
        job.stop = stop;
        job.progress = &lines;
        Json last = work(collection, job);
        last["done"] = true;
        write(json_text(last));
    };
}

Stream add_explored_file(const Call& request) {
    require_owner_of_files(request);
    const auto file = std::make_shared<const SentFile>(request);
    if (trim(file->name).empty() || file->name.size() > most_bytes_in_names)
        throw InputError("the file needs a name, of at most {} bytes", most_bytes_in_names);
    return indexing(request, [file](const explorer::Collection& collection, const JobOptions& job) -> Json {
        std::vector<std::string> problems;
        const auto on_bad_game = [&](const InputError& error) { note(problems, error.what()); };
        try {
            const explorer::Index index =
                collection.add_text(file->bytes, file->name, {file->options, job, on_bad_game});
            return {{"file", index_json(index, Paths::hidden)}, {"problems", problems}};
        } catch (const UnclearGame& unclear) {
            throw InputError("{}", unclear.doubt);
        } catch (const InputError&) {
            if (problems.empty()) throw;
            throw InputError("{}", problems.front());
        }
    });
}

// Anyone may ask, since it only catches up with what the owner did. So no message, which would hold a path, is sent.
Stream refresh_explored_files(const Call& request) {
    return indexing(request, [](const explorer::Collection& collection, const JobOptions& job) -> Json {
        std::vector<std::string> unread;
        for (const explorer::Index& index : collection.indexes()) {
            if (index.state != explorer::IndexState::changed || job.stop.requested()) continue;
            try {
                collection.add_file(index.source.path, {.job = job});
            } catch (const std::runtime_error&) {
                unread.push_back(index.source.name);
            }
        }
        return {{"unread", unread}};
    });
}

Json remove_explored_file(const Call& request) {
    require_owner_of_files(request);
    collection_of(request).remove(request.text("file"));
    return Json::object();
}

}  // namespace

Routes explorer_routes() {
    return {
        Route::post("/api/explorer", explore_position),
        Route::post("/api/explorer/game", open_explored_game),
        Route::streamed("/api/explorer/add", add_explored_file),
        Route::streamed("/api/explorer/refresh", refresh_explored_files),
        Route::post("/api/explorer/remove", remove_explored_file),
    };
}

}  // namespace lasker::service
