/// What a line sounds like, and the shapes that a mouth makes for it.
#pragma once

#include "stage/features/audio/audio.h"

namespace hitmark {

/// The mouth shapes of speech, as Oculus has them.
enum class Viseme : std::uint8_t { Rest, Pp, Ff, Th, Dd, Kk, Ch, Ss, Nn, Rr, Aa, Eh, Ih, Oh, Ou, Count };

/// One sound of speech, in seconds from the start of its line.
struct Phone {
    Viseme viseme = Viseme::Rest;
    double start = 0;
    double end = 0;
    double strength = 1; ///< How far the mouth goes toward the shape, from 0 to 1.
    bool isStressed = false;
};

struct Speech {
    std::shared_ptr<const SoundFile> sound; ///< Null if it is silent.
    double length = 0;
    std::vector<Phone> phones; ///< In order, and not overlapping.
};

using SpeechPtr = std::shared_ptr<const Speech>;

/// One of Flite's speakers, changed so that a few give many.
struct Voice {
    enum class Speaker : std::uint8_t { Rms, Awb, Slt };

    Speaker speaker = Speaker::Rms;
    double size = 1;  ///< Of the throat: above 1 every frequency is lower.
    double pitch = 1; ///< On top of that.
    double pace = 1;

    auto operator<=>(const Voice&) const = default;
};

/// A line's text, as far as a voice is concerned.
struct Wording {
    enum class Kind : std::uint8_t { Speakable, Wordless, Foreign, TooLong };

    /// In characters; about five minutes.
    static constexpr std::size_t longestSpoken = 5000;

    Kind kind = Kind::Wordless;
    std::string ascii; ///< Without directions in brackets, and what has no sound.

    static Wording of(std::string_view text);
};

/// Flite takes twenty times as long to make a sound as to time it.
enum class Voicing { WhenHeard, AtOnce };

/// Through Flite. The words must be speakable. Its sound's peaks are guessed from its phones.
Speech synthesize(const std::string& ascii, const Voice& voice, Voicing voicing = Voicing::WhenHeard);
/// For `SoundFile::speak`: calls `make` the first time, and keeps what it gives.
std::function<const SoundFile::Samples&()> madeOnce(std::function<SoundFile::Samples()> make);
/// Silent, with a length and shapes that are guessed from the spelling.
Speech mime(const Wording& wording);
/// With shapes that are found from the loudness and the timbre.
Speech listenTo(const std::shared_ptr<const SoundFile>& recording);

/// The shapes of a silent speech, spread over another length.
Speech stretched(const Speech& speech, double length);
/// No longer than `length`.
Speech cutShort(const Speech& speech, double length);

} // namespace hitmark
