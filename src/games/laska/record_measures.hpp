#pragma once

#include <span>
#include <string_view>

#include "games/laska/laska.hpp"

namespace lasker::laska {

// A position with all that a measure needs to know of the game that led to it.
struct Moment {
    Moment(const Laska& game, const Position& first, int plies = 0, int run = 0)
        : position(first), ply(plies), forced_run(run) {
        count_moves(game);
    }
    Moment(const Laska& game, const Moment& before, Move move)
        : position(game.play(before.position, move)),
          ply(before.ply + 1),
          forced_run(before.moves == 1 ? before.forced_run + 1 : 0),
          captured(move.jumps()) {
        count_moves(game);
    }

    Position position;
    int ply;
    int forced_run;
    int captured = 0;  // by the last move
    int moves = 0;
    bool must_capture = false;

private:
    void count_moves(const Laska& game) {
        game.each_capture(position, [&](Move /*move*/) { ++moves; });
        must_capture = moves > 0;
        if (!must_capture) moves = game.count_steps(position, position.side);
    }
};

// Something for which records are kept. A value of 0 is no record.
struct Measure {
    enum class Goal {
        value,   // the shortest game for each value
        event,   // the shortest game in which the value is 1
        length,  // the longest game: the value is its plies
    };

    std::string_view name;
    int most;  // no game has more
    int (*value)(const Laska& game, const Moment& now);
    // No moment 1 to `plies` plies later has a greater value. Null if only `most` is known. docs/records.md argues
    // each.
    int (*ceiling)(const Laska& game, const Moment& now, int plies);
    // For a hunt: a figure from 0 to 71 that changes little with each move, and is high near high values.
    int (*height)(const Laska& game, const Moment& now);
    Goal goal = Goal::value;
    bool fleeting = false;  // the value comes and goes in a move, so the height does not show it
};

std::span<const Measure> record_measures();
// In any letter case, with '-' for '_'. Throws an InputError that lists the names.
const Measure& find_measure(std::string_view name);

}  // namespace lasker::laska
