#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/game_state.hpp"
#include "jobs/job.hpp"
#include "json/json.hpp"
#include "service/engine_pool.hpp"
#include "service/service.hpp"

// What a file of routes needs. A route reads its fields, calls the layers below, and returns json/'s form of the
// result. Its messages reach a person in a browser, so they name no command and no option.
namespace lasker {
class TableShelf;
}

namespace lasker::service {

// The fields of a request's object. One that is null counts as absent; one of the wrong kind is an InputError.
class Fields {
public:
    explicit Fields(const Json& object);

    std::string text(const char* name) const;
    std::optional<bool> flag(const char* name) const;
    std::optional<double> number(const char* name, double least, double most) const;
    std::optional<int> whole_number(const char* name, int least, int most) const;
    const Json::array_t& list(const char* name) const;
    Fields object(const char* name) const;
    const Json& json() const { return object_; }

    // What `text` holds; or else `bytes`, and then the encoding becomes what `encoding` says.
    std::string file(std::string& encoding) const;
    // What `game` names.
    GameSpec spec() const;
    // The game after `game`, `position` and `moves`.
    std::unique_ptr<GameState> game() const;

private:
    const Json* find(const char* name) const;

    const Json& object_;
};

// For a route that says something of every legal move. Throws a Refusal.
void require_listable_moves(const GameState& state);

// A request as its route sees it: the fields of a POST's body or of a GET's query, and what the service shares out.
// It is gone when a stream runs, but the pool and the shelf are not.
class Call : public Fields {
public:
    Call(const Json& fields, Resources& resources, bool local) : Fields(fields), resources_(resources), local_(local) {}

    EnginePool& engines() const;
    TableShelf& tables() const;
    // One thread, and the memory that the holder of a long_search lease may use for work other than a search.
    JobOptions side_job() const;
    // Such a lease, which leaves the main engine to others. Throws a Refusal.
    std::shared_ptr<EnginePool::Lease> side_lease() const;
    const ServiceOptions& options() const;
    bool is_local() const { return local_; }

private:
    Resources& resources_;
    bool local_;
};

// Its function throws an InputError or a Refusal. One that returns a stream checks the request first, and leaves only
// the slow work to the stream.
struct Route {
    std::string_view path;
    Method method;
    std::function<Json(const Call&)> answer;
    std::function<Stream(const Call&)> stream;  // in place of an answer

    static Route get(std::string_view path, std::function<Json(const Call&)> answer) {
        return {path, Method::get, std::move(answer), {}};
    }
    static Route post(std::string_view path, std::function<Json(const Call&)> answer) {
        return {path, Method::post, std::move(answer), {}};
    }
    static Route streamed(std::string_view path, std::function<Stream(const Call&)> stream) {
        return {path, Method::post, {}, std::move(stream)};
    }
};

using Routes = std::vector<Route>;

// Whether puzzles ship for the game of this name.
bool has_puzzles(std::string_view game);

// Each is at the end of the file of its name.
Routes position_routes();
Routes search_routes();
Routes retro_routes();
Routes file_routes();
Routes collection_routes();
Routes puzzle_routes();
Routes explorer_routes();
Routes endgame_routes();
Routes lichess_routes();
Routes study_routes();

}  // namespace lasker::service
