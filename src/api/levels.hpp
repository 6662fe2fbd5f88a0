#pragma once

#include <array>

#include "base/bits.hpp"

namespace lasker {

// A weaker level sees less: it looks at fewer positions, judges them less exactly, and at the lowest levels overlooks
// the sacrifices at the end of its lines. It still plays the move that seems best to it.
struct Level {
    int depth;
    u64 nodes;
    int error;
    bool sees_sacrifices;
};

// Levels 1 to 9; the tenth has no limit.
constexpr std::array<Level, 9> weaker_levels{{
    {1, 2'000, 1000, false},
    {1, 2'000, 280, false},
    {2, 2'000, 330, false},
    {3, 2'000, 350, false},
    {3, 2'000, 100, true},
    {60, 1'000, 70, true},
    {60, 2'500, 55, true},
    {60, 7'000, 45, true},
    {60, 22'000, 35, true},
}};

}  // namespace lasker
