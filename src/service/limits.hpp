#pragma once

#include <cstddef>

#include "base/memory.hpp"

namespace lasker::service {

constexpr std::size_t most_body_bytes = 4 * mebibyte;
constexpr std::size_t most_import_bytes = 32 * mebibyte;  // for the routes that take a whole file
constexpr std::size_t most_plies = 4000;
constexpr std::size_t most_legal_moves = 5000;
constexpr std::size_t most_games_listed = 2000;
constexpr std::size_t most_bytes_in_names = 500;  // of players, or of a file
constexpr std::size_t most_moves_in_a_tree = 20'000;

constexpr int most_searches = 64;
constexpr int most_long_searches = 8;  // analyses and reviews, which count as searches too
constexpr int most_lines = 8;
constexpr double most_move_seconds = 60;
constexpr double most_analysis_seconds = 600;

constexpr int most_studies = 20'000;
constexpr double most_study_seconds = 300;

}  // namespace lasker::service
