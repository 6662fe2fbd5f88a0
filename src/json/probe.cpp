#include "json/probe.hpp"

#include "tables/remote_tables.hpp"

namespace lasker {
namespace {

Json probed_value_json(const ProbedValue& probed) {
    const TableValue& value = probed.value;
    return {{"result", name_of(value.verdict)},
            {"dtm_plies", or_null(value.dtm_plies)},
            {"dtc_moves", or_null(value.dtc_moves)},
            {"dtz_plies", or_null(value.dtz_plies)},
            {"cursed", or_null(probed.cursed)},
            {"source", text_or_null(value.source)},
            {"draw_first", text_or_null(probed.draw_first)},
            {"in_game", game_value_json(probed.in_game)}};
}

Json distances_json(const fifty_moves::Standing& standing) {
    return {{"dtz", or_null(standing.dtz)},
            {"precise_dtz", or_null(standing.precise_dtz)},
            {"dtm", or_null(standing.dtm)},
            {"dtc", or_null(standing.dtc)}};
}

Json standing_json(const fifty_moves::Standing& standing) {
    Json json{{"checkmate", standing.checkmate},
              {"stalemate", standing.stalemate},
              {"variant_win", false},
              {"variant_loss", false},
              {"insufficient_material", standing.insufficient_material}};
    json.update(distances_json(standing));
    json.update(
        {{"dtw", nullptr}, {"category", name_of(standing.category)}, {"source", text_or_null(standing.source)}});
    return json;
}

Json uci_and_san(const GameState& state, MoveId move) {
    return {{"uci", state.write_move(move, Style::protocol)}, {"san", state.write_move(move)}};
}

}  // namespace

Json game_value_json(const GameValue& value) {
    return {{"result", name_of(verdict_between(value.least(), value.most()))}, {"plies", or_null(value.plies())}};
}

Json probe_json(const GameState& state, const GameProbe& probe) {
    Json json{{"position", state.position()}};
    json.update(probed_value_json(probe));
    json["moves"] = Json::array();
    for (const ProbedMove& probed : probe.moves) {
        Json move{{"move", state.write_move(probed.move)},
                  {"protocol", state.write_move(probed.move, Style::protocol)}};
        move.update(probed_value_json(probed));
        json["moves"].push_back(std::move(move));
    }
    return json;
}

Json remote_json(const RemoteTables* remote, const std::string& trouble) {
    if (!remote) return nullptr;
    return {{"server", remote->server()}, {"trouble", text_or_null(trouble)}};
}

Json standard_json(const GameState& state, const fifty_moves::Standing& standing,
                   const std::vector<fifty_moves::Option>& options) {
    Json json = standing_json(standing);
    json["moves"] = Json::array();
    for (const fifty_moves::Option& option : options) {
        Json& move = json["moves"].emplace_back(uci_and_san(state, option.move));
        move.update({{"zeroing", option.zeroing}, {"conversion", option.conversion}});
        move.update(standing_json(option.after));
    }
    return json;
}

Json main_line_json(const GameState& state, const fifty_moves::Standing& standing,
                    const std::vector<fifty_moves::Option>& line) {
    Json json = distances_json(standing);
    json["mainline"] = Json::array();
    const auto game = state.clone();
    for (const fifty_moves::Option& step : line) {
        json["mainline"].emplace_back(uci_and_san(*game, step.move)).update(distances_json(step.after));
        game->play(step.move);
    }
    const bool mated = (line.empty() ? standing : line.back().after).checkmate;
    json["winner"] = mated ? Json(name_of(opponent(game->turn())).substr(0, 1)) : Json();
    return json;
}

}  // namespace lasker
