/// How people and things get about, in plain English, for the boards.
#pragma once

#include "stage/stage.h"

namespace hitmark {

/// `Moving` is of what is not a person, and of a person who is not on a path of their own.
enum class Going { Moving, Riding, Falling, Walking, Jogging, Running };

/// By the speed that they keep up, and not that with which they start or stop.
Going goingOf(const Stage& stage, std::size_t actor, const TimeSpan& span);

/// "runs", or of several, "run".
std::string verbFor(Going going, bool isPlural);
/// "running".
std::string participleFor(Going going);

/// The first moment of the span at which it is on the move; nothing if it stays where it is.
std::optional<double> settingOffIn(const Stage& stage, std::size_t actor, const TimeSpan& span);

} // namespace hitmark
