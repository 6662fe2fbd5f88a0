#include "service/service.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "games/unclear_game.hpp"
#include "mining/table_shelf.hpp"
#include "service/limits.hpp"
#include "service/routes.hpp"

namespace lasker::service {

struct Resources {
    explicit Resources(ServiceOptions given)
        : options(std::move(given)),
          shares(options.memory, options.engine.table_bytes),
          engines(options.engine, shares),
          tables({.tables = options.engine.tables,
                  .syzygy = options.engine.syzygy,
                  .cache_bytes = shares.probe_caches,
                  .remote = options.remote},
                 {.threads = options.engine.threads, .memory = shares.table_work}) {}

    ServiceOptions options;
    MemoryShares shares;
    EnginePool engines;
    TableShelf tables;
};

namespace {

const Route* find_route(std::string_view path) {
    static const Routes routes = [] {
        Routes all;
        for (const auto list : {position_routes, search_routes, retro_routes, file_routes, collection_routes,
                                puzzle_routes, explorer_routes, endgame_routes, lichess_routes, study_routes})
            std::ranges::move(list(), std::back_inserter(all));
        return all;
    }();
    const auto route = std::ranges::find(routes, path, &Route::path);
    return route == routes.end() ? nullptr : &*route;
}

Json parse_body(std::string_view body) {
    // An ordered object finds its keys by a linear search and copies its values, recursively, as it grows.
    constexpr int most_depth = 8;
    constexpr int most_keys = 200;
    std::array<int, most_depth + 2> keys{};
    const auto keep_within_limits = [&](int depth, Json::parse_event_t event, const Json& /*parsed*/) {
        if (depth > most_depth) throw InputError("the body is nested more than {} deep", most_depth);
        if (event == Json::parse_event_t::object_start) keys[depth + 1] = 0;
        if (event == Json::parse_event_t::key && ++keys[depth] > most_keys)
            throw InputError("an object in the body has more than {} fields", most_keys);
        return true;
    };
    try {
        return Json::parse(body, keep_within_limits);
    } catch (const Json::exception& error) {
        throw InputError("the body is not JSON: {:.200}", error.what());
    }
}

Stream ending_in_any_error(Stream stream) {
    return [work = std::move(stream)](StopToken stop, const LineWriter& write) {
        try {
            work(stop, write);
        } catch (const std::exception& error) {
            write(error_json(error.what()));
        }
    };
}

}  // namespace

EnginePool& Call::engines() const { return resources_.engines; }
TableShelf& Call::tables() const { return resources_.tables; }
const ServiceOptions& Call::options() const { return resources_.options; }
JobOptions Call::side_job() const { return {.memory = resources_.shares.side_job}; }
std::shared_ptr<EnginePool::Lease> Call::side_lease() const {
    return std::make_shared<EnginePool::Lease>(engines(), EnginePool::Use::long_search, /*level*/ 1, /*seed*/ 1);
}

Service::Service(const ServiceOptions& options) : resources_(std::make_unique<Resources>(options)) {}
Service::~Service() = default;

std::optional<Method> Service::method_of(std::string_view path) {
    const Route* const route = find_route(path);
    return route ? std::optional(route->method) : std::nullopt;
}

std::size_t Service::most_bytes_of(std::string_view path) {
    const bool takes_file = path == "/api/import" || path == "/api/explorer/add" || path == "/api/puzzles/file";
    return takes_file ? most_import_bytes : most_body_bytes;
}

Reply Service::answer(const Request& request) {
    try {
        const Route* const route = find_route(request.path);
        if (!route) throw Refusal(status::not_found, fmt::format("there is nothing at {}", excerpt(request.path)));
        if (request.body.size() > most_bytes_of(request.path)) throw body_too_large(request.path);
        const Json fields = route->method == Method::post ? parse_body(request.body) : Json(request.query);
        const Call call(fields, *resources_, request.local);
        if (route->stream) return {.stream = ending_in_any_error(route->stream(call))};
        return {.json = json_text(route->answer(call))};
    } catch (const Refusal& refusal) {
        return {refusal.status, error_json(refusal.what())};
    } catch (const UnclearGame& unclear) {
        return {status::bad_request, json_text({{"error", unclear.doubt}, {"candidates", unclear.candidates}})};
    } catch (const InputError& error) {
        return {status::bad_request, error_json(error.what())};
    } catch (const std::exception& error) {
        return {status::failed, error_json(error.what())};
    }
}

Refusal body_too_large(std::string_view path) {
    return {status::too_large,
            fmt::format("a request may hold at most {} MB", Service::most_bytes_of(path) / mebibyte)};
}

std::string error_json(std::string_view message) { return json_text({{"error", message}}); }

}  // namespace lasker::service
