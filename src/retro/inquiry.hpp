#pragma once

// The three questions that are asked of a problem, for either side to move if it names none.

#include "retro/legality.hpp"
#include "retro/line.hpp"
#include "retro/problem.hpp"

namespace lasker::retro {

struct Means {
    JobOptions job;
    double seconds = 10;
    Patience patience;  // may be empty
};

struct SideReport {
    RetroPosition position;
    Judgement judgement;
    std::vector<Right> rights;  // unless it is illegal
};

struct LegalityReport {
    Verdict verdict = Verdict::unknown;
    std::string reason;  // a clause
    std::vector<SideReport> sides;
    std::vector<std::string> notes;

    // The first that is legal, or else the first that may be; null if none.
    const SideReport* best_side() const;
    // If only one side can have.
    std::optional<Side> last_mover() const;
};

// Unless `exact_fen`, an en passant field of "-" says only that no such capture is possible, as most programs mean it.
LegalityReport inquire_legality(const Problem& problem, bool exact_fen, const Means& means);

struct LastMoveReport {
    RetroPosition position;
    std::vector<LastMove> moves;
    std::string reason;  // if there is not even a move to refute
};

std::vector<LastMoveReport> inquire_last_moves(const Problem& problem, const Means& means);

struct Shortest {
    std::optional<int> plies;
    int searched = not_known;  // no game has this many plies or fewer, if none was found
    std::string illegality;    // why there is no game of any length, if that is known
};

// Tries one length after another, until there is a game or the observer's pulse stops it.
Shortest find_shortest(const Problem& problem, const JobOptions& job, const Observer& observer);

}  // namespace lasker::retro
