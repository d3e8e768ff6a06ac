// A mouth for a recording. Loudness opens it, and the balance of a few bands tells a hiss, a hum and the vowels apart.

#include "base/math.h"
#include "stage/features/say/speech.h"

namespace hitmark {

namespace {

constexpr double sliceSeconds = 0.025;

/// A resonator with a gain of 1 at its middle.
class BandFilter {
public:
    BandFilter(double low, double high, double rate) {
        const double middle = std::sqrt(low * high);
        const double angle = 2 * pi * std::min(middle / rate, 0.45);
        const double damping = std::sin(angle) * (high - low) / (2 * middle);
        m_gain = damping / (1 + damping);
        m_feedback = Vec2(2 * std::cos(angle), damping - 1) / (1 + damping);
    }

    double filter(double level) {
        // The constant keeps silence from decaying into subnormal numbers, which are slow.
        const double result = m_gain * (level - m_in.y) + glm::dot(m_feedback, m_out) + 1e-12;
        m_in = {level, m_in.x};
        m_out = {result, m_out.x};
        return result;
    }

private:
    double m_gain = 0;
    Vec2 m_feedback{0};
    Vec2 m_in{0};
    Vec2 m_out{0};
};

/// Root mean squares.
struct SoundSlice {
    double hum = 0;   ///< The voice itself, which shut lips let through.
    double open = 0;  ///< The first formant of an open jaw.
    double front = 0; ///< The second formant of spread lips.
    double hiss = 0;

    double loudness() const { return 0.35 * hum + open + front + 0.5 * hiss; }
};

std::vector<SoundSlice> slicesOf(const SoundFile& sound) {
    const std::array bands{BandFilter(180, 380, sound.rate), BandFilter(650, 1150, sound.rate),
                           BandFilter(1800, 2700, sound.rate), BandFilter(4000, 7500, sound.rate)};
    std::array twice{bands, bands};
    std::vector<SoundSlice> slices;
    for (std::size_t at = 0; at < sound.samples.size();) {
        const auto next = static_cast<std::size_t>(static_cast<double>(slices.size() + 1) * sliceSeconds * sound.rate);
        const std::size_t end = std::clamp(next, at + 1, sound.samples.size());
        const auto count = static_cast<double>(end - at);
        std::array<double, 4> power{};
        for (; at < end; ++at) {
            const double level = (sound.samples[at][0] + sound.samples[at][1]) / 65536.0;
            for (std::size_t band = 0; band < power.size(); ++band) {
                const double passed = twice[1][band].filter(twice[0][band].filter(level));
                power[band] += passed * passed / count;
            }
        }
        slices.push_back({std::sqrt(power[0]), std::sqrt(power[1]), std::sqrt(power[2]), std::sqrt(power[3])});
    }
    return slices;
}

/// `share` is the slice's loudness, from 0 at the noise to 1 at a loud vowel.
Phone phoneOfSlice(const SoundSlice& slice, double share) {
    if (slice.hiss > slice.open + 0.5 * slice.hum) {
        return {.viseme = Viseme::Ss, .strength = saturate(5 * share)};
    }
    const double strength = std::pow(saturate(share), 0.65);
    if (slice.open + slice.front < 0.12 * slice.hum) {
        return {.viseme = Viseme::Ou, .strength = 0.6 * strength};
    }
    if (slice.front > 0.5 * slice.open) {
        return {.viseme = slice.open > 0.5 * slice.hum ? Viseme::Eh : Viseme::Ih, .strength = strength};
    }
    return {.viseme = slice.open > 0.6 * slice.hum ? Viseme::Aa : Viseme::Oh, .strength = strength};
}

} // namespace

Speech listenTo(const std::shared_ptr<const SoundFile>& recording) {
    Speech speech{recording, recording->duration()};
    const std::vector<SoundSlice> slices = slicesOf(*recording);
    std::vector<double> sorted(slices.size());
    std::ranges::transform(slices, sorted.begin(), &SoundSlice::loudness);
    std::ranges::sort(sorted);
    constexpr double inaudible = 3e-4;
    if (sorted.empty() || sorted.back() < inaudible) {
        return speech;
    }
    // Measured among what is heard, however much silence there is round it.
    const auto heard = std::ranges::lower_bound(sorted, 0.15 * sorted.back());
    const double loud = heard[(sorted.end() - heard) * 4 / 5];
    const double noise = std::clamp(1.5 * sorted[sorted.size() / 20], 0.03 * loud, 0.4 * loud);
    for (std::size_t i = 0; i < slices.size(); ++i) {
        const double level = slices[i].loudness();
        if (level <= noise) {
            continue;
        }
        Phone phone = phoneOfSlice(slices[i], (level - noise) / (loud - noise));
        phone.start = static_cast<double>(i) * sliceSeconds;
        phone.end = std::min(static_cast<double>(i + 1) * sliceSeconds, speech.length);
        phone.isStressed = level > 0.8 * loud && i > 0 && slices[i - 1].loudness() <= 0.8 * loud;
        speech.phones.push_back(phone);
    }
    return speech;
}

} // namespace hitmark
