#pragma once

#include <filesystem>
#include <string>

#include "base/memory.hpp"
#include "games/chess/position.hpp"

// Fathom trusts its files, and crashes or answers wrongly on a damaged one. These are the checks that it lacks.
namespace lasker::syzygy {

// Reading all of a larger file would stall a game. Every ending of up to five men is smaller.
constexpr u64 most_checksummed_bytes = 64 * mebibyte;

// The men of an ending as Syzygy names it, the stronger side first: "KRPvKR".
std::string ending_name(const chess::Position& position);
// The same for the two sides' letters in any order.
std::string ending_name(std::string one, std::string other);

// These throw an InputError that names the file.
void check_length(const std::filesystem::path& file);
// Its signature, its men against its name and, unless it is too large, its checksum. Returns whether that was checked.
bool check_contents(const std::filesystem::path& file);

}  // namespace lasker::syzygy
