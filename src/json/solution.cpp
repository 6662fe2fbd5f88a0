#include "json/solution.hpp"

#include <array>

#include "json/probe.hpp"

namespace lasker {
namespace {

Json bounds_json(const Bounds& bounds) {
    const auto side = [](WinBounds win) {
        const auto length = [](int plies) { return plies == WinBounds::never ? Json() : Json(plies); };
        return Json{{"possible", !win.is_ruled_out()}, {"at_least", length(win.least)}, {"at_most", length(win.most)}};
    };
    const auto result = bounds.result();
    return {{"result", result ? name_of(*result) : "unknown"},
            {"plies", or_null(bounds.plies())},
            {"bounds", {{"win", side(bounds.win)}, {"loss", side(bounds.loss)}}}};
}

}  // namespace

Json solution_json(const GameState& state, const SolveRequest& request, const Solution& solution, double seconds) {
    Json json = bounds_json(solution.bounds);
    json["line"] = state.write_line(solution.line);
    json["draw_comes_first"] = or_null(solution.draw_comes_first);
    json["in_game"] = game_value_json(solution.in_game);
    if (request.all_moves) json["moves"] = Json::array();
    for (MoveId move = 0; request.all_moves && move < solution.moves.size(); ++move) {
        json["moves"].push_back({{"move", state.write_move(move)}});
        json["moves"].back().update(bounds_json(solution.moves[move]));
        json["moves"].back()["in_game"] = game_value_json(solution.moves_in_game[move]);
    }
    if (request.count_reachable) json["reachable"] = or_null(solution.reachable);
    if (!request.proof.empty()) json["proof_positions"] = or_null(solution.proof_positions);
    json["nodes"] = solution.nodes ? Json(solution.nodes) : Json();
    json["seconds"] = seconds;
    return json;
}

Json proof_check_json(const ProofCheck& check) {
    Json json{{"valid", check.fault.empty()}, {"fault", text_or_null(check.fault)},
              {"game", check.game},           {"position", check.position},
              {"claims", check.claims},       {"positions", check.positions}};
    json.update(bounds_json(check.proven));
    json["draw_rules"] = draw_rules_json(check.draw_rules);
    json["parts"] = or_null(check.parts);
    return json;
}

Json draw_rules_json(const std::optional<DrawRuleBearing>& bearing) {
    if (!bearing) return {};
    return {{"holds", bearing->holds ? Json(true) : Json()},
            {"longest_quiet_run", bearing->longest_quiet_run},
            {"quiet_limit", or_null(bearing->quiet_limit)},
            {"counts_material", bearing->counts_material}};
}

Json verify_shard_json(const ProofCheck& share) {
    return {{"game", share.game},
            {"position", share.position},
            {"claims", share.claims},
            {"fault", text_or_null(share.fault)},
            {"positions", share.positions},
            {"parts", or_null(share.parts)},
            {"if_all_are_valid",
             {{"bounds", solve_shard_json({share.proven})}, {"draw_rules", draw_rules_json(share.draw_rules)}}}};
}

ProofCheck read_verify_shard(const Json& json) {
    const Json& shown = json.at("if_all_are_valid");
    ProofCheck share{.game = json.at("game"),
                     .position = json.at("position"),
                     .claims = json.at("claims").get<std::vector<std::string>>(),
                     .proven = read_solve_shard(shown.at("bounds")).at(0),
                     .positions = json.at("positions")};
    if (!json.at("fault").is_null()) share.fault = json.at("fault");
    if (!json.at("parts").is_null()) share.parts = json.at("parts").get<u64>();
    if (const Json& rules = shown.at("draw_rules"); !rules.is_null()) {
        share.draw_rules = {
            !rules.at("holds").is_null(), rules.at("longest_quiet_run"), {}, rules.at("counts_material")};
        if (!rules.at("quiet_limit").is_null()) share.draw_rules->quiet_limit = rules.at("quiet_limit").get<int>();
    }
    return share;
}

Json solve_shard_json(const std::vector<Bounds>& positions) {
    Json listed = Json::array();
    for (const Bounds& bounds : positions)
        listed.push_back({bounds.win.least, bounds.win.most, bounds.loss.least, bounds.loss.most});
    return {{"positions", std::move(listed)}};
}

std::vector<Bounds> read_solve_shard(const Json& json) {
    std::vector<Bounds> positions;
    for (const std::array<int, 4> four : json.at("positions"))
        positions.push_back({{four[0], four[1]}, {four[2], four[3]}});
    return positions;
}

}  // namespace lasker
