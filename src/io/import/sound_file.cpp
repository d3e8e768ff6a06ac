#include "io/import/sound_file.h"

#include "base/result.h"

#include <fmt/format.h>
#include <mpg123.h>
#include <sndfile.h>

#include <functional>
#include <map>
#include <span>

namespace hitmark {

namespace {

/// Fills the block with as many whole frames as it can, and returns how many numbers those are.
using BlockReader = std::function<std::size_t(std::span<float> block)>;

/// How loud each channel is on the left and on the right. The gains are those of ITU-R BS.775.
std::vector<glm::vec2> stereoGainsOf(const SF_INFO& info) {
    // L and R are the front, C the centre, l and r the surround, c the rear centre, and _ the low frequencies.
    constexpr std::array wave{"M", "LR", "LRC", "LRlr", "LRClr", "LRC_lr", "LRC_clr", "LRC_lrlr"};
    constexpr std::array vorbis{"M", "LR", "LCR", "LRlr", "LCRlr", "LCRlr_", "LCRlrc_", "LCRlrlr_"};
    const auto& layouts = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG ? vorbis : wave;
    const auto channels = static_cast<std::size_t>(info.channels);
    constexpr float half = 0.7071F;
    const std::map<char, glm::vec2> speakers{{'M', {1, 1}},    {'L', {1, 0}},    {'R', {0, 1}},     {'C', {half, half}},
                                             {'l', {half, 0}}, {'r', {0, half}}, {'c', {0.5, 0.5}}, {'_', {0, 0}}};
    std::vector<glm::vec2> gains;
    for (const char speaker : std::string_view(layouts[std::min(channels, layouts.size()) - 1])) {
        gains.push_back(speakers.at(speaker));
    }
    gains.resize(channels, glm::vec2(0));
    return gains;
}

void requireModestLength(std::size_t frames, double rate) {
    const double longest = std::min(3600.0, 192'000'000 / rate);
    if (static_cast<double>(frames) > longest * rate) {
        throw FileError(fmt::format("it is longer than the limit of {:.0f} minutes", longest / 60));
    }
}

void mixDown(SoundFile& sound, const std::vector<glm::vec2>& gains, const BlockReader& readBlock) {
    std::vector<float> block(1024 * gains.size());
    for (std::size_t count = 0; (count = readBlock(block)) > 0;) {
        for (std::size_t frame = 0; frame < count; frame += gains.size()) {
            glm::vec2 heard(0);
            for (std::size_t channel = 0; channel < gains.size(); ++channel) {
                heard += block[frame + channel] * gains[channel];
            }
            const glm::vec2 level = glm::clamp(glm::mix(heard, glm::vec2(0), glm::isnan(heard)), -1.0F, 1.0F);
            const auto peak = static_cast<std::size_t>(sound.duration() / SoundFile::peakInterval);
            sound.peaks.resize(peak + 1);
            sound.peaks.back() = std::max({sound.peaks.back(), std::abs(level.x), std::abs(level.y)});
            sound.samples.push_back(
                {static_cast<std::int16_t>(level.x * 32767), static_cast<std::int16_t>(level.y * 32767)});
        }
        requireModestLength(sound.samples.size(), sound.rate);
    }
}

/// libsndfile stops at its guess of an MP3's length, which is far out if the bit rate varies and no header says so.
void readMp3(SoundFile& sound, const SF_INFO& info) {
    const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> reader(mpg123_new(nullptr, nullptr), mpg123_delete);
    mpg123_param(reader.get(), MPG123_ADD_FLAGS, MPG123_QUIET, 0);
    if (mpg123_open_fixed(reader.get(), sound.path.c_str(), info.channels, MPG123_ENC_FLOAT_32) != MPG123_OK) {
        throw FileError(fmt::format("it cannot be read as an MP3: {}", mpg123_strerror(reader.get())));
    }
    mixDown(sound, stereoGainsOf(info), [&](std::span<float> block) {
        std::size_t bytes = 0;
        mpg123_read(reader.get(), block.data(), block.size_bytes(), &bytes);
        return bytes / sizeof(float);
    });
}

void readSamples(SoundFile& sound) {
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> reader(sf_open(sound.path.c_str(), SFM_READ, &info), sf_close);
    if (!reader || info.samplerate < 1 || info.channels < 1) {
        std::error_code error;
        throw FileError(std::filesystem::exists(sound.path, error)
                            ? "it is not a sound file that can be read; WAV, FLAC, Ogg, MP3 and AIFF are"
                            : "cannot read the file: No such file or directory");
    }
    sound.rate = info.samplerate;
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) {
        readMp3(sound, info);
        return;
    }
    // A file that was written through a pipe does not know its length.
    if (info.frames != SF_COUNT_MAX) {
        requireModestLength(static_cast<std::size_t>(info.frames), sound.rate);
    }
    mixDown(sound, stereoGainsOf(info), [&](std::span<float> block) {
        return static_cast<std::size_t>(sf_read_float(reader.get(), block.data(), std::ssize(block)));
    });
}

} // namespace

SoundFile readSound(const FilePath& file) {
    SoundFile sound{.path = file.string()};
    try {
        readSamples(sound);
    } catch (const FileError& error) {
        sound = {.path = file.string()};
        sound.error = error.what();
    }
    return sound;
}

} // namespace hitmark
