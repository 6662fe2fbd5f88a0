#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/files.hpp"
#include "games/game_state.hpp"
#include "jobs/job.hpp"
#include "solve/bounds.hpp"
#include "solve/solver_guides.hpp"

namespace lasker {

using MoveLine = std::vector<MoveId>;

// Solving ends at the first limit that it meets, or when its own token or the job's says so.
struct SolveLimits {
    std::optional<double> seconds;
    std::optional<u64> nodes;
    std::optional<int> plies;  // only wins and losses this short are looked for
    bool result_only = false;  // the exact length is not wanted
    StopToken stop;
};

// Solves positions of one game, and remembers what it found. A position's past and its move counters are ignored.
class Solver {
public:
    virtual ~Solver() = default;

    // The bounds of the position after each line, for the side to move there.
    virtual std::vector<Bounds> solve(const GameState& state, const std::vector<MoveLine>& lines,
                                      const SolveLimits& limits) = 0;
    // Solves backwards everything that can be reached, and says how many positions that is; nothing if they do not fit
    // the memory or the limits.
    virtual std::optional<u64> solve_reachable(const GameState& state, const SolveLimits& limits) = 0;
    // What is on record for a position, with no search.
    virtual Bounds known(const GameState& state) = 0;
    // Puts on record what was proven elsewhere of each move, for the mover.
    virtual void assume(const GameState& state, const std::vector<Bounds>& moves) = 0;
    // The positions looked at so far.
    virtual u64 nodes() const = 0;
    virtual WinParity parity() const = 0;
    // How many positions it may still take to prove that a side wins, with no search; 0 if that is on record.
    virtual double guess_nodes(const GameState& state, Side attacker) = 0;

    // These take bounds that solve() gave, or that follow from those. They throw Interrupted if stopped.
    // A move that keeps a proven win within its length.
    virtual MoveId winning_move(const GameState& state, const Bounds& bounds, const SolveLimits& limits) = 0;
    // Best play by both sides to the end of the game, for a win or a loss whose length is exact.
    virtual MoveLine best_line(const GameState& state, const Bounds& bounds, const SolveLimits& limits) = 0;
    // The strategies that prove the result, as proof_checker.hpp reads them. Returns how many positions they list.
    virtual u64 write_proof(const GameState& state, const Bounds& bounds, WholeFile& file) = 0;
    // The winner's strategy as the choices of one part of a compact proof; see compact/part_checker.hpp. Nothing if
    // that takes more than so many positions.
    virtual std::optional<std::string> winning_choices(const GameState& state, const Bounds& bounds, u64 most_positions,
                                                       const SolveLimits& limits) = 0;
};

// With a work directory, the costly findings of earlier runs are used.
std::unique_ptr<Solver> make_solver(const GameState& game, const SolverGuides& guides, const JobOptions& job);

// Each legal move as a line.
std::vector<MoveLine> every_first_move(const GameState& state);

// Whether so little is left that everything reachable might be listed.
bool has_few_pieces(const GameState& state);

}  // namespace lasker
