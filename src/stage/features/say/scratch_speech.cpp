#include "base/contract.h"
#include "base/math.h"
#include "base/text.h"
#include "stage/features/say/speech.h"

#include <flite/flite.h>

extern "C" {
#include <flite/cst_cg.h>
}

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
    std::vector<double> levels; ///< Empty where they were only timed.
    std::size_t sampleCount = 0;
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

const cst_cg_db& modelOfVoice(const cst_utterance* utterance) {
    return required(val_cg_db(feat_val(utterance->features, "cg_db")));
}

/// The voice with its rhythm alone, so that Flite places the phones and spends nothing on how they sound.
cst_cg_db mutedCopyOf(cst_cg_db model) {
    model.num_f0_models = 0;
    model.num_param_models = 0;
    model.do_mlpg = 0;
    model.mixed_excitation = 0;
    model.freeable = 0;
    return model;
}

/// `muted` must outlive the utterance.
void stopBeforeSound(cst_utterance* utterance, const cst_cg_db& muted) {
    feat_set(utterance->features, "cg_db", cg_db_val(&muted));
    cst_audio_streaming_info* stream = new_audio_streaming_info();
    stream->min_buffsize = 1;
    stream->asc = [](auto... /*chunk*/) { return CST_AUDIO_STREAM_STOP; };
    feat_set(utterance->features, "streaming_info", audio_streaming_info_val(stream));
}

/// Of the sound that it would have made: one frame's worth between each two frames.
std::size_t sampleCountOf(const cst_utterance* utterance) {
    const cst_cg_db& model = modelOfVoice(utterance);
    const long frameLength = std::lround(model.frame_advance * static_cast<float>(model.sample_rate));
    return static_cast<std::size_t>((feat_int(utterance->features, "param_track_num_frames") - 1) * frameLength);
}

void utter(const std::string& words, const Voice& voice, Voicing voicing, Utterances& spoken) {
    // Flite has globals, and takes its noise from `rand`.
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    static const std::array speakers = [] {
        flite_init();
        return std::array{register_cmu_us_rms(nullptr), register_cmu_us_awb(nullptr), register_cmu_us_slt(nullptr)};
    }();
    std::srand(1);

    cst_cg_db muted{};
    const std::unique_ptr<cst_utterance, void (*)(cst_utterance*)> utterance(new_utterance(), delete_utterance);
    utt_set_input_text(utterance.get(), words.c_str());
    utt_init(utterance.get(), speakers.at(static_cast<std::size_t>(voice.speaker)));
    // A larger throat is the same sound played slower, so it is spoken faster to begin with.
    feat_set_float(utterance->features, "duration_stretch", static_cast<float>(1 / (voice.size * voice.pace)));
    feat_set_float(utterance->features, "f0_shift", static_cast<float>(voice.pitch));
    if (voicing == Voicing::WhenHeard) {
        muted = mutedCopyOf(modelOfVoice(utterance.get()));
        stopBeforeSound(utterance.get(), muted);
    }
    HITMARK_ASSERT(utt_synth(utterance.get()));

    spoken.rate = modelOfVoice(utterance.get()).sample_rate / voice.size;
    const double offset = static_cast<double>(spoken.sampleCount) / spoken.rate;
    if (voicing == Voicing::WhenHeard) {
        spoken.sampleCount += sampleCountOf(utterance.get());
    } else {
        const cst_wave& wave = required(utt_wave(utterance.get()));
        spoken.levels.insert(spoken.levels.end(), wave.samples, wave.samples + wave.num_samples);
        spoken.sampleCount = spoken.levels.size();
    }
    double start = offset;
    for (const cst_item* segment = relation_head(utt_relation(utterance.get(), "Segment")); segment;
         segment = item_next(segment)) {
        const double end = offset + voice.size * item_feat_float(segment, "end");
        addPhoneme(segment, start, end, spoken.phones);
        start = end;
    }
}

Utterances utterAll(const std::string& ascii, const Voice& voice, Voicing voicing) {
    Utterances spoken;
    for (const std::string& breath : breathsOf(ascii)) {
        utter(breath, voice, voicing, spoken);
    }
    return spoken;
}

/// At the loudness that all voices share.
SoundFile::Samples samplesOfLevels(std::span<const double> levels, double rate) {
    double energy = 1;
    double greatest = 1;
    for (const double level : levels) {
        energy += level * level;
        greatest = std::max(greatest, std::abs(level));
    }
    const auto count = static_cast<double>(levels.size());
    const double gain = std::min(3200 / std::sqrt(energy / count), 24000 / greatest);
    SoundFile::Samples samples;
    for (const double level : levels) {
        const double time = static_cast<double>(samples.size()) / rate;
        const auto sample =
            static_cast<std::int16_t>(level * gain * saturate(std::min(time, count / rate - time) / 0.01));
        samples.push_back({sample, sample});
    }
    return samples;
}

/// A swell for each phone, as loud as its kind usually is.
std::vector<float> peaksOfPhones(const std::vector<Phone>& phones, double length) {
    std::vector<float> peaks(static_cast<std::size_t>(length / SoundFile::peakInterval) + 1);
    for (const Phone& phone : phones) {
        const bool hums = phone.viseme == Viseme::Nn || phone.viseme == Viseme::Rr;
        const double loudest = phone.viseme >= Viseme::Aa ? 0.45 * phone.strength : (hums ? 0.22 : 0.08);
        for (auto i = static_cast<std::size_t>(std::max(0.0, phone.start) / SoundFile::peakInterval);
             i < peaks.size() && static_cast<double>(i) * SoundFile::peakInterval < phone.end; ++i) {
            const double share =
                (static_cast<double>(i) * SoundFile::peakInterval - phone.start) / (phone.end - phone.start);
            peaks[i] = static_cast<float>(loudest * (0.5 + 0.5 * std::sin(pi * saturate(share))));
        }
    }
    return peaks;
}

} // namespace

Speech synthesize(const std::string& ascii, const Voice& voice, Voicing voicing) {
    Utterances spoken = utterAll(ascii, voice, voicing);
    if (spoken.phones.empty()) {
        return mime({});
    }
    const auto sampleAt = [&](double time) {
        return std::min(static_cast<std::size_t>(std::max(0.0, time) * spoken.rate), spoken.sampleCount);
    };
    const std::size_t first = sampleAt(spoken.phones.front().start - silenceBeforeWords);
    const std::size_t last = sampleAt(spoken.phones.back().end + silenceAfterWords);
    for (Phone& phone : spoken.phones) {
        phone.start -= static_cast<double>(first) / spoken.rate;
        phone.end -= static_cast<double>(first) / spoken.rate;
    }
    const auto sound = std::make_shared<SoundFile>(SoundFile{.rate = spoken.rate, .spokenCount = last - first});
    sound->speak = madeOnce([ascii, voice, first, last] {
        Utterances voiced = utterAll(ascii, voice, Voicing::AtOnce);
        voiced.levels.resize(last);
        return samplesOfLevels(std::span(voiced.levels).subspan(first), voiced.rate);
    });
    sound->peaks = peaksOfPhones(spoken.phones, sound->duration());
    return {sound, sound->duration(), std::move(spoken.phones)};
}

} // namespace hitmark
