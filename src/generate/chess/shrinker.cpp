#include "generate/chess/shrinker.hpp"

#include <deque>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "generate/chess/small_design.hpp"
#include "generate/chess/word_judge.hpp"

namespace lasker::chess {
namespace {

constexpr u64 shrinking_fixed_bytes = 20 * mebibyte;

// With the sheet's packed blocks, and the lower tables' blocks that it keeps at hand.
double packer_bytes(double words, Metric metric) {
    const double sheet_words = std::min(2 * words, double{Sheets::most_words});
    return double(WordJudge::bytes) + sheet_words * (rules_of(metric).under_fifty_moves ? 96 : 56);
}

// One side's summary of a sheet, as its words come in order.
class DepthTally {
public:
    explicit DepthTally(u32 words) { summary_.ceilings.resize(words / block_words); }

    // Those `at_once` are known to have depth 1.
    [[gnu::noinline]] void add(u32 word, Bitboard won, Bitboard at_once, const StoredWord& stored) {
        int greatest = at_once ? 1 : 0;
        shallow_[0][1] += count_bits(at_once);
        const auto count_shallow = [&, low = stored.low](auto place_of) {
            for (const int square : each_bit(won & ~at_once)) {
                const u8 depth = low[place_of(square)];
                greatest = std::max<int>(greatest, depth);
                ++shallow_[unsigned(square) % 4][depth];
            }
        };
        if (stored.high)
            for (const int square : each_bit(won & ~at_once)) {
                const int depth = stored.depth(square);
                greatest = std::max(greatest, depth);
                ++deep_count(depth);
            }
        else if (stored.listed == all_squares)
            count_shallow([](int square) { return square; });
        else
            count_shallow([listed = stored.listed](int square) { return count_bits(listed & (bit(square) - 1)); });

        u16& ceiling = summary_.ceilings[word / block_words];
        ceiling = std::max(ceiling, u16(greatest + 1));
        if (greatest <= greatest_) return;
        greatest_ = greatest;
        while ((at_once & won & -won ? 1 : stored.depth(lowest_bit(won))) != greatest) won &= won - 1;
        summary_.deepest = 64 * word + lowest_bit(won);
    }

    SheetSummary finish() && {
        summary_.by_depth.resize(greatest_ + 1);
        for (const auto& counts : shallow_)
            for (int depth = 0; depth <= std::min(greatest_, 255); ++depth) summary_.by_depth[depth] += counts[depth];
        return std::move(summary_);
    }

private:
    u32& deep_count(int depth) {
        if (std::ssize(summary_.by_depth) <= depth) summary_.by_depth.resize(depth + 1);
        return summary_.by_depth[depth];
    }

    SheetSummary summary_;
    int greatest_ = -1;
    // Neighbouring squares mostly have one depth, and counting them apart keeps the additions independent.
    std::array<std::array<u32, 256>, 4> shallow_{};
};

// One for each thread.
class SheetPacker {
public:
    SheetPacker(const Table& plain, const SmallDesign& design, BlockCache& cache)
        : plain_(plain),
          design_(design),
          form_(design.form),
          sheets_(plain.words(), form_),
          judge_(plain, form_, cache) {}

    std::vector<PackedBlock> pack(u64 sheet, const StopToken& stop) {
        for (std::size_t stream = 0; stream < form_.streams(); ++stream)
            lines_[stream].assign(sheets_.words() / coding::line_size, {});
        std::array tallies{DepthTally(sheets_.words()), DepthTally(sheets_.words())};
        std::array<std::vector<std::string>, 2> pieces;
        for (u32 strip = 0; strip < sheets_.words(); strip += strip_words) {
            stop.throw_if_requested(build_resumes);
            gather_strip(sheet * sheets_.words(), strip, tallies);
            for (std::size_t side = 0; side < 2; ++side)
                for (u32 first = 0; form_.depths[side] && first < strip_words;
                     first += form_.depths[side]->piece_words())
                    pieces[side].push_back(design_.depth_codes[side]->pack(
                        std::span(strips_[side]).subspan(first, form_.depths[side]->piece_words())));
        }

        std::vector<PackedBlock> blocks{
            summary_block({std::move(tallies[0]).finish(), std::move(tallies[1]).finish()})};
        const auto add_blocks = [&](const auto& parts, std::size_t a_block, const auto& pack_parts) {
            for (std::size_t first = 0; first < parts.size(); first += a_block)
                blocks.push_back(pack_parts(std::span(parts).subspan(first, std::min(a_block, parts.size() - first))));
        };
        for (std::size_t stream = 0; stream < form_.streams(); ++stream)
            add_blocks(lines_[stream], coding::ResultCode::block_lines,
                       [&](auto lines) { return PackedBlock{design_.result_codes[stream].pack(lines)}; });
        for (const auto& of_side : pieces) add_blocks(of_side, Sheets::pieces_a_block, pieces_block);
        assert(blocks.size() == sheets_.blocks_a_sheet());
        return blocks;
    }

private:
    // No order of depths takes a word out of its strip.
    static constexpr u32 strip_words = Sheets::least_words;

