#pragma once

#include <string_view>

namespace lasker {

// Depth is counted in parts of a ply, so that forced moves and reductions can cost less than a whole one.
constexpr int one_ply = 4;

// The numbers that shape the selective search. Margins are scores, and 0 turns a technique off.
struct Tuning {
    // What a move costs when its side has to capture or is in check, and has a choice.
    int forced_cost = 2;
    // A node this far above beta, per ply left, is cut unsearched.
    int static_margin = 120;
    int static_plies = 5;
    // A node is cut if a much shallower search beats beta by this and a tenth of it per ply.
    int probe_margin = 70;
    // A quiet move is skipped if the evaluation is this far below alpha, per ply left.
    int futility_margin = 50;
    // Late moves are searched less deeply, by this percentage of log(depth) * log(place) plies.
    int reduction = 110;
    // They are reduced from this depth on; by this much more where a cut is expected, and less on the principal line.
    int reduced_depth = 2 * one_ply;
    int cut_reduction = one_ply / 2;
    int principal_relief = one_ply;
    // By this much less if the evaluation has risen since the side's last move, and more if not.
    int trend_reduction = 0;
    // By a part of a ply more for each such margin that the evaluation is below alpha.
    int deficit_margin = 0;
    // A move that beats all others by this, per ten plies, is searched a ply deeper.
    int singular_margin = 40;
    // Near the leaves only this many quiet moves, and as many more as the square of the plies left, are tried.
    int late_moves = 2;
    // Quiescence tries forcing moves only if the evaluation is within this of alpha.
    int quiescence_margin = 40;
    // It tries only so many of them, those that have caused the most cuts; 0 for all.
    int quiescence_moves = 0;
    int window = 20;

    // Takes NAME=VALUE, with the names above. Throws InputError.
    void set(std::string_view assignment);
    bool operator==(const Tuning&) const = default;
};

}  // namespace lasker
