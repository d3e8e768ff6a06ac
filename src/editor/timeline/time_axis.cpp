#include "editor/timeline/time_axis.h"

#include "base/numbers.h"
#include "base/text.h"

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
    return (frame < 0 ? "-" : "") + QString::fromStdString(Timecode::of(std::abs(frame), fps).text());
}

std::optional<double> parseShownTime(const QString& text, TimeUnits units, const Stage& stage) {
    std::string typed = withPlainSigns(text.toStdString());
    typed = trim(typed);
    if (const auto separators = std::ranges::count_if(typed, [](char c) { return c == ':' || c == ';'; });
        separators > 0 && isDigit(typed.front())) {
        // Hours and minutes may be left off, as in an editing program.
        for (auto fields = separators + 1; fields < 4; ++fields) {
            typed.insert(0, "0:");
        }
    } else if (const Result<double> number = parseNumber(typed)) {
        return units == TimeUnits::Seconds ? *number : *number / stage.fps;
    }
    const Result<TimeRef> time = parseTime(typed);
    if (!time || (time->timecode && !time->timecode->problemAt(stage.fps).empty())) {
        return std::nullopt;
    }
    return stage.resolve(*time);
}

std::optional<TimeRef> parseShownTie(const QString& text) {
    const std::string typed = withPlainSigns(text.toStdString());
    const Result<TimeRef> time = parseTime(trim(typed));
    return time && time->isTied() ? std::optional(*time) : std::nullopt;
}

} // namespace hitmark
