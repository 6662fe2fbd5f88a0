#include "generate/chess/tile_kernels.hpp"

#include "generate/chess/tile.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/chess/tile_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lasker::chess::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::CappedTag<u64, line_words>;
using Vector = hn::Vec<Words>;
constexpr Words words;

alignas(64) constexpr auto lane_masks = [] {
    std::array<u64, 256 * line_words> masks{};
    for (std::size_t place = 0; place < masks.size(); ++place)
        masks[place] = (place / line_words >> place % line_words & 1) != 0 ? ~u64{0} : 0;
    return masks;
}();

// The positions of the vector at this lane that allow the step.
HWY_INLINE Vector allowing(const Step& step, std::size_t lane) {
    const std::size_t pattern = step.lanes >> (lane & ~std::size_t{7}) & 255;
    return hn::And(hn::Set(words, step.bits), hn::Load(words, &lane_masks[pattern * line_words + lane % line_words]));
}

HWY_INLINE Vector spread(Vector squares) {
    const Vector beside = hn::Or(hn::ShiftRight<1>(hn::And(squares, hn::Set(words, ~file_squares(0)))),
                                 hn::ShiftLeft<1>(hn::And(squares, hn::Set(words, ~file_squares(7)))));
    const Vector three = hn::Or(beside, squares);
    return hn::Or(beside, hn::Or(hn::ShiftLeft<8>(three), hn::ShiftRight<8>(three)));
}

HWY_INLINE u64 lanes_in_use(Vector vector, std::size_t lane) {
    u8 bits[8] = {};
    hn::StoreMaskBits(words, hn::Ne(vector, hn::Zero(words)), bits);
    return u64{bits[0]} << lane;
}

template <class Work>
HWY_INLINE void each_vector(unsigned lines, const Work& work) {
    for (const int line : each_bit(lines))
        for (std::size_t part = 0; part < line_words; part += hn::Lanes(words))
            work(std::size_t(line) * line_words + part);
}

void push(u64* slice, const u64* tile, unsigned lines, const Step* steps, std::size_t count) {
    for (std::size_t place = 0; place < count; ++place) {
        const Step step = steps[place];
        u64* const target = slice + step.offset;
        each_vector(lines, [&](std::size_t lane) HWY_ATTR {
            const Vector added = hn::And(hn::Load(words, tile + lane), allowing(step, lane));
            hn::Store(hn::Or(hn::Load(words, target + lane), added), words, target + lane);
        });
    }
}

u64 settle(u64* fresh, u64* won, unsigned lines) {
    u64 lanes = 0;
    each_vector(lines, [&](std::size_t lane) HWY_ATTR {
        const Vector before = hn::Load(words, won + lane);
        const Vector added = hn::AndNot(before, hn::Load(words, fresh + lane));
        hn::Store(added, words, fresh + lane);
        lanes |= lanes_in_use(added, lane);
    });
    // Apart, so that a streamed page without news stays clean.
    each_vector(lines_of(lanes), [&](std::size_t lane) HWY_ATTR {
        hn::Store(hn::Or(hn::Load(words, won + lane), hn::Load(words, fresh + lane)), words, won + lane);
    });
    return lanes;
}

