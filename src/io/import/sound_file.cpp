#include "io/import/sound_file.h"

#include <fmt/format.h>
#include <sndfile.h>
#include <span>

namespace hitmark {

SoundFile readSound(const FilePath& file) {
    constexpr double longest = 3600;
    constexpr sf_count_t mostSamples = 192'000'000;
    SoundFile sound{.path = file.string()};
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> reader(sf_open(file.c_str(), SFM_READ, &info), sf_close);
    std::error_code error;
    if (!reader || info.samplerate < 1 || info.channels < 1) {
        sound.error = std::filesystem::exists(file, error)
                          ? "it is not a sound file that can be read; WAV, FLAC, Ogg, MP3 and AIFF are"
                          : "cannot read the file: No such file or directory";
        return sound;
    }
    sound.rate = info.samplerate;
    if (static_cast<double>(info.frames) > longest * sound.rate || info.frames > mostSamples) {
        sound.error = fmt::format("it is longer than the limit of {:.0f} minutes",
                                  std::min(longest, mostSamples / sound.rate) / 60);
        return sound;
    }
    const auto channels = static_cast<std::size_t>(info.channels);
    std::vector<float> block(1024 * channels);
    for (sf_count_t read = 0; (read = sf_readf_float(reader.get(), block.data(), 1024)) > 0;) {
        for (std::size_t i = 0; i < static_cast<std::size_t>(read); ++i) {
            const std::span<const float> frame(&block[i * channels], channels);
            // The third channel of surround sound is its centre, which has the speech.
            const float centre = channels > 2 ? 0.7F * frame[2] : 0.0F;
            const float right = channels > 1 ? frame[1] : frame[0];
            const glm::vec2 heard = glm::vec2(frame[0], right) + centre;
            const glm::vec2 level = glm::clamp(glm::mix(heard, glm::vec2(0), glm::isnan(heard)), -1.0F, 1.0F);
            const auto peak = static_cast<std::size_t>(sound.duration() / SoundFile::peakInterval);
            sound.peaks.resize(peak + 1);
            sound.peaks.back() = std::max({sound.peaks.back(), std::abs(level.x), std::abs(level.y)});
            sound.samples.push_back(
                {static_cast<std::int16_t>(level.x * 32767), static_cast<std::int16_t>(level.y * 32767)});
        }
    }
    return sound;
}

} // namespace hitmark
