#pragma once

#include "games/move_list.hpp"
#include "retro/position.hpp"

namespace lasker::retro {

// A move as it was played forwards, and the man that it took.
struct Retraction {
    Move move;
    Kind captured;

    bool operator==(const Retraction&) const = default;
};

using Retractions = MoveList<Retraction, 256>;

// Every last move that fits what is known, leaves the side not to move out of check, and restores no more men than a
// side can have. Replaces the list.
void legal_retractions(const RetroPosition& position, Retractions& list);
bool has_retraction(const RetroPosition& position);
// Whether the last move could have been a double step, but for the en passant field.
bool bars_double_step(const RetroPosition& position);

RetroPosition take_back(const RetroPosition& position, Retraction retraction);

}  // namespace lasker::retro
