#include "base/timecode.h"

#include "base/text.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace hitmark {

namespace {

/// 23.976 counts as 24.
long labelsPerSecond(double fps) {
    return std::max(1L, std::lround(fps));
}

/// At the start of each minute but every tenth.
long labelsSkipped(double fps) {
    return dropsFrames(fps) ? labelsPerSecond(fps) / 15 : 0;
}

} // namespace

bool dropsFrames(double fps) {
    const long nominal = labelsPerSecond(fps);
    return nominal % 30 == 0 && std::abs(fps * 1.001 - static_cast<double>(nominal)) < 0.005;
}

Timecode Timecode::of(long frame, double fps) {
    const long rate = labelsPerSecond(fps);
    const long skipped = labelsSkipped(fps);
    const long inMinute = 60 * rate - skipped;
    const long inTenMinutes = 10 * inMinute + skipped;
    const long shortMinutes = 9 * (frame / inTenMinutes) + std::max(frame % inTenMinutes - skipped, 0L) / inMinute;
    const long label = frame + skipped * shortMinutes;
    return {label / rate / 3600, label / rate / 60 % 60, label / rate % 60, label % rate, skipped > 0};
}

Result<Timecode> Timecode::parse(std::string_view text) {
    const Refusal malformed{"a timecode is hours, minutes, seconds and frames, as in 00:01:10:15"};
    std::vector<long> fields;
    for (std::size_t at = 0; at <= text.size();) {
        const std::string_view field = text.substr(at, text.find_first_of(":;", at) - at);
        unsigned number = 0;
        const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
        if (error != std::errc() || end != field.data() + field.size() || number > 9999) {
            return malformed;
        }
        fields.push_back(number);
        at += field.size() + 1;
    }
    if (fields.size() != 4 || fields[1] > 59 || fields[2] > 59) {
        return malformed;
    }
    return Timecode{fields[0], fields[1], fields[2], fields[3], text.find(';') != std::string_view::npos};
}

std::string Timecode::problemAt(double fps) const {
    if (frames >= labelsPerSecond(fps)) {
        return fmt::format("at {:g} fps, the frames of a timecode go up to {}", fps, labelsPerSecond(fps) - 1);
    }
    if (isDropFrame && seconds == 0 && minutes % 10 != 0 && frames < labelsSkipped(fps)) {
        return fmt::format("drop-frame timecode skips {}; that minute starts at ;{:02}", text(), labelsSkipped(fps));
    }
    return {};
}

long Timecode::frameAt(double fps) const {
    const long allMinutes = 60 * hours + minutes;
    const long skipped = isDropFrame ? labelsSkipped(fps) * (allMinutes - allMinutes / 10) : 0;
    return (60 * allMinutes + seconds) * labelsPerSecond(fps) + frames - skipped;
}

std::string Timecode::text() const {
    return fmt::format("{:02}:{:02}:{:02}{}{:02}", hours, minutes, seconds, isDropFrame ? ';' : ':', frames);
}

} // namespace hitmark
