#include "network/kernels.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "network/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lasker::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

i32 propagate(Bank* accumulator, const Layers& layers, const RowChanges& changes) {
    i32 hidden[hidden_width];
    std::ranges::copy(layers.hidden_biases, hidden);
    for (std::size_t bank = 0, banks = layers.banks(); bank < banks; ++bank) {
        const auto add = [&](Bank& to, std::span<const u16> features, int sign) {
            for (const u16 feature : features) {
                const Bank& row = layers.feature_rows[feature * banks + bank];
                for (int unit = 0; unit < bank_width; ++unit)
                    to.values[unit] = i16(to.values[unit] + sign * row.values[unit]);
            }
        };
        add(accumulator[bank], changes.removed, -1);
        add(accumulator[bank], changes.added, 1);
        Bank whole = accumulator[bank];
        add(whole, changes.passing, 1);
        const i16* const sums = whole.values;

        for (int pair = 0; pair < bank_width / 2; ++pair) {
            const int even = std::clamp<int>(sums[2 * pair], 0, accumulator_one);
            const int odd = std::clamp<int>(sums[2 * pair + 1], 0, accumulator_one);
            const auto& weights = layers.hidden_weights[bank].pairs[pair];
            for (int unit = 0; unit < hidden_width; ++unit)
                hidden[unit] += even * weights[unit][0] + odd * weights[unit][1];
        }
    }
    i32 output = 0;
    for (int unit = 0; unit < hidden_width; ++unit)
        output += std::clamp(hidden[unit] >> hidden_shift, 0, hidden_one) * layers.output_weights[unit];
    return output;
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::CappedTag<i16, 32>;
using Words = hn::Repartition<i32, Shorts>;

// The bank's row of a feature is rows[feature * banks].
HWY_INLINE void accumulate(Bank& accumulator, const Bank* rows, std::size_t banks, const RowChanges& changes,
                           i16* HWY_RESTRICT active) {
    const Shorts shorts;
    const std::size_t lanes = hn::Lanes(shorts);
    // Four vectors at a time stay in registers while the rows go by.
    for (std::size_t first = 0; first < bank_width; first += 4 * lanes) {
        i16* const sums = accumulator.values + first;
        auto sum0 = hn::Load(shorts, sums);
        auto sum1 = hn::Load(shorts, sums + lanes);
        auto sum2 = hn::Load(shorts, sums + 2 * lanes);
        auto sum3 = hn::Load(shorts, sums + 3 * lanes);
        for (const u16 feature : changes.removed) {
            const i16* const row = rows[feature * banks].values + first;
            sum0 = hn::Sub(sum0, hn::Load(shorts, row));
            sum1 = hn::Sub(sum1, hn::Load(shorts, row + lanes));
            sum2 = hn::Sub(sum2, hn::Load(shorts, row + 2 * lanes));
            sum3 = hn::Sub(sum3, hn::Load(shorts, row + 3 * lanes));
        }
        const auto add = [&](std::span<const u16> features) HWY_ATTR {
            for (const u16 feature : features) {
                const i16* const row = rows[feature * banks].values + first;
                sum0 = hn::Add(sum0, hn::Load(shorts, row));
                sum1 = hn::Add(sum1, hn::Load(shorts, row + lanes));
                sum2 = hn::Add(sum2, hn::Load(shorts, row + 2 * lanes));
                sum3 = hn::Add(sum3, hn::Load(shorts, row + 3 * lanes));
            }
        };
        add(changes.added);
        hn::Store(sum0, shorts, sums);
        hn::Store(sum1, shorts, sums + lanes);
        hn::Store(sum2, shorts, sums + 2 * lanes);
        hn::Store(sum3, shorts, sums + 3 * lanes);
        add(changes.passing);
        const auto clip = [&](auto sum, std::size_t offset) HWY_ATTR {
            hn::Store(hn::Clamp(sum, hn::Zero(shorts), hn::Set(shorts, accumulator_one)), shorts,
                      active + first + offset);
        };
        clip(sum0, 0);
        clip(sum1, lanes);
        clip(sum2, 2 * lanes);
        clip(sum3, 3 * lanes);
    }
}

HWY_INLINE hn::Vec<Words> weigh_pair(const i16* active, int pair, std::size_t unit, const BankWeights& weights) {
    i32 both = 0;
    std::memcpy(&both, active + 2 * pair, sizeof both);
    auto odd = hn::Zero(Words());
    const auto even = hn::ReorderWidenMulAccumulate(Words(), hn::BitCast(Shorts(), hn::Set(Words(), both)),
                                                    hn::Load(Shorts(), weights.pairs[pair][unit]), odd, odd);
    return hn::RearrangeToOddPlusEven(even, odd);
}

HWY_INLINE void add_all_pairs(const i16* active, const BankWeights& weights, i32* hidden) {
    const Words words;
    const std::size_t lanes = hn::Lanes(words);
    for (std::size_t unit = 0; unit < hidden_width; unit += 2 * lanes) {
        auto low = hn::Load(words, hidden + unit);
        auto high = hn::Load(words, hidden + unit + lanes);
        for (int pair = 0; pair < bank_width / 2; pair += 2) {
            low = hn::Add(
                low, hn::Add(weigh_pair(active, pair, unit, weights), weigh_pair(active, pair + 1, unit, weights)));
            high = hn::Add(high, hn::Add(weigh_pair(active, pair, unit + lanes, weights),
                                         weigh_pair(active, pair + 1, unit + lanes, weights)));
        }
        hn::Store(low, words, hidden + unit);
        hn::Store(high, words, hidden + unit + lanes);
    }
}

// SVE's vectors cannot stand in an array.
#if HWY_HAVE_SCALABLE || HWY_TARGET == HWY_SVE_256 || HWY_TARGET == HWY_SVE2_128

HWY_INLINE void add_banks(const Bank* active, const Layers& layers, i32* hidden) {
    for (std::size_t bank = 0; bank < layers.banks(); ++bank)
        add_all_pairs(active[bank].values, layers.hidden_weights[bank], hidden);
}

#else

// This layer is most of the work, and many of its pairs of inputs are zero. It pays to find the others, and to keep all
// the sums in registers while they go by, unless long vectors make short work of a single bank.
HWY_INLINE void add_banks(const Bank* active, const Layers& layers, i32* hidden) {
    const Words words;
    constexpr std::size_t lanes = hn::MaxLanes(words);
    if (lanes > 8 && layers.banks() == 1) return add_all_pairs(active->values, layers.hidden_weights[0], hidden);

    hn::Vec<Words> sums[hidden_width / lanes];
    for (std::size_t unit = 0; unit < hidden_width; unit += lanes) sums[unit / lanes] = hn::Load(words, hidden + unit);
    for (std::size_t bank = 0; bank < layers.banks(); ++bank) {
        const i16* const inputs = active[bank].values;
        const BankWeights& weights = layers.hidden_weights[bank];
        u64 zero_pairs = 0;
        static_assert(bank_width / 2 == 64);
        HWY_UNROLL(16)
        for (std::size_t pair = 0; pair < bank_width / 2; pair += lanes) {
            u8 bits[8]{};
            hn::StoreMaskBits(words, hn::Eq(hn::BitCast(words, hn::Load(Shorts(), inputs + 2 * pair)), hn::Zero(words)),
                              bits);
            zero_pairs |= u64(bits[0] | bits[1] << 8) << pair;
        }
        for (const int pair : each_bit(~zero_pairs)) {
            HWY_UNROLL(8)
            for (std::size_t unit = 0; unit < hidden_width; unit += lanes)
                sums[unit / lanes] = hn::Add(sums[unit / lanes], weigh_pair(inputs, pair, unit, weights));
        }
    }
    for (std::size_t unit = 0; unit < hidden_width; unit += lanes) hn::Store(sums[unit / lanes], words, hidden + unit);
}

#endif

i32 propagate(Bank* accumulator, const Layers& layers, const RowChanges& changes) {
    Bank active[most_banks];
    for (std::size_t bank = 0, banks = layers.banks(); bank < banks; ++bank)
        accumulate(accumulator[bank], &layers.feature_rows[bank], banks, changes, active[bank].values);
    alignas(64) i32 sums[hidden_width];
    const Words words;
    for (std::size_t unit = 0; unit < hidden_width; unit += hn::Lanes(words))
        hn::Store(hn::Load(words, layers.hidden_biases + unit), words, sums + unit);
    add_banks(active, layers, sums);

    auto output = hn::Zero(words);
    for (std::size_t unit = 0; unit < hidden_width; unit += hn::Lanes(words)) {
        const auto hidden = hn::Clamp(hn::ShiftRight<hidden_shift>(hn::Load(words, sums + unit)), hn::Zero(words),
                                      hn::Set(words, hidden_one));
        output = hn::Add(output, hn::Mul(hidden, hn::Load(words, layers.output_weights + unit)));
    }
    return hn::GetLane(hn::SumOfLanes(words, output));
}

#endif

}  // namespace

NamedKernel this_kernel() { return {hwy::TargetName(HWY_TARGET), &propagate}; }

}  // namespace lasker::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lasker {

HWY_EXPORT(this_kernel);

Kernel best_kernel() {
    static const Kernel best = HWY_DYNAMIC_DISPATCH(this_kernel)().kernel;
    return best;
}

std::vector<NamedKernel> all_kernels() {
    std::vector<NamedKernel> kernels;
    for (const i64 target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        kernels.push_back(HWY_DYNAMIC_DISPATCH(this_kernel)());
    }
    hwy::SetSupportedTargetsForTest(0);
    return kernels;
}

}  // namespace lasker
#endif