    void gather_strip(u64 sheet_start, u32 strip, std::array<DepthTally, 2>& tallies) {
        for (std::size_t side = 0; side < 2; ++side) {
            strips_[side].resize(form_.depths[side] ? strip_words : 0);
            for (coding::DepthWord& word : strips_[side]) word.cared = 0;
        }
        plain_.each_placed(sheet_start + strip, strip_words, [&](const PlacedWord& placed) {
            const JudgedWord judged = judge_.judge(placed);
            const auto word = u32(placed.number - sheet_start);
            for (std::size_t stream = 0; stream < form_.streams(); ++stream) {
                const auto place = u32(form_.result_orders[stream].place_of(word));
                judged.put_in(lines_[stream][place / coding::line_size], stream, place);
            }
            for (const Side side : {Side::white, Side::black}) {
                const std::size_t index = index_of(side);
                if (const auto& depths = form_.depths[index])
                    judge_.copy_depths(judged, side, strips_[index][depths->order.place_of(word) % strip_words]);
                const Bitboard won = judged.won[index] & placed.unique;
                const Bitboard at_once = won & ~judged.with_depth[index] & ~judged.ones[cursed_stream(side)];
                if (won) tallies[index].add(word, won, at_once, won == at_once ? StoredWord{} : judge_.depths(side));
            }
        });
    }

    const Table& plain_;
    const SmallDesign& design_;
    const SmallForm& form_;
    Sheets sheets_;
    WordJudge judge_;
    std::array<std::vector<coding::ResultLine>, most_streams> lines_;
    std::array<std::vector<coding::DepthWord>, 2> strips_;
};

// Keeps what an earlier run wrote with the same design, and returns the number of its whole sheets.
u64 resume_small_draft(BlockDraft& draft, const Table& plain, const SmallDesign& design) {
    const auto [of_results, of_depths] = design.blocks();
    const std::array<PackedBlock, Sheets::first_block> head{pack_block(stage_list_block(plain.stages)), of_results,
                                                            of_depths};
    bool same = draft.count() >= head.size();
    for (std::size_t block = 0; same && block < head.size(); ++block)
        same = draft.read_packed(block).bytes == head[block].bytes;
    if (!same) {
        draft.keep(0);
        for (const PackedBlock& block : head) draft.append(block);
    }
    const Sheets sheets(plain.words(), design.form);
    const u64 done = std::min(sheets.count(), (draft.count() - head.size()) / sheets.blocks_a_sheet());
    draft.keep(sheets.summary_block(done));
    return done;
}

}  // namespace

double least_shrinking_bytes(double words, Metric metric) {
    return double(shrinking_fixed_bytes) + packer_bytes(words, metric);
}

u64 shrink_table(Table plain, const TableJob& job, SharedDraft& shared) {
    Exchange& exchange = shared.exchange();
    TableOpener opener(job.directory, plain.name.material.men());
    const bool leans = plain.name.scope.empty() && !opener.missing_below(plain.name);
    plain.lower = leans ? opener.tables_below(plain.name) : nullptr;

    const auto a_packer = u64(packer_bytes(double(plain.words()), plain.name.metric));
    const u64 room = job.options.memory - std::min<u64>(job.options.memory, shrinking_fixed_bytes);
    const auto threads = u64(exchange.least(i64(std::clamp<u64>(room * 3 / 4 / a_packer, 1, job.options.threads))));
    // Promotions read words scattered over four tables, each some ten times as large as a stage.
    const u64 stage_words = plain.layout.slices() * plain.layout.words();
    const u64 useful_cache = 8 * mebibyte + stage_words * (plain.layout.has_pawns() ? 1024 : 1);
    BlockCache cache(
        std::size_t(std::clamp<u64>(room - std::min(room, threads * a_packer), 4 * mebibyte, useful_cache)));

    const SmallDesign design = design_small_table(plain, cache, job.options.stop);
    const u64 sheets = Sheets(plain.words(), design.form).count();
    const auto done =
        u64(exchange.from_leader(exchange.leads() ? i64(resume_small_draft(*shared.draft(), plain, design)) : 0));
    std::deque<SheetPacker> packers;
    while (packers.size() < std::min(threads, sheets)) packers.emplace_back(plain, design, cache);
    Progress progress(job.options.progress, "sheets", sheets, done);
    for (u64 first = done, batch = (threads == 1 ? 1 : 3 * threads) * exchange.ranks(); first < sheets;
         first += batch) {
        std::vector<std::vector<PackedBlock>> packed(std::size_t(std::min(batch, sheets - first)));
        parallel_for(packed.size(), int(packers.size()), [&](std::size_t place, int packer) {
            if (exchange.owns(place)) packed[place] = packers[packer].pack(first + place, job.options.stop);
            progress.advance(1, plain.name.title());
        });
        shared.hand_in(packed);
    }
    return shared.finish();
}

}  // namespace lasker::chess
