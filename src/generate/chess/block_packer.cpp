#include "generate/chess/block_packer.hpp"

#include "generate/chess/tile_kernels.hpp"

namespace lasker::chess {

// The blocks are only a draft, so they are packed no more than the disk needs.
BlockPacker::BlockPacker(const Table& table)
    : layout_(table.layout),
      cursed_after_(cursed_after(table.name.metric)),
      packing_(table.words() < u64{1} << 24 ? Packing::hasty : Packing::brisk) {}

std::vector<PackedBlock> BlockPacker::pack(const Stage& stage, u64 slice, u32 chunk, const FrameLog& log) {
    const u64 first_row = chunk * chunk_rows(layout_);
    const u64 first_word = first_row * layout_.lanes();
    const u64 words = std::min(chunk_rows(layout_) * layout_.lanes(), layout_.words() - first_word);
    for (auto& legal : legal_) legal.assign(words, 0);
    each_stored_word(layout_, stage, slice, first_row, chunk_rows(layout_),
                     [&](u64 word, const Men& men, Bitboard /*unique*/) {
                         for (const Side side : {Side::white, Side::black})
                             legal_[index_of(side)][word - first_word] = men.legal(side);
                     });

    std::vector<PackedBlock> blocks((words + block_words - 1) / block_words * blocks_a_run);
    for (const Side side : {Side::white, Side::black}) {
        gather(side == Side::white ? won_frame : lost_frame, chunk, log);
        for (u64 first = 0; first < words; first += block_words)
            pack_run(first, std::min(first + block_words, words), legal_[index_of(side)],
                     &blocks[first / block_words * blocks_a_run + 2 * index_of(side)]);
    }
    return blocks;
}

void BlockPacker::gather(u8 kind, u32 chunk, const FrameLog& log) {
    const std::size_t words = legal_[0].size();
    const std::vector<int> depths = log.depths_of(kind, chunk);
    won_.assign(words, 0);
    cursed_.assign(words, 0);
    low_.resize(words * 64);
    high_.assign(!depths.empty() && depths.back() > 255 ? words * 64 : 0, 0);
    const u64 first_row = chunk * chunk_rows(layout_);
    const TileKernels& kernels = tile_kernels();
    for (const int depth : depths) {
        const Frame frame = log.get({kind, chunk, u16(depth)});
        each_frame_row(frame.words(), [&](const FrameRow& entry) {
            const u64 offset = (entry.row - first_row) * layout_.lanes();
            entry.each_word([&](int lane, u64 word) {
                const u64 place = offset + lane;
                assert((won_[place] & word) == 0);  // a position has one depth
                won_[place] |= word;
                if (depth > cursed_after_) cursed_[place] |= word;
            });
            kernels.paint(&low_[offset * 64], entry, u8(depth));
            if (depth > 255) kernels.paint(&high_[offset * 64], entry, u8(depth >> 8));
        });
    }
}

// Illegal positions take whatever compresses: the result of most of their word, and the depth before them.
void BlockPacker::pack_run(std::size_t first, std::size_t end, std::span<const Bitboard> cared_for,
                           PackedBlock* two_blocks) {
    std::array<Bitboard, 2 * block_words> stored;
    Bitboard any_cursed = 0;
    std::size_t count = 0;
    for (std::size_t word = first; word < end; ++word) {
        const Bitboard won = won_[word] &= cared_for[word];
        stored[word - first] = 2 * count_bits(won) > count_bits(cared_for[word]) ? won | ~cared_for[word] : won;
        any_cursed |= stored[end - first + word - first] = cursed_[word] & won;
        count += count_bits(stored[word - first]);
    }
    if (count == 0) return;

    packed_.resize(2 * count);
    u8* out = packed_.data();
    const auto add_plane = [&](const std::vector<u8>& plane) {
        u8 depth = 0;
        for (std::size_t word = first; word < end; ++word) {
            const Bitboard won = won_[word];
            const u8* const depths = &plane[word * 64];
            if (stored[word - first] == won) {
                for (const int square : each_bit(won)) *out++ = depth = depths[square];
                continue;
            }
            if (stored[word - first] != all_squares) {
                for (const int square : each_bit(stored[word - first]))
                    *out++ = depth = won & bit(square) ? depths[square] : depth;
                continue;
            }
            std::memcpy(out, depths, 64);
            if (!(won & 1)) out[0] = depth;
            for (const int square : each_bit(~won & ~bit(0)))
                out[square] = out[highest_bit((won & (bit(square) - 1)) | 1)];
            depth = out[63];
            out += 64;
        }
    };
    add_plane(low_);
    if (!high_.empty()) add_plane(high_);
    if (std::all_of(packed_.data() + count, out, [](u8 high) { return high == 0; })) out = packed_.data() + count;

    two_blocks[0] = pack_block(
        {reinterpret_cast<const char*>(stored.data()), (end - first) * sizeof(u64) * (any_cursed ? 2 : 1)}, packing_);
    two_blocks[1] =
        pack_block({reinterpret_cast<const char*>(packed_.data()), std::size_t(out - packed_.data())}, packing_);
}

}  // namespace lasker::chess
