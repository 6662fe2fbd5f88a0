#pragma once

#include <functional>
#include <optional>
#include <string>

#include "retro/deduction.hpp"

namespace lasker::retro {

// Asked every millisecond or so; false ends a search with no result.
using Patience = std::function<bool()>;

// Shows that no game reaches the position: by deduction, by a cage, or by following every series of retractions until
// it meets one of those or repeats itself. Gives the reason as a clause, or nothing if so many positions do not
// suffice.
std::optional<std::string> refute(const RetroPosition& position, std::size_t most_positions, Deducer& deducer,
                                  const Patience& patience);

// What refute() needs for each position.
constexpr std::size_t bytes_to_refute_a_position = 400;

}  // namespace lasker::retro
