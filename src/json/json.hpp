#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "search/score.hpp"

namespace lasker {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8, as in a file name, become replacement characters.
inline std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

inline Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

inline Json score_json(int score) {
    if (is_evaluation(score)) return {{"cp", score}};
    if (!is_decisive(score))
        return {{"cp", centipawns(score)}, {"result", score > 0 ? "win" : "loss"}, {"proven", is_proven(score)}};
    return {{is_win(score) ? "win_plies" : "loss_plies", plies_to_end(score)}};
}

}  // namespace lasker