u64 trap(u64* tile, unsigned lines, const Trap& trap) {
    const u64 own = trap.self->offset;
    alignas(64) u64 cornered[64];
    u64 lanes = 0;
    each_vector(lines, [&](std::size_t lane) HWY_ATTR {
        Vector held = hn::AndNot(spread(hn::Not(hn::Load(words, trap.won + own + lane))), allowing(*trap.self, lane));
        if (trap.pawns_beaten) held = hn::And(held, hn::Load(words, trap.pawns_beaten + own + lane));
        hn::Store(held, words, cornered + lane);
        lanes |= lanes_in_use(held, lane);
    });
    each_vector(lines_of(std::exchange(lanes, 0)), [&](std::size_t lane) HWY_ATTR {
        Vector lost = hn::Load(words, tile + lane);
        if (trap.is_fresh) lost = hn::Or(lost, spread(hn::Load(words, trap.fresh + own + lane)));
        for (std::size_t place = 0; place < trap.fresh_moves; ++place) {
            const Step& step = trap.moves[place];
            lost = hn::Or(lost, hn::And(hn::Load(words, trap.fresh + step.offset + lane), allowing(step, lane)));
        }
        lost = hn::And(lost, hn::Load(words, cornered + lane));
        hn::Store(lost, words, tile + lane);
        lanes |= lanes_in_use(lost, lane);
    });
    // These rows lie far apart, and waiting for them one after another was most of the time.
    for (const int line : each_bit(lines_of(lanes)))
        for (std::size_t place = 0; place < trap.all_moves; ++place)
            __builtin_prefetch(trap.won + trap.moves[place].offset + line * line_words);
    // Most candidates fall to the first few moves, and their lines are then left alone.
    constexpr std::size_t batch = 4;
    for (std::size_t end = trap.all_moves; end > 0 && lanes; end -= std::min(end, batch)) {
        each_vector(lines_of(std::exchange(lanes, 0)), [&](std::size_t lane) HWY_ATTR {
            Vector lost = hn::Load(words, tile + lane);
            for (std::size_t place = end - std::min(end, batch); place < end; ++place) {
                const Step& step = trap.moves[place];
                lost =
                    hn::AndNot(hn::AndNot(hn::Load(words, trap.won + step.offset + lane), allowing(step, lane)), lost);
            }
            hn::Store(lost, words, tile + lane);
            lanes |= lanes_in_use(lost, lane);
        });
    }
    return lanes;
}

template <int Part, int Swap = 0>
HWY_INLINE Vector swapped(Vector squares) {
    constexpr BitSwap swap = symmetry_swaps[Part][Swap];
    const Vector differing =
        hn::And(hn::Xor(squares, hn::ShiftRight<swap.distance>(squares)), hn::Set(words, swap.lower));
    squares = hn::Xor(squares, hn::Xor(differing, hn::ShiftLeft<swap.distance>(differing)));
    if constexpr (Swap < 2) return swapped<Part, Swap + 1>(squares);
    return squares;
}

void map(u64* images, const u64* originals, std::size_t count, int symmetry) {
    std::size_t done = 0;
    for (; done + hn::Lanes(words) <= count; done += hn::Lanes(words)) {
        Vector squares = hn::LoadU(words, originals + done);
        if (symmetry & mirror_files) squares = swapped<0>(squares);
        if (symmetry & mirror_ranks) squares = swapped<1>(squares);
        if (symmetry & transpose) squares = swapped<2>(squares);
        hn::StoreU(squares, words, images + done);
    }
    for (; done < count; ++done) images[done] = map_squares(symmetry, originals[done]);
}

void paint(u8* bytes, const FrameRow& row, u8 value) {
    constexpr hn::CappedTag<u8, 64> squares;
    const u64* word = row.words;
    for (const int lane : each_bit(row.lanes)) {
        for (std::size_t first = 0; first < 64; first += hn::Lanes(squares)) {
            const u64 bits = *word >> first;
            u8* const place = bytes + 64 * std::size_t(lane) + first;
            hn::StoreU(hn::IfThenElse(hn::LoadMaskBits(squares, reinterpret_cast<const u8*>(&bits)),
                                      hn::Set(squares, value), hn::LoadU(squares, place)),
                       squares, place);
        }
        ++word;
    }
}

}  // namespace

TileKernels these_kernels() { return {&push, &settle, &trap, &map, &paint}; }

}  // namespace lasker::chess::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lasker::chess {

HWY_EXPORT(these_kernels);

const TileKernels& tile_kernels() {
    static const TileKernels best = HWY_DYNAMIC_DISPATCH(these_kernels)();
    return best;
}

}  // namespace lasker::chess
#endif
