#pragma once

#include "motion/key_track.h"
#include "scene/element.h"
#include <array>

namespace hitmark {

/// What makes an actor a camera. Lengths are in millimetres.
struct Lens {
    VectorTrack focalLength;
    double sensor = 36; ///< Its width, which spans the picture's.
    double shake = 0;   ///< In radians.
    double shakeRate = 1;
    std::uint64_t seed = 0;
    bool facesTravel = false;

    /// From top to bottom, in radians.
    double fieldOfViewAt(double time, double aspect) const;
    Quat shakeAt(double time) const;
};

/// Lasts until the next one.
struct Shot {
    Uid element = 0;
    std::size_t camera = 0; ///< An actor.
    double start = 0;
    std::string name; ///< Never empty.
    std::vector<std::size_t> subjects;
};

struct SoundFile {
    std::vector<std::array<std::int16_t, 2>> samples; ///< Left and right.
    double rate = 48000;
    std::vector<float> peaks; ///< The greatest level in each `peakInterval`, from 0 to 1.
    std::string path;
    std::string error; ///< Why there are no samples.

    static constexpr double peakInterval = 0.005;
    double duration() const { return static_cast<double>(samples.size()) / rate; }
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

/// Colours are sRGB.
struct Environment {
    Vec3 toSun{0, 1, 0};
    Vec3 sun{1};
    double strength = 1;
    Vec3 ambient{0.5};
    Vec3 sky{0};
    Vec3 ground{0};
    bool grid = true;
    bool toon = false;

    /// With the format's defaults for whatever `element` does not say.
    static Environment of(const Element& element = {});
};

} // namespace hitmark
