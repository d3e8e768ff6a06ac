/// A pair who can talk, and recordings for them.
#pragma once

#include "support/staging.h"

#include <fmt/format.h>

namespace hitmark::test {

inline const std::string jonAndMara = R"(<actor id="jon" model="man" position="-0.8 0 0" euler="0 50 0"/>
    <actor id="mara" model="woman" position="0.8 0 0" euler="0 -30 0"/>)";

/// A WAV file of one channel, from a level between -1 and 1 at each time.
inline std::string wavOf(double seconds, const std::function<double(double)>& levelAt) {
    constexpr std::uint32_t rate = 16000;
    const auto count = static_cast<std::uint32_t>(seconds * rate);
    std::string bytes;
    const auto put = [&](std::uint32_t value, int size) {
        for (int i = 0; i < size; ++i) {
            bytes += static_cast<char>(value >> (8 * i));
        }
    };
    bytes += "RIFF";
    put(36 + 2 * count, 4);
    bytes += "WAVEfmt ";
    for (const std::uint32_t field : {16U, 0x10001U, rate, 2 * rate, 0x100002U}) {
        put(field, 4);
    }
    bytes += "data";
    put(2 * count, 4);
    for (std::uint32_t i = 0; i < count; ++i) {
        put(static_cast<std::uint32_t>(std::lround(32767 * levelAt(static_cast<double>(i) / rate))), 2);
    }
    return bytes;
}

} // namespace hitmark::test
