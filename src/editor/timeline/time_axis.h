/// Time as the user sees it: along a ruler, and as text.
#pragma once

#include "editor/editor.h"

namespace hitmark {

/// Maps seconds to pixels across a timeline.
struct TimeAxis {
    double left = 0;  ///< The pixel at which `start` is.
    double width = 1; ///< In pixels, from there.
    double start = 0;
    double pixelsPerSecond = 80;

    double xOf(double time) const { return left + std::clamp((time - start) * pixelsPerSecond, -1e6, 1e6); }
    double timeAt(double x) const { return start + (x - left) / pixelsPerSecond; }
    double end() const { return timeAt(left + width); }

    /// Keeps the time at `x` where it is.
    void zoom(double x, double factor);
    void fit(const TimeSpan& span);
    /// Seconds between labelled ticks: a round number in the given units, with room for the labels.
    double tickInterval(TimeUnits units, double fps) const;
};

/// 1, 2 or 5 times a power of ten, and at least `least`.
double roundStep(double least);

QString formatTime(double seconds, TimeUnits units, double fps);
/// Reads what `formatTime` writes, and any time that a scene file takes.
std::optional<double> parseShownTime(const QString& text, TimeUnits units, const Stage& stage);
/// Nothing unless it is a tied time.
std::optional<TimeRef> parseShownTie(const QString& text);

} // namespace hitmark
