#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bits.hpp"

namespace lasker {

// Numbers exact keys in the order in which they are first met.
template <class Key>
class KeyIndex {
public:
    static constexpr u32 most_keys = 0xf0000000;

    u32 size() const { return u32(keys_.size()); }
    // With room for the slots to double.
    std::size_t bytes() const { return keys_.size() * sizeof(Key) + 3 * slots_.size() * sizeof(u32); }

    std::optional<u32> find(const Key& key) const {
        const u32 held = slots_[place_of(key)];
        return held ? std::optional(held - 1) : std::nullopt;
    }
    // The key's number, and whether it is new.
    std::pair<u32, bool> insert(const Key& key) {
        u32& held = slots_[place_of(key)];
        if (held) return {held - 1, false};
        keys_.push_back(key);
        held = size();
        if (2 * keys_.size() > slots_.size()) grow();
        return {size() - 1, true};
    }
    void prefetch(const Key& key) const { __builtin_prefetch(&slots_[home_of(key)]); }

private:
    std::size_t home_of(const Key& key) const {
        return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&key), sizeof key}) & (slots_.size() - 1);
    }
    std::size_t place_of(const Key& key) const {
        std::size_t place = home_of(key);
        while (slots_[place] && keys_[slots_[place] - 1] != key) place = (place + 1) & (slots_.size() - 1);
        return place;
    }
    void grow() {
        slots_.assign(2 * slots_.size(), 0);
        u32 number = 0;
        for (const Key& key : keys_) {
            std::size_t place = home_of(key);
            while (slots_[place]) place = (place + 1) & (slots_.size() - 1);
            slots_[place] = ++number;
        }
    }

    std::deque<Key> keys_;
    std::vector<u32> slots_ = std::vector<u32>(64);  // a number plus one
};

}  // namespace lasker
