/// Random numbers with no state, which are the same on every run and every thread.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace hitmark {

/// A number from 0 up to 1 that depends on its arguments alone, so that no order of asking can change it.
inline double seeded(std::uint64_t seed, std::uint64_t index, std::uint64_t purpose) {
    std::uint64_t bits = 0;
    for (const std::uint64_t word : {seed, index, purpose}) {
        // SplitMix64's constants.
        bits += word + 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        bits ^= bits >> 31U;
    }
    return static_cast<double>(bits >> 11U) * 0x1p-53;
}

/// The same, from -1 up to 1.
inline double seededSigned(std::uint64_t seed, std::uint64_t index, std::uint64_t purpose) {
    return 2 * seeded(seed, index, purpose) - 1;
}

} // namespace hitmark
