#pragma once

#include <atomic>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include "base/memory.hpp"
#include "games/spec.hpp"
#include "tables/block_cache.hpp"
#include "tables/sliced/catalogue.hpp"
#include "tables/value.hpp"

// docs/formats.md gives the layout of the blocks.
namespace lasker::sliced {

// What a file tells besides the result.
enum class Content : u8 { dtm, dtc, wdl };

constexpr std::string_view name_of(Content content) {
    return content == Content::dtm ? "dtm" : content == Content::dtc ? "dtc" : "wdl";
}

// 0 for a draw, or else one more than a depth in plies, which is odd for a win and even for a loss. Results alone have
// the depths 1 and 0. Where the side without a move wins, every depth is one more than the game's length.
using Code = u16;

constexpr Result result_of(Code code) { return code == 0 ? Result::draw : code % 2 == 0 ? Result::win : Result::loss; }
inline Code code_at_the_end(const Catalogue& catalogue) { return catalogue.stuck_side_wins() ? 2 : 1; }

// How a file numbers its positions: by slots, or as tables/rows does.
enum class Numbering : u8 { slots, rows };

constexpr u64 block_slots = 1 << 15;
constexpr u64 blocks_for(u64 slots) { return (slots + block_slots - 1) / block_slots; }
constexpr u64 bytes_for(u64 slots, int bits) { return (slots * u64(bits) + 7) / 8; }

inline Code code_in(const char* bytes, int bits, u64 slot) {
    if (bits == 8) return u8(bytes[slot]);
    if (bits == 2) return u8(bytes[slot / 4]) >> 2 * (slot % 4) & 3;
    Code code;
    std::memcpy(&code, bytes + 2 * slot, sizeof code);
    return code;
}

// The tables of one game and one content in a directory.
struct Shelf {
    std::filesystem::path directory;
    GameSpec game;
    Content content;

    std::filesystem::path path(std::string_view ending) const;
    TableHeading heading(std::string_view ending, Numbering numbering = Numbering::slots) const;
};

// Gives the codes of slots whose file is in rows.
class RowDecoder {
public:
    virtual ~RowDecoder() = default;
    virtual void decode(Slot first, std::span<Code> codes) const = 0;
};

// A whole part, unpacked in memory.
class LoadedPart {
public:
    LoadedPart(u64 slots, int bits) : bits_(bits), memory_(bytes_for(slots, bits) + 1) {}

    Code operator[](u64 slot) const { return code_in(memory_.as<const char>().data(), bits_, slot); }

private:
    friend class PartFiles;
    int bits_;
    ZeroedMemory memory_;
};

// Finds parts in the files that a shelf had when this was made. A file is opened when it is first needed. Any thread
// may read; a part that is missing or damaged is an InputError.
class PartFiles {
public:
    PartFiles(const Catalogue& catalogue, Shelf shelf, std::size_t cache_bytes = 0);

    // For an ending that is still being written.
    void add_draft(const Layout& ending, const Blocks& draft);
    // Without one, a file in rows is refused. Returns it.
    template <class Decoder>
    const Decoder& decode_rows_by(std::unique_ptr<Decoder> decoder) {
        const Decoder& kept = *decoder;
        decoder_ = std::move(decoder);
        return kept;
    }

    const Shelf& shelf() const { return shelf_; }
    std::vector<PartId> parts() const;
    bool has(PartId part) const { return parts_.contains(part); }
    void require(PartId part) const { where(part); }
    // In the metric's unit.
    int depth_of(Code code) const {
        return shelf_.content == Content::dtc ? code / 2 : code - code_at_the_end(catalogue_);
    }
    TableValue value_of(Code code) const;
    // The blocks of its file if that is in rows; otherwise null.
    const Blocks* rows_of(PartId part) const;
    BlockCache& cache() const { return cache_; }

    // The width of its codes, and the codes.
    std::pair<int, std::string> read_block(PartId part, u64 block) const;
    std::unique_ptr<LoadedPart> load(PartId part, int threads) const;
    // Through the cache.
    Code code(Slot slot) const;

private:
    struct Stored {
        std::string ending;
        const Blocks* blocks = nullptr;
        std::mutex opening;
        std::atomic<bool> ready = false;
        std::unique_ptr<BlockFile> file;
        Numbering numbering = Numbering::slots;
        std::unordered_map<PartId, std::pair<u64, u64>> extents;  // first block and slots
    };
    struct Where {
        const Blocks& blocks;
        u64 first_block;
        u64 slots;
    };

    void add(const Layout& ending, const Blocks* draft);
    void open(Stored& stored) const;
    const Stored& opened(PartId part) const;
    Where where(PartId part) const;
    int width_of(PartId part, u64 slots, std::string_view block) const;

    const Catalogue& catalogue_;
    Shelf shelf_;
    std::unordered_map<PartId, std::shared_ptr<Stored>> parts_;
    mutable BlockCache cache_;
    std::unique_ptr<const RowDecoder> decoder_;
};

// The parts that the moves of one slice lead to.
class LoadedParts {
public:
    LoadedParts(const PartFiles& files, const std::vector<PartId>& parts, int threads);

    Code code(Slot slot) const {
        const Entry& entry = entries_[place_of(slot.part)];
        assert(entry.codes);
        return (*entry.codes)[slot.number];
    }

private:
    struct Entry {
        PartId part = 0;
        std::unique_ptr<LoadedPart> codes;
    };

    std::size_t place_of(PartId part) const {
        std::size_t place = u32(part * 0x9e3779b1U) >> 22;
        while (entries_[place].part != part && entries_[place].part != 0) place = (place + 1) % entries_.size();
        return place;
    }

    std::array<Entry, 1024> entries_;
};

}  // namespace lasker::sliced
