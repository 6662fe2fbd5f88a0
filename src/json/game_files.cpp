#include "json/game_files.hpp"

#include <algorithm>
#include <array>

namespace lasker {
namespace {

// In the order of Outcome.
constexpr std::array<std::string_view, 5> outcome_names{"", "white", "black", "draw", "neither"};

// What every form of a game has.
void add_game_heading(Json& json, const GameRecord& record) {
    json["game"] = record.first->info().spec.text();
    json["outcome"] = outcome_text(record.outcome, *record.first);
    json["result"] = outcome_json(record.outcome);
    Json::object_t tags;
    tags.reserve(record.tags.size());
    for (const auto& [name, value] : record.tags) tags.emplace(name, value);
    json["tags"] = std::move(tags);
}

// An object that grows copies all its fields.
Json object_with_room(std::size_t fields) {
    Json::object_t object;
    object.reserve(fields);
    return object;
}

void add_to_tree(GameState& state, const RecordedLine& line, std::optional<std::size_t> parent, Json& tree) {
    for (const RecordedMove& recorded : line) {
        Json node{{"parent", or_null(parent)}, {"move", state.write_move(recorded.move)}};
        if (!recorded.comment.empty()) node["comment"] = recorded.comment;
        if (!recorded.comment_before.empty()) node["comment_before"] = recorded.comment_before;
        if (!recorded.glyphs.empty()) node["nags"] = recorded.glyphs;
        for (const auto& [text, place] : recorded.unread)
            node["unread"].push_back({{"text", text}, {"place", or_null(place)}});
        const std::size_t index = tree.size();
        tree.push_back(std::move(node));
        for (const RecordedLine& variation : recorded.variations) add_to_tree(state, variation, parent, tree);
        state.play(recorded.move);
        parent = index;
    }
    for (std::size_t ply = 0; ply < line.size(); ++ply) state.undo();
}

}  // namespace

Json listed_game_json(const GameRecord& record, const GameReader& reader) {
    Json json = object_with_room(8);
    json["plies"] = reader.state().played().size();
    json["position"] = reader.state().position();
    json["number"] = reader.game_number();
    json["line"] = reader.game_line();
    add_game_heading(json, record);
    return json;
}

Json game_record_json(const GameRecord& record) {
    const GameState& first = *record.first;
    Json json = object_with_room(10);
    add_game_heading(json, record);
    json.erase("outcome");  // it would go stale as the page changes the result
    json["position"] = first.began_at_start() && first.move_number() == 1 ? "" : numbered_position(first);
    json["comment"] = record.comment;
    add_to_tree(*first.clone(), record.moves, std::nullopt, json["tree"] = Json::array());
    if (!record.notes_before.empty()) json["notes_before"] = record.notes_before;
    if (!record.notes_after.empty()) json["notes_after"] = record.notes_after;
    for (const auto& [name, value] : record.repeated_tags)
        json["repeated_tags"].push_back({{"name", name}, {"value", value}});
    return json;
}

Json outcome_json(Outcome outcome) {
    return outcome == Outcome::unfinished ? Json() : Json(outcome_names[std::size_t(outcome)]);
}

std::optional<Outcome> outcome_named(std::string_view result) {
    const auto found = std::ranges::find(outcome_names, result);
    return found == outcome_names.end() ? std::nullopt : std::optional(Outcome(found - outcome_names.begin()));
}

Json played_game_json(const GameState& last, Outcome outcome) {
    return {{"moves", last.write_played()}, {"position", last.position()}, {"outcome", outcome_text(outcome, last)}};
}

}  // namespace lasker
