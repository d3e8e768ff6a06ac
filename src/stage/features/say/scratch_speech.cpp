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

/// A voice's model has a few states for each phoneme, and its trees ask about their neighbours.
void addStates(cst_utterance* utterance) {
    const cst_cg_db& model = modelOfVoice(utterance);
    cst_relation* states = utt_relation_create(utterance, "HMMstate");
    cst_relation* bySegment = utt_relation_create(utterance, "segstate");
    for (cst_item* segment = relation_head(utt_relation(utterance, "Segment")); segment; segment = item_next(segment)) {
        const char* const* const* row = model.phone_states;
        while (*row && std::string_view((*row)[0]) != item_name(segment)) {
            ++row;
        }
        const char* const* names = *row ? *row : model.phone_states[0];
        cst_item* parent = relation_append(bySegment, segment);
        for (int place = 1; names[place]; ++place) {
            cst_item* state = relation_append(states, nullptr);
            item_add_daughter(parent, state);
            item_set_string(state, "name", names[place]);
            item_set_int(state, "statepos", place);
        }
    }
}

/// In single precision, as Flite has it, so that the phones fall just where its sound will put them.
float secondsOfState(const cst_cg_db& model, cst_item* state) {
    float score = 0;
    for (const cst_cart* tree : std::span(model.dur_cart, static_cast<std::size_t>(model.num_dur_models))) {
        score += val_float(cart_interpret(state, tree));
    }
    const dur_stat* const* row = model.dur_stats[0];
    while (*row && std::string_view((*row)->phone) != item_name(state)) {
        ++row;
    }
    const dur_stat& usual = *row ? **row : *model.dur_stats[0][0];
    return score / static_cast<float>(model.num_dur_models) * usual.stddev + usual.mean;
}

/// Stands in for the last of Flite's steps. It gives each segment its `end`, and makes no sound.
cst_utterance* timeSegments(cst_utterance* utterance) {
    const cst_cg_db& model = modelOfVoice(utterance);
    const float stretch = get_param_float(utterance->features, "duration_stretch", 1);
    addStates(utterance);
    float end = 0;
    for (cst_item* segment = relation_head(utt_relation(utterance, "segstate")); segment;
         segment = item_next(segment)) {
        for (cst_item* state = item_daughter(segment); state; state = item_next(state)) {
            end += std::max(stretch * secondsOfState(model, item_as(state, "HMMstate")), model.frame_advance);
        }
        item_set_float(segment, "end", end);
    }
    int frames = 0;
    while (static_cast<float>(frames) * model.frame_advance <= end) {
        ++frames;
    }
    const auto frameLength = std::lround(model.frame_advance * static_cast<float>(model.sample_rate));
    feat_set_int(utterance->features, "sample_count", (frames - 1) * static_cast<int>(frameLength));
    return utterance;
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

    const std::unique_ptr<cst_utterance, void (*)(cst_utterance*)> utterance(new_utterance(), delete_utterance);
    utt_set_input_text(utterance.get(), words.c_str());
    utt_init(utterance.get(), speakers.at(static_cast<std::size_t>(voice.speaker)));
    // A larger throat is the same sound played slower, so it is spoken faster to begin with.
    feat_set_float(utterance->features, "duration_stretch", static_cast<float>(1 / (voice.size * voice.pace)));
    feat_set_float(utterance->features, "f0_shift", static_cast<float>(voice.pitch));
    if (voicing == Voicing::WhenHeard) {
        feat_set(utterance->features, "wave_synth_func", uttfunc_val(timeSegments));
    }
    HITMARK_ASSERT(utt_synth(utterance.get()));

    spoken.rate = modelOfVoice(utterance.get()).sample_rate / voice.size;
    const double offset = static_cast<double>(spoken.sampleCount) / spoken.rate;
    if (voicing == Voicing::WhenHeard) {
        spoken.sampleCount += static_cast<std::size_t>(feat_int(utterance->features, "sample_count"));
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
