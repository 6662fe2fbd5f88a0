#pragma once

#include <span>
#include <string_view>

#include "games/draughts/settings.hpp"

namespace lasker::draughts {

// With White at the bottom: numbers from the top left, numbers from the bottom right, or a1.
enum class Naming : u8 { numbers, reversed_numbers, algebraic };

// 'x' is the capture sign, so it cannot be a file.
constexpr int most_lettered_files = 'x' - 'a';

struct Variant {
    std::string_view name;
    int game_type = 0;  // PDN's number; 0 if it has none
    Naming naming = Naming::numbers;
    char capture_sign = 'x';
    Settings settings;
    // As `train` fits it on the self-play of the variant's network. A variant without one keeps this.
    int winning_scale = 149;
};

std::span<const Variant> variants();

// A variant with the user's board and rules.
struct ChosenVariant : Variant {
    GameSpec spec;  // holds only the departures from the named variant
};

// Throws InputError for an unknown name, rule or value, a board too small, and rules that contradict each other.
ChosenVariant choose_variant(const GameSpec& spec);

}  // namespace lasker::draughts
