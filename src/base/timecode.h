/// SMPTE timecode: a label for each frame, in hours, minutes, seconds and frames.
#pragma once

#include "base/result.h"

#include <string_view>

namespace hitmark {

/// At 29.97 and 59.94 frames a second, labels keep up with the clock by skipping some: this is drop-frame.
bool dropsFrames(double fps);

struct Timecode {
    long hours = 0;
    long minutes = 0;
    long seconds = 0;
    long frames = 0;
    bool isDropFrame = false; ///< Written with a `;` before its frames.

    /// Of a frame from 0 on. It is drop-frame if the rate is.
    static Timecode of(long frame, double fps);
    /// `01:00:10:15` or `01:00:10;15`.
    static Result<Timecode> parse(std::string_view text);

    /// Why no frame has this label at that rate; empty if one has.
    std::string problemAt(double fps) const;
    long frameAt(double fps) const;
    std::string text() const;

    bool operator==(const Timecode&) const = default;
};

} // namespace hitmark
