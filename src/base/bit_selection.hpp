#pragma once

#include "base/bits.hpp"

// Zen and Zen 2 have pdep and pext, but in microcode that is slower than a loop.
#if defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__)
#include <immintrin.h>
#define LASKER_FAST_BMI2
#endif

namespace lasker {

// A bit for each set bit of `among`, lowest first: whether it is one of `chosen`, which has no others.
inline u32 gather_bits(u32 chosen, u32 among) {
#ifdef LASKER_FAST_BMI2
    return _pext_u32(chosen, among);
#else
    u32 bits = 0;
    for (; chosen; chosen &= chosen - 1) bits |= 1U << count_bits(among & ((chosen & -chosen) - 1));
    return bits;
#endif
}

// The inverse. Bits past the number that `among` has are ignored.
inline u32 scatter_bits(u32 bits, u32 among) {
#ifdef LASKER_FAST_BMI2
    return _pdep_u32(bits, among);
#else
    u32 chosen = 0;
    for (; among; among &= among - 1, bits >>= 1) chosen |= among & -among & -(bits & 1);
    return chosen;
#endif
}

// The set bit that has so many others below it.
inline u64 nth_bit(u64 word, int below) {
#ifdef LASKER_FAST_BMI2
    return _pdep_u64(u64{1} << below, word);
#else
    for (; below > 0; --below) word &= word - 1;
    return word & -word;
#endif
}
inline u128 nth_bit(u128 word, int below) {
    const int low = count_bits(u64(word));
    return below < low ? u128(nth_bit(u64(word), below)) : u128(nth_bit(u64(word >> 64), below - low)) << 64;
}

}  // namespace lasker
