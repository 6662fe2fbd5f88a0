#include "tables/sliced/part_files.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace lasker::sliced {
namespace {

std::string file_prefix(const GameSpec& game) {
    std::string prefix = game.text() + '.';
    std::ranges::replace(prefix, ' ', '_');
    return prefix;
}

std::string file_suffix(Content content) { return fmt::format(".{}{}", name_of(content), table_extension); }

u64 slots_in_block(u64 slots, u64 block) { return std::min(block_slots, slots - block * block_slots); }

}  // namespace

TableValue PartFiles::value_of(Code code) const {
    const Content content = shelf_.content;
    TableValue value{.verdict = verdict_of(result_of(code)), .source = "lasker"};
    if (code != 0 && content != Content::wdl)
        (content == Content::dtm ? value.dtm_plies : value.dtc_moves) = depth_of(code);
    return value;
}

std::filesystem::path Shelf::path(std::string_view ending) const {
    return directory / fmt::format("{}{}{}", file_prefix(game), ending, file_suffix(content));
}

TableHeading Shelf::heading(std::string_view ending, Numbering numbering) const {
    return {{"game", game.text()},
            {"ending", std::string(ending)},
            {"metric", std::string(name_of(content))},
            {"index", numbering == Numbering::rows ? "rows 1" : "sliced 1"}};
}

PartFiles::PartFiles(const Catalogue& catalogue, Shelf shelf, std::size_t cache_bytes)
    : catalogue_(catalogue), shelf_(std::move(shelf)), cache_(cache_bytes) {
    const std::string prefix = file_prefix(shelf_.game);
    const std::string suffix = file_suffix(shelf_.content);
    for (const auto& path : table_files(shelf_.directory)) {
        const std::string name = path.filename().string();
        if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix) || !name.ends_with(suffix))
            continue;
        const std::string ending = name.substr(prefix.size(), name.size() - prefix.size() - suffix.size());
        try {
            if (const Layout layout = catalogue.layout(ending); layout.stored == ending) add(layout, nullptr);
        } catch (const InputError&) {
            continue;  // the name is no ending's, so the file is someone else's
        }
    }
}

void PartFiles::add_draft(const Layout& ending, const Blocks& draft) { add(ending, &draft); }

void PartFiles::add(const Layout& ending, const Blocks* draft) {
    const auto stored = std::make_shared<Stored>();
    stored->ending = ending.stored;
    stored->blocks = draft;
    for (const Slice& slice : ending.slices)
        for (const PartId part : slice) parts_[part] = stored;
}

std::vector<PartId> PartFiles::parts() const {
    std::vector<PartId> all;
    all.reserve(parts_.size());
    for (const auto& entry : parts_) all.push_back(entry.first);
    return all;
}

const PartFiles::Stored& PartFiles::opened(PartId part) const {
    const auto found = parts_.find(part);
    if (found == parts_.end())
        throw InputError(
            "there is no table {0} ({1}) for {2} in {3}; make it with `table build {0}{4}`, in that game and directory",
            catalogue_.stored_in(part), name_of(shelf_.content), shelf_.game.text(), shelf_.directory.string(),
            shelf_.content == Content::dtm   ? ""
            : shelf_.content == Content::dtc ? " --metric dtc"
                                             : "_wdl");
    Stored& stored = *found->second;
    if (!stored.ready.load(std::memory_order_acquire)) open(stored);
    return stored;
}

const Blocks* PartFiles::rows_of(PartId part) const {
    const Stored& stored = opened(part);
    return stored.numbering == Numbering::rows ? stored.blocks : nullptr;
}

PartFiles::Where PartFiles::where(PartId part) const {
    const Stored& stored = opened(part);
    const auto [first_block, slots] = stored.extents.at(part);
    return {*stored.blocks, first_block, slots};
}

void PartFiles::open(Stored& stored) const {
    const std::lock_guard lock(stored.opening);
    if (stored.ready) return;
    u64 blocks = 0;
    for (const Slice& slice : catalogue_.layout(stored.ending).slices)
        for (const PartId part : slice) {
            stored.extents[part] = {blocks, catalogue_.slots(part)};
            blocks += blocks_for(catalogue_.slots(part));
        }
    if (!stored.blocks) {
        stored.file = std::make_unique<BlockFile>(shelf_.path(stored.ending));
        if (decoder_ && stored.file->heading() == shelf_.heading(stored.ending, Numbering::rows))
            stored.numbering = Numbering::rows;
        stored.file->require(shelf_.heading(stored.ending, stored.numbering));
        stored.blocks = stored.file.get();
    }
    stored.ready = true;
}

// A block ends with its width.
int PartFiles::width_of(PartId part, u64 slots, std::string_view block) const {
    const int bits = block.empty() ? 0 : block.back();
    if ((bits != 2 && bits != 8 && bits != 16) || block.size() != bytes_for(slots, bits) + 1)
        throw InputError("{} holds a block of the wrong size; delete it and build it again",
                         shelf_.path(catalogue_.stored_in(part)).string());
    return bits;
}

std::pair<int, std::string> PartFiles::read_block(PartId part, u64 block) const {
    const Where found = where(part);
    if (rows_of(part)) {
        std::vector<Code> codes(slots_in_block(found.slots, block));
        decoder_->decode({part, block * block_slots}, codes);
        std::string bytes(bytes_for(codes.size(), 2), '\0');
        for (std::size_t slot = 0; slot < codes.size(); ++slot)
            bytes[slot / 4] = char(bytes[slot / 4] | codes[slot] << 2 * (slot % 4));
        return {2, std::move(bytes)};
    }
    std::string bytes = found.blocks.read(found.first_block + block);
    const int bits = width_of(part, slots_in_block(found.slots, block), bytes);
    bytes.pop_back();
    return {bits, std::move(bytes)};
}

std::unique_ptr<LoadedPart> PartFiles::load(PartId part, int threads) const {
    const u64 slots = where(part).slots;
    auto loaded = std::make_unique<LoadedPart>(slots, slots > 0 ? read_block(part, 0).first : 8);
    parallel_for(blocks_for(slots), threads, [&](std::size_t block, int /*worker*/) {
        const auto [bits, bytes] = read_block(part, block);
        if (bits != loaded->bits_) width_of(part, slots, {});
        std::ranges::copy(bytes, loaded->memory_.as<char>().data() + bytes_for(block * block_slots, bits));
    });
    return loaded;
}

Code PartFiles::code(Slot slot) const {
    if (Code decoded = 0; decoder_ && rows_of(slot.part)) return decoder_->decode(slot, {&decoded, 1}), decoded;
    const Where found = where(slot.part);
    const u64 block = slot.number / block_slots;
    const auto bytes = cache_.get(found.blocks, found.first_block + block);
    return code_in(bytes->data(), width_of(slot.part, slots_in_block(found.slots, block), *bytes),
                   slot.number % block_slots);
}

LoadedParts::LoadedParts(const PartFiles& files, const std::vector<PartId>& parts, int threads) {
    assert(parts.size() < entries_.size());
    for (const PartId part : parts) entries_[place_of(part)] = {part, files.load(part, threads)};
}

}  // namespace lasker::sliced
