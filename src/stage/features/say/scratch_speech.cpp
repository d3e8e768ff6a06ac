#include "base/contract.h"
#include "base/math.h"
#include "base/text.h"
#include "stage/features/say/speech.h"

#include <flite/flite.h>

#include <cstdlib>
#include <map>
#include <mutex>
#include <span>

// Flite installs no header for its voices.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
cst_voice* register_cmu_us_rms(const char* folder);
cst_voice* register_cmu_us_awb(const char* folder);
cst_voice* register_cmu_us_slt(const char* folder);
}
// NOLINTEND(readability-identifier-naming)

namespace hitmark {

namespace {

constexpr double silenceBeforeWords = 0.04;
constexpr double silenceAfterWords = 0.08;

/// A diphthong moves from its first shape to its second.
const std::vector<Viseme>& visemesOfPhoneme(const std::string& name) {
    using enum Viseme;
    static const std::map<std::string, std::vector<Viseme>> table = [] {
        const std::vector<std::pair<std::string_view, std::vector<Viseme>>> groups{
            {"p b m em", {Pp}},     {"f v", {Ff}},         {"th dh", {Th}},  {"t d dx", {Dd}},
            {"k g ng hh hv", {Kk}}, {"ch jh sh zh", {Ch}}, {"s z", {Ss}},    {"n l en el nx", {Nn}},
            {"r er axr", {Rr}},     {"aa ae ah ax", {Aa}}, {"eh", {Eh}},     {"ih iy y", {Ih}},
            {"ao", {Oh}},           {"uw uh w", {Ou}},     {"ay", {Aa, Ih}}, {"aw", {Aa, Ou}},
            {"ey", {Eh, Ih}},       {"ow", {Oh, Ou}},      {"oy", {Oh, Ih}}};
        std::map<std::string, std::vector<Viseme>> byName;
        for (const auto& [names, visemes] : groups) {
            for (const std::string_view each : split(names, " ")) {
                byName.emplace(each, visemes);
            }
        }
        return byName;
    }();
    static const std::vector<Viseme> none;
    const auto found = table.find(name);
    return found == table.end() ? none : found->second;
}

/// Flite's time grows faster than a sentence does, and it has buffers of a fixed size for a word.
std::vector<std::string> breathsOf(const std::string& ascii) {
    constexpr std::size_t longestWord = 40;
    constexpr std::size_t usualBreath = 200;
    std::vector<std::string> breaths(1);
    for (const std::string_view word : split(ascii, " ")) {
        for (std::size_t at = 0; at < word.size(); at += longestWord) {
            const std::string& last = breaths.back();
            if (last.size() > 2 * usualBreath || (last.size() > usualBreath && !isLetter(last.end()[-2]))) {
                breaths.emplace_back();
            }
            breaths.back().append(word.substr(at, longestWord)).append(" ");
        }
    }
    return breaths;
}

struct Utterances {
    std::vector<double> levels;
    double rate = 0;
    std::vector<Phone> phones;
};

void addPhoneme(const cst_item* segment, double start, double end, std::vector<Phone>& phones) {
    const std::string name = item_name(segment);
    const std::vector<Viseme>& visemes = visemesOfPhoneme(name);
    if (visemes.empty()) {
        return;
    }
    const bool isVowel = std::string_view("aeiou").find(name.front()) != std::string_view::npos;
    // The lexicon stresses "the" and "of" as well.
    const bool isStressed =
        isVowel && ffeature_int(segment, "R:SylStructure.parent.stress") != 0 &&
        std::string_view(ffeature_string(segment, "R:SylStructure.parent.parent.gpos")) == "content";
    double strength = isVowel && !isStressed ? 0.8 : 1;
    if (name == "ax" || name == "ah") {
        strength *= 0.7;
    }
    const double glide = visemes.size() > 1 ? glm::mix(start, end, 0.62) : end;
    phones.push_back({visemes.front(), start, glide, strength, isStressed});
    if (visemes.size() > 1) {
        phones.push_back({visemes.back(), glide, end, 0.85 * strength});
    }
}

void utter(const std::string& words, const Voice& voice, Utterances& spoken) {
    // Flite has globals, and takes its noise from `rand`.
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    static const std::array speakers = [] {
        flite_init();
        return std::array{register_cmu_us_rms(nullptr), register_cmu_us_awb(nullptr), register_cmu_us_slt(nullptr)};
    }();
    std::srand(1);

    const std::unique_ptr<cst_utterance, void (*)(cst_utterance*)> utterance(new_utterance(), delete_utterance);
    utt_set_input_text(utterance.get(), words.c_str());
    utt_init(utterance.get(), speakers.at(static_cast<std::size_t>(voice.speaker)));
    // A larger throat is the same sound played slower, so it is spoken faster to begin with.
    feat_set_float(utterance->features, "duration_stretch", static_cast<float>(1 / (voice.size * voice.pace)));
    feat_set_float(utterance->features, "f0_shift", static_cast<float>(voice.pitch));
    HITMARK_ASSERT(utt_synth(utterance.get()));

    const cst_wave& wave = required(utt_wave(utterance.get()));
    spoken.rate = wave.sample_rate / voice.size;
    const double offset = static_cast<double>(spoken.levels.size()) / spoken.rate;
    spoken.levels.insert(spoken.levels.end(), wave.samples, wave.samples + wave.num_samples);
    double start = offset;
    for (const cst_item* segment = relation_head(utt_relation(utterance.get(), "Segment")); segment;
         segment = item_next(segment)) {
        const double end = offset + voice.size * item_feat_float(segment, "end");
        addPhoneme(segment, start, end, spoken.phones);
        start = end;
    }
}

/// At the loudness that all voices share.
std::shared_ptr<const SoundFile> soundOfLevels(std::span<const double> levels, double rate) {
    double energy = 1;
    double greatest = 1;
    for (const double level : levels) {
        energy += level * level;
        greatest = std::max(greatest, std::abs(level));
    }
    const auto count = static_cast<double>(levels.size());
    const double gain = std::min(3200 / std::sqrt(energy / count), 24000 / greatest);
    SoundFile sound{.rate = rate};
    for (const double level : levels) {
        const double fade = saturate(std::min(sound.duration(), count / rate - sound.duration()) / 0.01);
        const auto sample = static_cast<std::int16_t>(level * gain * fade);
        sound.peaks.resize(static_cast<std::size_t>(sound.duration() / SoundFile::peakInterval) + 1);
        sound.peaks.back() = std::max(sound.peaks.back(), static_cast<float>(std::abs(sample)) / 32767);
        sound.samples.push_back({sample, sample});
    }
    return std::make_shared<const SoundFile>(std::move(sound));
}

} // namespace

Speech synthesize(const std::string& ascii, const Voice& voice) {
    Utterances spoken;
    for (const std::string& breath : breathsOf(ascii)) {
        utter(breath, voice, spoken);
    }
    if (spoken.phones.empty()) {
        return mime({});
    }
    const auto sampleAt = [&](double time) {
        return std::min(static_cast<std::size_t>(std::max(0.0, time) * spoken.rate), spoken.levels.size());
    };
    const std::size_t first = sampleAt(spoken.phones.front().start - silenceBeforeWords);
    const std::size_t last = sampleAt(spoken.phones.back().end + silenceAfterWords);
    for (Phone& phone : spoken.phones) {
        phone.start -= static_cast<double>(first) / spoken.rate;
        phone.end -= static_cast<double>(first) / spoken.rate;
    }
    const auto sound = soundOfLevels(std::span(spoken.levels).subspan(first, last - first), spoken.rate);
    return {sound, sound->duration(), std::move(spoken.phones)};
}

} // namespace hitmark
