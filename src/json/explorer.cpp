#include "json/explorer.hpp"

#include "json/game_files.hpp"

namespace lasker {
namespace {

Json with_tally(Json json, const explorer::Tally& tally) {
    json["games"] = tally.games;
    json["wins"] = tally.wins;
    json["draws"] = tally.draws;
    json["losses"] = tally.losses;
    json["score"] = or_null(tally.score());
    return json;
}

Json explored_game_json(const GameState& state, const explorer::ListedGame& game) {
    return {{"white", text_or_null(game.white)},
            {"black", text_or_null(game.black)},
            {"event", text_or_null(game.event)},
            {"date", text_or_null(game.date)},
            {"outcome", outcome_text(game.outcome, state)},
            {"result", outcome_json(game.outcome)},
            {"move", game.move ? Json(state.write_move(*game.move)) : Json()},
            {"file", game.index->source.name},
            {"file_id", text_or_null(game.index->id())},
            {"number", game.number},
            {"line", game.line}};
}

}  // namespace

Json index_json(const explorer::Index& index, Paths paths) {
    Json json{{"id", text_or_null(index.id())}, {"name", index.source.name},    {"state", name_of(index.state)},
              {"games", index.game_count()},    {"bad_games", index.bad_games}, {"kinds", index.games}};
    if (paths == Paths::shown) json["path"] = text_or_null(index.source.path);
    return json;
}

Json indexes_json(std::span<const explorer::Index> indexes, Paths paths) {
    Json files = Json::array();
    for (const explorer::Index& index : indexes) files.push_back(index_json(index, paths));
    return files;
}

Json explored_json(const GameState& state, const explorer::Findings& findings, std::span<const explorer::Index> indexes,
                   Paths paths) {
    Json json = with_tally(
        {{"game", state.info().spec.text()}, {"position", state.position()}, {"turn", name_of(state.turn())}},
        findings.tally);
    Json moves = Json::array();
    for (const auto& [move, tally] : findings.moves)
        moves.push_back(with_tally({{"move", state.write_move(move)}}, tally));
    Json latest = Json::array();
    for (const explorer::ListedGame& game : findings.latest) latest.push_back(explored_game_json(state, game));
    json["moves"] = std::move(moves);
    json["latest"] = std::move(latest);
    json["players"] = findings.players;
    json["files"] = indexes_json(indexes, paths);
    return json;
}

}  // namespace lasker
