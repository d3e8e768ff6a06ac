#include "stage/features/audio/audio.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/features/audio/schema.h"
#include "stage/features/model/assets.h"
#include "stage/stage.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct SoundPart final : Part {
    Sound sound;

    Traits traits() const override { return {}; }
    void addTo(Stage& stage) const override { stage.sounds.push_back(sound); }
};

PartPtr compileSound(ThingCompiler& thing) {
    const Element& element = thing.element();
    const std::optional<double> start = resolveTime(thing.graph(), element, prop::start);
    const std::optional<std::string> name = element.get(prop::soundFile);
    if (!start || !name) {
        return nullptr;
    }
    const std::shared_ptr<const SoundFile> file = WatchedSource(thing.graph()).loadSound(*name);
    thing.noteSpan(element.uid, {*start, *start + file->duration()});
    if (!file->error.empty()) {
        thing.report(errorAt(element, "bad-sound", fmt::format("{}: {}", *name, file->error)));
        return nullptr;
    }
    SoundPart part;
    part.sound = {element.uid, file, *start, element.value(prop::gain)};
    return std::make_shared<const SoundPart>(std::move(part));
}

} // namespace

constinit const Feature features::audio{
    .kinds = {kinds::audio},
    .compile = compileSound,
};

std::vector<std::int16_t> mixSounds(const std::vector<Sound>& sounds, double from, std::size_t count) {
    std::vector<Vec2> sum(count, Vec2(0));
    for (const Sound& sound : sounds) {
        // Only where it is heard, since a script has many short sounds.
        const auto indexAt = [&](double time) {
            return static_cast<std::size_t>(std::clamp((time - from) * mixRate, 0.0, static_cast<double>(count)));
        };
        const double margin = 2 / std::min<double>(sound.file->rate, mixRate);
        const std::size_t end = indexAt(sound.start + sound.file->duration() + margin);
        const std::size_t first = indexAt(sound.start - margin);
        if (first >= end) {
            continue;
        }
        const SoundFile::Samples& samples = sound.file->heard();
        const auto size = static_cast<long>(samples.size());
        const auto at = [&](long index) {
            if (index < 0 || index >= size) {
                return Vec2(0);
            }
            const auto& [left, right] = samples[static_cast<std::size_t>(index)];
            return Vec2(left, right);
        };
        for (std::size_t i = first; i < end; ++i) {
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

} // namespace hitmark
