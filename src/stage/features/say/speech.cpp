#include "stage/features/say/speech.h"

#include "base/math.h"
#include "base/romanize.h"
#include "base/text.h"

#include <mutex>

namespace hitmark {

namespace {

/// A bracket that is never shut is only punctuation.
std::string withoutDirections(std::string_view text) {
    std::string spoken;
    std::optional<std::size_t> opened;
    for (const char letter : text) {
        if ((letter == ')' || letter == ']') && opened) {
            spoken.resize(*opened);
            opened.reset();
            continue;
        }
        if ((letter == '(' || letter == '[') && !opened) {
            opened = spoken.size();
        }
        spoken += letter;
    }
    return spoken;
}

Viseme visemeOfLetter(char letter) {
    constexpr auto spellings = std::to_array<std::pair<std::string_view, Viseme>>({{"pbm", Viseme::Pp},
                                                                                   {"fv", Viseme::Ff},
                                                                                   {"td", Viseme::Dd},
                                                                                   {"kgcqh", Viseme::Kk},
                                                                                   {"jx", Viseme::Ch},
                                                                                   {"sz", Viseme::Ss},
                                                                                   {"nl", Viseme::Nn},
                                                                                   {"r", Viseme::Rr},
                                                                                   {"e", Viseme::Eh},
                                                                                   {"iy", Viseme::Ih},
                                                                                   {"o", Viseme::Oh},
                                                                                   {"uw", Viseme::Ou}});
    const auto* const found = std::ranges::find_if(
        spellings, [&](const auto& spelling) { return spelling.first.find(letter) != std::string_view::npos; });
    return found == spellings.end() ? Viseme::Aa : found->second;
}

SoundFile::Samples firstOf(const SoundFile& sound, std::size_t count) {
    SoundFile::Samples samples = sound.heard();
    samples.resize(std::min(samples.size(), count));
    // So that it does not end in a click.
    const std::size_t fade = std::min(samples.size(), static_cast<std::size_t>(0.01 * sound.rate));
    for (std::size_t i = 0; i < fade; ++i) {
        for (std::int16_t& level : samples[samples.size() - 1 - i]) {
            level = static_cast<std::int16_t>(level * static_cast<double>(i) / static_cast<double>(fade));
        }
    }
    return samples;
}

} // namespace

std::function<const SoundFile::Samples&()> madeOnce(std::function<SoundFile::Samples()> make) {
    struct Kept {
        std::mutex making;
        std::optional<SoundFile::Samples> samples;
    };
    return [make = std::move(make), kept = std::make_shared<Kept>()]() -> const SoundFile::Samples& {
        const std::scoped_lock lock(kept->making);
        return kept->samples ? *kept->samples : kept->samples.emplace(make());
    };
}

Wording Wording::of(std::string_view text) {
    const Romanized romanized = romanize(withoutDirections(text));
    Wording wording;
    for (const char letter : replaceAll(replaceAll(romanized.ascii, "--", ", "), "&", " and ")) {
        // Flite would say the names of the others.
        const bool isKept = isLetter(letter) || isDigit(letter) ||
                            std::string_view(".,?!:;'-$%").find(letter) != std::string_view::npos;
        wording.ascii += isKept ? letter : ' ';
    }
    if (std::ranges::none_of(wording.ascii, [](char letter) { return isLetter(letter) || isDigit(letter); })) {
        wording.kind = Kind::Wordless;
    } else if (!romanized.wasLatin) {
        wording.kind = Kind::Foreign;
    } else {
        wording.kind = wording.ascii.size() > longestSpoken ? Kind::TooLong : Kind::Speakable;
    }
    return wording;
}

Speech mime(const Wording& wording) {
    if (wording.kind == Wording::Kind::Wordless) {
        // A breath, as if to speak.
        return {.length = 1, .phones = {{Viseme::Eh, 0.2, 0.4, 0.25}, {Viseme::Aa, 0.4, 0.75, 0.3}}};
    }
    Speech speech{.length = 0.05};
    const auto add = [&](Viseme viseme, double seconds, bool isStressed) {
        speech.phones.push_back({viseme, speech.length, speech.length + seconds, isStressed ? 1 : 0.8, isStressed});
        speech.length += seconds;
    };
    std::size_t vowels = 0;
    bool wasVowel = false;
    for (const char letter : lowerCase(wording.ascii)) {
        const Viseme viseme = visemeOfLetter(letter);
        const bool isVowel = isLetter(letter) && viseme >= Viseme::Aa;
        if (isDigit(letter)) {
            add(Viseme::Ss, 0.1, false);
            add(letter % 2 == 0 ? Viseme::Oh : Viseme::Eh, 0.16, true);
        } else if (isLetter(letter)) {
            // Where the spelling has no vowels, as Arabic's has not, every other consonant gets one.
            if (!isVowel && !wasVowel && speech.phones.size() > 1 && speech.phones.end()[-2].viseme < Viseme::Aa) {
                add(Viseme::Aa, 0.06, false);
            }
            add(viseme, isVowel ? 0.09 : 0.055, isVowel && vowels++ % 3 == 0);
        } else if (letter != ' ' && letter != '\'' && letter != '-' && !speech.phones.empty()) {
            speech.length = speech.phones.back().end + 0.25;
        }
        wasVowel = isVowel;
    }
    speech.length = speech.phones.back().end + 0.1;
    constexpr double shortest = 0.4;
    return speech.length < shortest ? stretched(speech, shortest) : speech;
}

Speech stretched(const Speech& speech, double length) {
    Speech result{.length = length, .phones = speech.phones};
    for (Phone& phone : result.phones) {
        phone.start *= length / speech.length;
        phone.end *= length / speech.length;
    }
    return result;
}

Speech cutShort(const Speech& speech, double length) {
    Speech result{.length = std::min(length, speech.length)};
    for (Phone phone : speech.phones) {
        if (phone.start < length) {
            phone.end = std::min(phone.end, length);
            result.phones.push_back(phone);
        }
    }
    if (speech.sound) {
        SoundFile sound = *speech.sound;
        const auto count = static_cast<std::size_t>(length * sound.rate);
        if (sound.speak) {
            sound.spokenCount = std::min(sound.spokenCount, count);
            sound.speak = madeOnce([whole = speech.sound, count] { return firstOf(*whole, count); });
        } else {
            sound.samples = firstOf(*speech.sound, count);
        }
        sound.peaks.resize(
            std::min(sound.peaks.size(), static_cast<std::size_t>(length / SoundFile::peakInterval) + 1));
        result.sound = std::make_shared<const SoundFile>(std::move(sound));
    }
    return result;
}

} // namespace hitmark
