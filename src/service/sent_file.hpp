#pragma once

#include <string>
#include <vector>

#include "game_files/read_options.hpp"
#include "game_files/record.hpp"
#include "service/routes.hpp"

namespace lasker::service {

// The game file of a request, which a stream may read when the request is gone.
struct SentFile {
    explicit SentFile(const Fields& request)
        : options{.spec = request.spec(), .names_options = false},
          bytes(request.file(options.encoding)),
          name(request.text("name")) {}

    ReadOptions options;
    std::string bytes;
    std::string name;
};

// For a route that sends a game. Returns how many moves the line has with its variations. Throws a Refusal.
std::size_t require_size_for_a_tree(const RecordedLine& line, std::size_t plies_before = 0);

// Keeps the first few things that a reader says.
inline void note(std::vector<std::string>& notes, const std::string& text) {
    constexpr std::size_t most_notes = 20;
    if (notes.size() < most_notes) notes.push_back(text);
}

}  // namespace lasker::service
