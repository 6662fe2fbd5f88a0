#pragma once

#include <functional>
#include <optional>

#include "engine/inquiry.hpp"

// The sources of exact knowledge, in the order in which the engine asks them. Each answers, or narrows the inquiry.
namespace lasker {

struct Book;
class Tablebase;

// A move to play, picked by `chance` among the near-equal ones, unless a particular search is asked for or a move could
// repeat a position. Otherwise the book's proofs go to the search. Throws InputError if the book is for another game.
std::optional<SearchReport> ask_book(Inquiry& inquiry, const Book& book, u64 chance);

// Searches the inquiry's position without tables.
using PlainSearch = std::function<SearchReport(const SearchRequest&)>;

// Of moves that draw, an analysis gets those first that the plain search likes best.
std::optional<SearchReport> ask_tables(Inquiry& inquiry, const Tablebase& tables, const PlainSearch& search);

// Tables without depths end every line at once, and would hide a short win. So a share of the effort goes to a plain
// search of the moves that they have left, which answers if it sees the end of the game.
std::optional<SearchReport> ask_for_a_length(Inquiry& inquiry, const PlainSearch& search);

// Only with few pieces left, and unless a particular search is asked for.
std::optional<SearchReport> ask_solver(Inquiry& inquiry, std::size_t memory);

}  // namespace lasker
