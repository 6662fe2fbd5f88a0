#pragma once

#include <optional>

#include "retro/proof/outlook.hpp"

namespace lasker::retro {

// A side's half of the initial position, in a game that ends in the target.
Half first_half(const RetroPosition& target, Side side);

// What each side's outlook implies for the other, passed to and fro until nothing more follows. Nothing if that shows
// that no game reaches the target in its number of plies.
std::optional<std::array<Mission, 2>> deduce_missions(const RetroPosition& target);

}  // namespace lasker::retro
