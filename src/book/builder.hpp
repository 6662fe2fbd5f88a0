#pragma once

#include <functional>
#include <optional>
#include <string>

#include "book/book.hpp"
#include "jobs/job.hpp"
#include "search/request.hpp"

namespace lasker {

struct BookPlan {
    u64 positions = 10'000;  // it stops on reaching this many
    int full_plies = 2;      // to this ply, every position gets its moves before any deeper one does
    double drop_out = 15;    // a line that gives away this much is followed for one choice less
};

struct BookSearcher {
    // Workers are numbered from 0 to below the job's threads, and each makes one call at a time. A search should end
    // when the job's token says so.
    std::function<SearchReport(const GameState& position, int worker)> search;
    std::string size;       // in words, for the book's heading
    std::string signature;  // all else that its results depend on: a checkpoint with another is refused
    // Nothing about it was chosen. It then goes on from a checkpoint of which that is true too, whatever the signature,
    // since each release has its own.
    bool is_default = false;
};

struct BuiltBook {
    Book book;
    std::optional<int> full_plies;  // as achieved; nothing if the book holds the whole game
    u64 searches = 0;               // those of this run
    bool finished = false;          // not interrupted
};

// About what a position takes while the book grows.
constexpr std::size_t book_node_bytes = 400;

// The checkpoint holds only the results of searches, so a later run may have another plan and still use them.
// If a search's result depends on the position alone, so does the book, whatever the threads and interruptions.
BuiltBook build_book(const GameState& root, const BookPlan& plan, const BookSearcher& searcher, const JobOptions& job);

}  // namespace lasker
