/// The `audio` element: a sound on the timeline.
#pragma once

#include "scene/schema.h"

namespace hitmark::prop {

inline constexpr Property<std::string> soundFile{{
    .name = "file",
    .type = File,
    .label = "File",
    .help = "WAV, FLAC, Ogg, MP3 or AIFF, relative to the scene file",
    .required = true,
}};
inline constexpr Property<double> gain{{
    .name = "gain",
    .type = Number,
    .label = "Gain",
    .help = "1 leaves the sound as loud as it is",
    .unit = "×",
    .fallback = "1",
    .min = 0,
    .max = 100,
}};

} // namespace hitmark::prop

namespace hitmark::kinds {

inline constexpr ElementInfo audio{
    .tag = "audio",
    .label = "Sound",
    .attributes = {&prop::soundFile, &prop::start, &prop::gain},
    .parents = {&scene},
};

} // namespace hitmark::kinds
