#include "coach/goal.hpp"
#include "coach/levels.hpp"
#include "games/open.hpp"
#include "json/position.hpp"
#include "service/routes.hpp"

namespace lasker::service {
namespace {

Json list_games(const Call& /*request*/) {
    Json games = Json::array();
    for (const std::string_view name : game_names()) {
        const auto state = open_game({.name = std::string(name)});
        const Diagram diagram = state->diagram();
        games.push_back({{"name", name},
                         {"family", state->info().family},
                         {"files", diagram.files},
                         {"ranks", diagram.ranks},
                         {"has_puzzles", has_puzzles(name)},
                         {"goal", text_or_null(goal_words(*state))},
                         {"abilities", abilities_json(state->info().abilities)}});
    }
    return {{"version", LASKER_VERSION}, {"games", std::move(games)}, {"levels", full_strength}};
}

Json describe_position(const Call& request) {
    const auto state = request.game();
    require_listable_moves(*state);
    return position_json(*state);
}

}  // namespace

Routes position_routes() {
    return {
        Route::get("/api/games", list_games),
        Route::post("/api/position", describe_position),
    };
}

}  // namespace lasker::service
