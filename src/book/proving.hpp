#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/book.hpp"
#include "solve/solver.hpp"

namespace lasker {

class Campaign;

// A move after which the mover is proven lost, from a position that is not.
struct LosingMove {
    std::vector<std::string> line;  // a shortest way there from the book's root; the move is last
    int plies;                      // the game is over within so many, that move counted
    bool proven;                    // under the draw rules; otherwise only for the bare position
};

struct ProvenBook {
    Book book;
    u64 tried = 0;
    u64 proven = 0;                        // in this run
    u64 from_campaign = 0;                 // positions that it made decisive
    std::vector<LosingMove> losing_moves;  // all that the book now has, earliest first
};

// Gives the solver the book's most lopsided positions up to a ply, the early ones first and with ever more nodes, until
// the time is up or it is stopped. What it proves, under the draw rules too, gets a decisive score. Throws InputError
// if the book is not whole.
//
// With a campaign, which must be for the book's game, the wins that it has proven are put in first.
ProvenBook prove_book(Book book, Solver& solver, int most_plies, double seconds, StopToken stop = {},
                      const Campaign* campaign = nullptr);

}  // namespace lasker
