#pragma once

#include "explorer/look_up.hpp"
#include "json/json.hpp"

namespace lasker {

// A path says more about the machine than a server should.
enum class Paths { hidden, shown };

Json index_json(const explorer::Index& index, Paths paths);
Json indexes_json(std::span<const explorer::Index> indexes, Paths paths);

Json explored_json(const GameState& state, const explorer::Findings& findings, std::span<const explorer::Index> indexes,
                   Paths paths);

}  // namespace lasker
