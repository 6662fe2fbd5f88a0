#pragma once

#include <memory>
#include <vector>

#include "retro/army.hpp"
#include "retro/deduction.hpp"
#include "retro/memo.hpp"

namespace lasker::retro {

// A set of words that are already well mixed.
class WordSet {
public:
    void insert(u64 word);
    bool contains(u64 word) const { return slots_[slot_of(word | 1)] != 0; }

private:
    std::size_t slot_of(u64 word) const;

    std::vector<u64> slots_ = std::vector<u64>(16);
    std::size_t size_ = 0;
};

// What the search backwards from the target has shown: the placements that a solution can have at one ply, and those
// of each side's men alone at one number of moves from the end. A clash of hashes only lets a useless position through.
struct Perimeter {
    int ply = not_known;
    std::array<int, 2> moves_left{not_known, not_known};
    WordSet placements;
    std::array<WordSet, 2> armies;

    static u64 key_of(const Army& army) { return army.fingerprint(0).first; }
    static u64 key_of(const Army& white, const Army& black) { return black.fingerprint(key_of(white)).first; }
};

// Moves the perimeter back a ply at a time, for as long as it is given work to do.
class PerimeterBuilder {
public:
    PerimeterBuilder(const RetroPosition& target, std::size_t most_bytes);

    // Tries about so many retractions. Returns the new perimeter if it has moved.
    std::shared_ptr<const Perimeter> advance(i64 retractions);

private:
    void close_layer();
    bool is_stuck() const;

    int last_ply_;
    int ply_;  // of layer_
    std::size_t most_positions_;
    std::vector<RetroPosition> layer_, next_layer_;
    std::size_t expanded_ = 0;
    Memo seen_;
    std::array<WordSet, 2> later_armies_;  // of the layer before layer_
    Perimeter perimeter_;
    Deducer deducer_;
};

}  // namespace lasker::retro
