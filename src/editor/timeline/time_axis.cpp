#include "editor/timeline/time_axis.h"

#include "base/numbers.h"

namespace hitmark {

void TimeAxis::zoom(double x, double factor) {
    const double fixed = timeAt(x);
    pixelsPerSecond = std::clamp(pixelsPerSecond * factor, 1e-3, 5000.0);
    start = fixed - (x - left) / pixelsPerSecond;
}

void TimeAxis::fit(const TimeSpan& span) {
    constexpr double margin = 22;
    pixelsPerSecond = std::max(width - 2 * margin, 1.0) / std::max(span.end - span.start, 0.5);
    start = span.start - margin / pixelsPerSecond;
}

double TimeAxis::tickInterval(TimeUnits units, double fps) const {
    const double least = (units == TimeUnits::Timecode ? 100 : 56) / pixelsPerSecond;
    if (units == TimeUnits::Seconds || (units == TimeUnits::Timecode && least > 0.4)) {
        return roundStep(std::max(least, units == TimeUnits::Seconds ? 0.01 : 1));
    }
    return roundStep(std::max(least * fps, 1.0)) / fps;
}

double roundStep(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (decade * multiple >= least) {
            return decade * multiple;
        }
    }
    return decade * 10;
}

QString formatTime(double seconds, TimeUnits units, double fps) {
    if (units == TimeUnits::Seconds) {
        return QString::number(roundTo(seconds, 2) + 0.0, 'g', 10) + " s";
    }
    const long frame = std::lround(seconds * fps);
    if (units == TimeUnits::Frames) {
        return QString::number(frame);
    }
    // Non-drop timecode: 23.976 counts as 24.
    const long perSecond = std::lround(fps);
    const long whole = std::abs(frame) / perSecond;
    return QString::asprintf("%s%02ld:%02ld:%02ld:%02ld", frame < 0 ? "-" : "", whole / 3600, whole / 60 % 60,
                             whole % 60, std::abs(frame) % perSecond);
}

std::optional<double> parseShownTime(const QString& text, TimeUnits units, const Stage& stage) {
    if (text.contains(':')) {
        const QStringList parts = text.split(':');
        double seconds = 0;
        for (qsizetype i = 0; i + 1 < parts.size(); ++i) {
            seconds = seconds * 60 + parts[i].toInt();
        }
        return (seconds * std::round(stage.fps) + parts.back().toInt()) / stage.fps;
    }
    if (const Result<double> number = parseNumber(text.toStdString())) {
        return units == TimeUnits::Seconds ? *number : *number / stage.fps;
    }
    const Result<TimeRef> time = parseTime(text.toStdString());
    return time ? stage.resolve(*time) : std::nullopt;
}

} // namespace hitmark
