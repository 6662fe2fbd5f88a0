#pragma once

#include <optional>
#include <string_view>

#include "game_files/reader.hpp"
#include "json/json.hpp"

namespace lasker {

// A row of a list of games, for the one that the reader gave last.
Json listed_game_json(const GameRecord& record, const GameReader& reader);

// The whole game. Its moves are a flat tree, in which a variation comes after the move that it replaces, so that the
// first of siblings is the main line.
Json game_record_json(const GameRecord& record);

// A game's `result`.
Json outcome_json(Outcome outcome);
// Its inverse, which is empty here if it is null there.
std::optional<Outcome> outcome_named(std::string_view result);

Json played_game_json(const GameState& last, Outcome outcome);

}  // namespace lasker
