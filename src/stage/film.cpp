#include "stage/film.h"

#include "base/seeded.h"
#include "stage/features/camera/schema.h"
#include "stage/features/environment/schema.h"

namespace hitmark {

namespace {

/// Wanders smoothly between -1 and 1, through a new value at each whole `x`.
double smoothNoise(std::uint64_t seed, std::uint64_t purpose, double x) {
    const auto at = [&](int step) {
        return seededSigned(seed, static_cast<std::uint64_t>(std::llround(std::floor(x)) + step), purpose);
    };
    return 0.8 * hermite(at(0), (at(1) - at(-1)) / 2, at(1), (at(2) - at(0)) / 2, fraction(x));
}

} // namespace

double Lens::fieldOfViewAt(double time, double aspect) const {
    return 2 * std::atan(sensor / aspect / 2 / std::max(focalLength.at(time).x, prop::lens.min));
}

Quat Lens::shakeAt(double time) const {
    const auto wander = [&](std::uint64_t axis) {
        return 0.75 * smoothNoise(seed, axis, time * shakeRate + 0.3 * static_cast<double>(axis)) +
               0.25 * smoothNoise(seed, axis + 3, 2.7 * time * shakeRate);
    };
    return fromEuler(shake * Vec3(wander(0), wander(1), 0.4 * wander(2)));
}

std::vector<std::int16_t> mixSounds(const std::vector<Sound>& sounds, double from, std::size_t count) {
    std::vector<Vec2> sum(count, Vec2(0));
    for (const Sound& sound : sounds) {
        const auto size = static_cast<long>(sound.file->samples.size());
        const auto at = [&](long index) {
            if (index < 0 || index >= size) {
                return Vec2(0);
            }
            const auto& [left, right] = sound.file->samples[static_cast<std::size_t>(index)];
            return Vec2(left, right);
        };
        for (std::size_t i = 0; i < count; ++i) {
            const double position = (from - sound.start + static_cast<double>(i) / mixRate) * sound.file->rate;
            if (position > -1 && position < static_cast<double>(size)) {
                const long k = std::lround(std::floor(position));
                sum[i] += sound.gain * hermite(at(k), (at(k + 1) - at(k - 1)) / 2.0, at(k + 1),
                                               (at(k + 2) - at(k)) / 2.0, fraction(position));
            }
        }
    }
    std::vector<std::int16_t> mixed;
    mixed.reserve(2 * count);
    for (const Vec2& pair : sum) {
        for (const double level : {pair.x, pair.y}) {
            mixed.push_back(static_cast<std::int16_t>(std::lround(std::clamp(level, -32768.0, 32767.0))));
        }
    }
    return mixed;
}

Environment Environment::of(const Element& element) {
    return {fromEulerDegrees({-element.value(prop::elevation), element.value(prop::azimuth), 0}) * unitZ,
            element.value(prop::sun),
            element.value(prop::strength),
            element.value(prop::ambient),
            element.value(prop::sky),
            element.value(prop::ground),
            element.value(prop::grid),
            element.value(prop::toon)};
}

} // namespace hitmark
