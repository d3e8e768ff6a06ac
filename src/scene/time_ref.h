/// Times as the file writes them: `2.5`, `60f`, `jav.table.leave+0.5`.
#pragma once

#include "base/result.h"
#include "base/timecode.h"

#include <optional>
#include <string_view>

namespace hitmark {

/// Only an action has a beat.
enum class MarkMoment { Arrival, Beat, Departure };

/// A time as it is written: an offset from a mark, from a cue, or from zero.
struct TimeRef {
    std::string owner; ///< An actor or a cue; empty for a plain time.
    std::string mark;  ///< Empty for a cue.
    MarkMoment moment = MarkMoment::Arrival;
    double seconds = 0;
    double frames = 0;
    std::optional<Timecode> timecode; ///< It counts besides those two.

    bool isTied() const { return !owner.empty(); }
    double offset(double fps) const {
        return seconds + (frames + static_cast<double>(timecode ? timecode->frameAt(fps) : 0)) / fps;
    }
    /// `jav.table.leave`, without the offset.
    std::string anchor() const;
    std::string text() const;

    /// The same anchor with another offset, written in frames where it is a whole number of them.
    TimeRef withOffset(double newSeconds, double fps) const;
};

Result<TimeRef> parseTime(std::string_view text);

/// Letters, digits and `_`, starting with no digit.
bool isValidId(std::string_view text);

} // namespace hitmark
