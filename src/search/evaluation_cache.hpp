#pragma once

#include <array>

#include "base/bits.hpp"

namespace lasker {

// The latest evaluations. A search comes back to the same leaves at every depth and for every move of a game, and
// the hash table does not hold those. One for each thread.
class EvaluationCache {
public:
    void prefetch(u64 hash) const { __builtin_prefetch(&entries_[hash % size]); }

    template <class Evaluate>
    int find_or_add(u64 hash, Evaluate evaluate) {
        u64& entry = entries_[hash % size];
        if ((entry ^ hash) >> 16 != 0) entry = hash >> 16 << 16 | u16(evaluate());
        return i16(entry);
    }

    void clear() { entries_.fill(0); }

private:
    static constexpr std::size_t size = 1 << 14;

    std::array<u64, size> entries_{};  // the top 48 bits of a hash, and the score
};

}  // namespace lasker
