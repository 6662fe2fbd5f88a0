#include "generate/sliced/slice_cells.hpp"

#include <algorithm>

namespace lasker::sliced {

PartCells::PartCells(u64 slots)
    : memory_(bytes_for_slots(slots)),
      cells_(memory_.as<std::atomic<u16>>().first(slots)),
      due_(memory_.as<std::atomic<u16>>().subspan((slots / chunk_slots + 1) * chunk_slots)) {
    for (u64 slot = slots; slot % chunk_slots != 0; ++slot) memory_.as<std::atomic<u16>>()[slot] = Cell::unused;
}

// The cells are copied a word at a time, since no compiler makes vector code of atomic loads.
std::pair<u64, int> PartCells::scan_chunk(u64 first, int depth) const {
    std::array<u64, chunk_slots / 4> words;
    const auto shared = memory_.as<std::atomic<u64>>().subspan(first / 4);
    for (std::size_t word = 0; word < words.size(); ++word) words[word] = shared[word].load(std::memory_order_relaxed);
    const auto cells = std::bit_cast<std::array<u16, chunk_slots>>(words);

    std::array<u8, chunk_slots> hits;
    u16 wait = Cell::number;
#pragma GCC unroll 1
    for (std::size_t place = 0; place < chunk_slots; ++place) {
        const auto ahead = u16((cells[place] & ~Cell::forced) - depth);
        hits[place] = ahead == 0;
        wait = std::min(wait, u16(ahead - 1));
    }
    constexpr u64 gathers_low_bits = 0x0102040810204080;
    u64 found = 0;
    for (const u64 eight : std::bit_cast<std::array<u64, chunk_slots / 8>>(hits))
        found = found >> 8 | (eight * gathers_low_bits >> 56 << 56);
    return {found, wait};
}

int PartCells::code_bits(Content content) const {
    if (content == Content::wdl) return 2;
    const bool deep = std::ranges::any_of(cells_, [](const std::atomic<u16>& cell) {
        const int depth = cell.load(std::memory_order_relaxed) & ~Cell::forced;
        return depth >= 255 && depth < Cell::open;
    });
    return deep ? 16 : 8;
}

std::string PartCells::block(u64 number, int bits) const {
    const auto cells = cells_.subspan(number * block_slots, std::min(block_slots, size() - number * block_slots));
    std::string bytes(bytes_for(cells.size(), bits) + 1, '\0');
    char* const out = bytes.data();
    Code code = 0;
    for (std::size_t slot = 0; slot < cells.size(); ++slot) {
        // An unused slot repeats the one before it, which packs best.
        const u16 cell = cells[slot].load(std::memory_order_relaxed);
        const auto depth = u16(cell & (bits == 2 ? 1 : Cell::number));
        code = cell == Cell::unused ? code : cell & Cell::open ? 0 : depth + 1;
        if (bits == 8)
            out[slot] = char(code);
        else if (bits == 2)
            out[slot / 4] = char(out[slot / 4] | code << 2 * (slot % 4));
        else
            std::memcpy(out + 2 * slot, &code, sizeof code);
    }
    bytes.back() = char(bits);
    return bytes;
}

}  // namespace lasker::sliced
