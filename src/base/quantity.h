/// Numbers as people type them: with a unit, in brackets, or pasted from a word processor.
#pragma once

#include "base/result.h"

#include <string_view>
#include <vector>

namespace hitmark {

/// A length of time, which may be counted in frames.
struct Duration {
    Duration(double inSeconds = 0, double inFrames = 0) : seconds(inSeconds), frames(inFrames) {}

    double at(double fps) const { return seconds + frames / fps; }

    double seconds;
    double frames;
};

/// With plain spaces for no-break ones, and a hyphen for a typeset minus.
std::string withPlainSigns(std::string_view text);

/// The value in `unit`, which is empty for a bare number. It may be typed in any unit of the same sort, as `175cm` for
/// metres. One of another sort is refused, with the name of the right one.
Result<double> parseQuantity(std::string_view text, std::string_view unit);
/// A list of those, which may be in brackets.
Result<std::vector<double>> parseQuantities(std::string_view text, std::string_view unit);
/// Seconds, in any unit of time, or frames: `2`, `500ms`, `12f`.
Result<Duration> parseDuration(std::string_view text);

/// All the ways to write a unit of the same sort as `unit`.
std::vector<std::string_view> spellingsLike(std::string_view unit);

} // namespace hitmark
