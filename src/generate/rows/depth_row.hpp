#pragma once

// These few instructions are inlined into the solver, so they are for the CPU that the whole build is for.
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

#include <algorithm>

#include "tables/rows/result_row.hpp"

HWY_BEFORE_NAMESPACE();
namespace lasker::rows {

namespace hn = hwy::HWY_NAMESPACE;

// Thrown when a depth needs more than a byte.
struct TooDeep : std::exception {};

// As ResultRow, with depths: a byte a lane, which is the higher the better the position is for the side to move. Losses
// count up from 0 in moves, and wins down from the top.
struct alignas(64) DepthRow {
    using Value = u8;
    static constexpr Value loss = 0, draw = 127, top = 255;
    static constexpr Value deepest = draw + 1;  // what leads to it would pass for a draw
    static constexpr unsigned deepest_code = 254;

    std::array<Value, 64> values;

    static DepthRow all(Value value) {
        DepthRow row;
        each_vector([&](int first) { row.put(first, hn::Set(Bytes(), value)); });
        return row;
    }
    static constexpr Value from_code(unsigned code) {
        return code == 0 ? draw : code % 2 == 0 ? Value(top - code / 2) : Value(code / 2);
    }
    static constexpr unsigned code_of(Value value) {
        return value == draw ? 0 : value > draw ? 2U * (top - value) : 2U * value + 1;
    }

    Value at(int lane) const { return values[lane]; }
    Value least(u64 lanes) const {
        Value found = top;
        for (const int lane : each_bit(lanes)) found = std::min(found, values[lane]);
        return found;
    }
    DepthRow backed() const {
        DepthRow row;
        each_vector([&](int first) {
            const auto turned = hn::Not(get(first));
            const auto is_no_win = hn::TestBit(turned, hn::Set(Bytes(), Value{deepest}));
            row.put(first, hn::Add(turned, hn::VecFromMask(Bytes(), is_no_win)));
        });
        return row;
    }

    void reset(u64 lanes) {
        each_vector([&](int first) { put(first, hn::Or(get(first), hn::VecFromMask(Bytes(), mask(lanes, first)))); });
    }
    void lower(const DepthRow& other, u64 lanes) { lower_from(other.values.data(), lanes); }
    void take(int lane, Value value) { values[lane] = value; }
    void lower_by_step(const DepthRow& after, int offset, u64 lanes) {
        lower_from(padded(after).data() + 64 + offset, lanes);
    }
    void lower_along(const DepthRow& after, u64 ray, bool ascends, u64 lanes) {
        for (const int lane : each_bit(ray))
            lower(all(after.values[lane]), lanes & (ascends ? lanes_below(lane) : lanes_above(lane)));
    }
    void lower_by_slides(const DepthRow& after, const draughts::Board<u64>& board, u64 empty) {
        const auto wide = padded(after);
        DepthRow least = *this;
        for (int direction = 0; direction < draughts::step_directions; direction += 2) {
            const int offset = board.offsets[direction];
            u64 clear = empty & empty >> offset;
            for (int distance = offset; clear != 0; distance += offset, clear &= clear >> offset) {
                least.lower_from(wide.data() + 64 + distance, clear);
                least.lower_from(wide.data() + 64 - distance, clear << distance);
            }
        }
        *this = least;
    }

    // A win by an exit may yet be bettered, so no lane is ever settled.
    using Exits = DepthRow;
    const Exits& as_exits() const { return *this; }
    static u64 settled_by_exits() { return 0; }
    u64 update(const DepthRow& worst, const Exits& exits, const u64& open) {
        DepthRow all_moves = exits;
        all_moves.lower(worst, open);
        const DepthRow next = all_moves.backed();
        u64 changed = 0;
        each_vector([&](int first) {
            std::array<u8, 8> bits{};
            hn::StoreMaskBits(Bytes(), hn::Ne(get(first), next.get(first)), bits.data());
            changed |= std::bit_cast<u64>(bits) << first;
        });
        *this = next;
        return changed;
    }

private:
    using Bytes = hn::CappedTag<u8, 64>;

    template <class Work>
    HWY_INLINE static void each_vector(const Work& work) {
        for (int first = 0; first < 64; first += int(hn::Lanes(Bytes()))) work(first);
    }
    HWY_INLINE hn::Vec<Bytes> get(int first) const { return hn::Load(Bytes(), values.data() + first); }
    HWY_INLINE void put(int first, hn::Vec<Bytes> vector) { hn::Store(vector, Bytes(), values.data() + first); }
    HWY_INLINE static hn::Mask<Bytes> mask(u64 lanes, int first) {
        return hn::LoadMaskBits(Bytes(), std::bit_cast<std::array<u8, 8>>(lanes >> first).data());
    }
    HWY_INLINE HWY_FLATTEN void lower_from(const Value* others, u64 lanes) {
        each_vector([&](int first) {
            const auto own = get(first);
            put(first, hn::IfThenElse(mask(lanes, first), hn::Min(own, hn::LoadU(Bytes(), others + first)), own));
        });
    }
    // With a row's room on either side, to be read at any shift.
    static std::array<Value, 192> padded(const DepthRow& row) {
        std::array<Value, 192> wide;
        each_vector([&](int first) {
            for (const int place : {0, 64, 128}) hn::StoreU(row.get(first), Bytes(), wide.data() + place + first);
        });
        return wide;
    }
};

}  // namespace lasker::rows
HWY_AFTER_NAMESPACE();
