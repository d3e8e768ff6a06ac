/// Sounds on the timeline, and their mix.
#pragma once

#include "base/diagnostic.h"

#include <array>
#include <functional>
#include <memory>

namespace hitmark {

struct SoundFile {
    using Samples = std::vector<std::array<std::int16_t, 2>>; ///< Left and right.

    Samples samples; ///< Of a recording.
    double rate = 48000;
    std::vector<float> peaks; ///< The greatest level in each `peakInterval`, from 0 to 1.
    std::string path;
    std::string error; ///< Why there are no samples.
    /// A scratch voice is slow to make, so its samples wait until they are first heard. Any thread may call this.
    std::function<const Samples&()> speak;
    std::size_t spokenCount = 0;

    static constexpr double peakInterval = 0.005;
    const Samples& heard() const { return speak ? speak() : samples; }
    double duration() const { return static_cast<double>(speak ? spokenCount : samples.size()) / rate; }
};

struct Sound {
    Uid element = 0;
    std::shared_ptr<const SoundFile> file;
    double start = 0;
    double gain = 1;
};

inline constexpr int mixRate = 48000;
/// Left and right in turn, `count` of each at `mixRate`, from the scene's time `from`.
std::vector<std::int16_t> mixSounds(const std::vector<Sound>& sounds, double from, std::size_t count);

} // namespace hitmark
