#pragma once

#include <mutex>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "generate/sliced/builder.hpp"

namespace lasker::sliced {

// Checks each value against those after the game's ordinary moves. Of the builder it shares only the numbering.
// With depths this proves the table: every win has a move to a shorter loss, so no wrong values can support each other
// round a cycle. Results alone could do that, and their check is that much weaker.
template <Index I>
class Verifier {
public:
    using Position = typename I::Position;
    using Writer = std::function<std::string(const Position&)>;

    Verifier(const I& index, const PartFiles& files, const JobOptions& options, Writer write)
        : index_(index), game_(index.rules()), files_(files), options_(options), write_(std::move(write)) {}

    Verification verify(const Layout& ending, std::optional<u64> sample) {
        u64 slots = 0;
        for (const Slice& slice : ending.slices)
            for (const PartId part : slice) {
                files_.require(part);
                if (!files_.rows_of(part) || part == slice.front()) check_blocks(part);
                slots += index_.slots(part);
                parts_.emplace_back(slots, part);
            }
        if (!report_.faults.empty() || slots == 0) return report_;
        Progress progress(options_.progress, "positions", sample.value_or(slots));
        if (sample)
            check_sample(*sample, slots, progress);
        else
            for (const Slice& slice : ending.slices) check_slice(slice, progress);
        std::ranges::sort(report_.faults);
        return report_;
    }

private:
    static constexpr std::size_t most_faults = 10;
    using Lookup = std::function<Code(Slot)>;

    void add_fault(std::string fault) {
        const std::lock_guard lock(mutex_);
        if (report_.faults.size() < most_faults) report_.faults.push_back(std::move(fault));
    }
    void add_checked(u64 positions) {
        options_.stop.throw_if_requested();
        const std::lock_guard lock(mutex_);
        report_.positions += positions;
    }

    void check_blocks(PartId part) {
        const Blocks* const in_rows = files_.rows_of(part);
        const u64 blocks = in_rows ? in_rows->count() : blocks_for(index_.slots(part));
        report_.blocks += blocks;
        parallel_for(blocks, options_.threads, [&](std::size_t block, int /*worker*/) {
            options_.stop.throw_if_requested();
            try {
                in_rows ? void(in_rows->read(block)) : void(files_.read_block(part, block));
            } catch (const InputError& error) {
                add_fault(error.what());
            }
        });
    }

    void check_sample(u64 sample, u64 slots, Progress& progress) {
        const Lookup lookup = [&](Slot slot) { return files_.code(slot); };
        parallel_for(sample, options_.threads, [&](std::size_t draw, int /*worker*/) {
            Random random(scramble(options_.seed) + draw);
            constexpr int most_tries = 1000;
            for (int tries = 0; tries < most_tries; ++tries) {
                const u64 number = random.below(slots);
                const auto [end, part] = *std::ranges::upper_bound(parts_, number, {}, &std::pair<u64, PartId>::first);
                typename I::Cursor cursor(index_, part);
                if (!check(cursor, {part, end - 1 - number}, lookup)) continue;
                add_checked(1);
                break;
            }
            progress.advance();
        });
    }

    void check_slice(const Slice& slice, Progress& progress) {
        auto parts = parts_below(index_, slice);
        parts.insert(parts.end(), slice.begin(), slice.end());
        std::optional<LoadedParts> loaded;
        if (loaded_bytes(index_, parts, files_.shelf().content) <= double(options_.memory) * 3 / 4)
            loaded.emplace(files_, parts, options_.threads);
        const Lookup lookup = [&](Slot slot) { return loaded ? loaded->code(slot) : files_.code(slot); };
        for (const PartId part : slice) {
            const u64 slots = index_.slots(part);
            parallel_for(blocks_for(slots), options_.threads, [&](std::size_t block, int /*worker*/) {
                typename I::Cursor cursor(index_, part);
                const u64 end = std::min(slots, (block + 1) * block_slots);
                u64 checked = 0;
                for (u64 slot = block * block_slots; slot < end; ++slot) checked += check(cursor, {part, slot}, lookup);
                add_checked(checked);
                progress.advance(end - block * block_slots);
            });
        }
    }

    // Returns whether the slot is in use.
    bool check(typename I::Cursor& cursor, Slot slot, const Lookup& lookup) {
        const Position* const position = cursor.at(slot.number);
        if (!position) return false;
        const Content content = files_.shelf().content;
        const Code stored = lookup(slot);
        const Code expected = by_successors(*position, lookup, content);
        if (index_.locate(*position) != slot)
            add_fault(fmt::format("{} is not found in its own slot", write_(*position)));
        else if (stored != expected)
            add_fault(fmt::format("{}: the table has {}, but its moves give {}", write_(*position),
                                  describe(files_.value_of(stored), GameInfo{}),
                                  describe(files_.value_of(expected), GameInfo{})));
        return true;
    }

    Code by_successors(const Position& position, const Lookup& lookup, Content content) const {
        typename I::Rules::Moves moves;
        game_.moves(position, moves);
        if (moves.empty()) return code_at_the_end(index_);
        const bool captures = content == Content::dtc && game_.is_forced(position);
        std::optional<int> fastest_win;
        int slowest_loss = 0;
        bool draws = false;
        for (const auto& move : moves) {
            const Position after = game_.play(position, move);
            const Code code = index_.is_over(after) ? code_at_the_end(index_) : lookup(index_.locate(after));
            const bool restarts =
                content == Content::wdl || (content == Content::dtc && (captures || index_.promotes(position, move)));
            if (code == 0)
                draws = true;
            else if (result_of(code) == Result::loss)
                fastest_win = std::min<int>(fastest_win.value_or(code), restarts ? 1 : code);
            else
                slowest_loss = std::max<int>(slowest_loss, restarts ? 0 : code);
        }
        return Code(fastest_win ? *fastest_win + 1 : draws ? 0 : slowest_loss + 1);
    }

    const I& index_;
    const typename I::Rules& game_;
    const PartFiles& files_;
    const JobOptions& options_;
    Writer write_;
    std::vector<std::pair<u64, PartId>> parts_;  // each after the number of slots up to its end
    Verification report_;
    std::mutex mutex_;
};

}  // namespace lasker::sliced
