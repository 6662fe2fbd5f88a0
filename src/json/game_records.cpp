#include "json/game_records.hpp"

namespace lasker {
namespace {

Json record_game_json(const GameState& state, const RecordGame& game) {
    const bool has_value = game.measure->goal != laska::Measure::Goal::event;
    return {{"measure", game.measure->name},
            {"value", has_value ? Json(game.value) : Json()},
            {"plies", game.line.size()},
            {"moves", state.write_line(game.line)},
            {"proven", !game.proven_by.empty()}};
}

Json credited_game_json(const GameState& start, const RecordGame& game) {
    Json json = record_game_json(start, game);
    json["credit"] = game.credit;
    json["proven_by"] = text_or_null(game.proven_by);
    return json;
}

// The fields of the last record also stand at the top, unless the records are of several measures.
Json with_last_record_on_top(const Json& result, bool of_one_measure, double seconds) {
    Json whole = of_one_measure ? result.at("records").back() : Json::object();
    whole.update(result);
    whole["seconds"] = seconds;
    return whole;
}

MoveLine read_record_moves(const GameState& state, const Json& moves) {
    const auto game = state.clone();
    MoveLine line;
    for (const Json& move : moves) game->play(line.emplace_back(game->read_move(move.get<std::string>())));
    return line;
}

}  // namespace

Json record_table_json(const GameState& start, const RecordTable& table) {
    Json records = Json::array();
    for (const RecordEntry& record : table.records()) {
        records.push_back(credited_game_json(start, record.best));
        records.back()["published"] = record.published ? credited_game_json(start, *record.published) : Json();
    }
    return {{"records", std::move(records)}};
}

Json record_check_json(const GameState& start, const RecordCheck& check, std::size_t added) {
    Json records = Json::array();
    for (const CheckedRecord& record : check.records) {
        Json json = credited_game_json(start, record.game);
        json["game"] = record.game_number;
        json["standing"] = name_of(record.standing);
        json["record_plies"] = or_null(record.record_plies);
        records.push_back(std::move(json));
    }
    return {{"records", records}, {"added", added}};
}

Json hunt_json(const GameState& state, const laska::Measure* measure, std::optional<int> value,
               std::span<const RecordGame> games, double seconds) {
    Json result = Json::object();
    if (games.empty())
        result = {{"measure", measure ? Json(measure->name) : Json()},
                  {"value", or_null(value)},
                  {"plies", nullptr},
                  {"moves", nullptr},
                  {"proven", false}};
    result["records"] = Json::array();
    for (const RecordGame& game : games) result["records"].push_back(record_game_json(state, game));
    return with_last_record_on_top(result, !games.empty() && games.front().measure == games.back().measure, seconds);
}

Json record_proof_json(const GameState& state, const RecordProof& proof, double seconds) {
    const bool of_one_measure = proof.longest || proof.shortest.front().measure == proof.shortest.back().measure;
    return with_last_record_on_top(record_proof_part_json(state, proof), of_one_measure, seconds);
}

Json estimate_json(const GameState& state, const CostEstimate& estimate) {
    Json json = record_game_json(state, game_without_promotion(estimate.line));
    json["estimate"] = {{"shards", estimate.shards},       {"sampled", estimate.sampled},
                        {"cpu_seconds", estimate.seconds}, {"cpu_seconds_error", or_null(estimate.seconds_error)},
                        {"positions", estimate.positions}, {"setup_seconds", estimate.setup_seconds}};
    return json;
}

Json record_proof_part_json(const GameState& state, const RecordProof& proof) {
    Json records = Json::array();
    for (const ShortestClaim& claim : proof.shortest) {
        Json record = record_game_json(state, {claim.measure, claim.value, claim.line.value_or(MoveLine{})});
        if (!claim.line) record["plies"] = record["moves"] = nullptr;
        record["proven"] = proof.proves(claim);
        record["no_shorter_than"] = claim.no_shorter_than();
        records.push_back(std::move(record));
    }
    if (const auto& claim = proof.longest) {
        Json record = record_game_json(state, game_without_promotion(claim->line));
        record["proven"] = proof.proves(*claim);
        record["no_longer_than"] = claim->no_longer_than;
        record["split_positions"] = claim->split_positions;
        record["split_done"] = claim->split_done;
        records.push_back(std::move(record));
    }
    return {{"records", records}, {"positions", proof.work.positions}};
}

RecordProof read_record_proof_part(const GameState& state, const Json& json) {
    RecordProof proof{.work = {.positions = json.at("positions").get<u64>()}, .is_part = true};
    for (const Json& record : json.at("records")) {
        const laska::Measure& measure = laska::find_measure(record.at("measure").get<std::string>());
        const Json& moves = record.at("moves");
        if (measure.goal == laska::Measure::Goal::length) {
            proof.longest = {read_record_moves(state, moves), record.at("no_longer_than").get<int>(),
                             record.at("split_positions").get<u64>(), record.at("split_done").get<u64>()};
            continue;
        }
        const int value = measure.goal == laska::Measure::Goal::event ? 1 : record.at("value").get<int>();
        const int searched = std::max(record.at("no_shorter_than").get<int>(), 0) - 1;
        proof.shortest.push_back({&measure, value, std::nullopt, searched});
        if (!moves.is_null()) proof.shortest.back().line = read_record_moves(state, moves);
    }
    if (proof.shortest.empty() && !proof.longest) throw InputError("a shard of a proof holds no record");
    return proof;
}

}  // namespace lasker
