#pragma once

#include <cassert>

#include "base/bits.hpp"

namespace lasker::laska {

constexpr int stones_a_side = 11;
constexpr int most_stones_a_side = 12;  // that a tower has room for, as in Bashni

// A tower is always a run of its owner's stones on top of a run of prisoners, so it fits a word that names no colour:
//   bits 0-3 the owner's stones (the top and its guards), 4-7 the prisoners, 8-31 which stones are officers, top first.
// Zero is no tower.
class Tower {
public:
    Tower() = default;
    constexpr Tower(int own, int prisoners, u32 officers) : word_(u32(own | prisoners << 4) | officers << 8) {
        assert(own <= most_stones_a_side && prisoners <= most_stones_a_side && officers >> (own + prisoners) == 0);
    }

    constexpr int own() const { return int(word_ & 15); }
    constexpr int prisoners() const { return int(word_ >> 4 & 15); }
    constexpr int height() const { return own() + prisoners(); }
    constexpr u32 officers() const { return word_ >> 8; }
    constexpr u32 officer_on_top() const { return officers() & 1; }
    constexpr u32 word() const { return word_; }

    // The tower changes hands if this takes its owner's last stone.
    constexpr void remove_top() {
        const u32 counts = own() == 1 ? u32(prisoners()) : (word_ & 255) - 1;
        word_ = word_ >> 9 << 8 | counts;
    }
    constexpr void add_prisoner(u32 is_officer) { word_ += 16 + (is_officer << (8 + height())); }
    constexpr void promote_if(u32 promotes) { word_ |= promotes << 8; }

    constexpr bool operator==(const Tower&) const = default;

private:
    u32 word_;
};

}  // namespace lasker::laska
