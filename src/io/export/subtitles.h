/// The lines as subtitles: cut into what can be read at once, and wrapped.
#pragma once

#include "stage/features/say/say.h"

namespace hitmark {

/// The usual limit for one row, in Latin letters.
inline constexpr std::size_t subtitleColumns = 42;

struct Subtitle {
    std::string text; ///< With any space that follows it, so that a line's subtitles join up again.
    Names rows;       ///< One or two.
    double start = 0;
    double end = 0;
};

/// They share the line's time by their lengths, and end with a sentence or a clause where they can.
std::vector<Subtitle> subtitlesOf(const SpokenLine& line);

/// From the top. While several speak, each one's rows open with a dash.
Names subtitleRowsAt(const Stage& stage, double time);

} // namespace hitmark
