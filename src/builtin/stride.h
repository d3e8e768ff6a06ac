/// The way of one foot through a cycle of the mannequin's walk or run, as a formula of a few named numbers.
#pragma once

#include "base/math.h"

namespace hitmark {

/// The left foot, in the terms of `Control`.
struct FootInStride {
    Vec3 toe{0}; ///< In the model's space.
    double pitch = 0;
    double toeBend = 0;
};

/// The clip plays in place, so a planted foot moves backward by `length` in each cycle.
struct Stride {
    // Metres.
    double length = 0; ///< Of two steps.
    double width = 0;  ///< From the middle of the body to the toe.
    double reach = 0;  ///< How far ahead of the hips the toe is planted.
    double lift = 0;   ///< Of the toe in the swing.

    // Phases of the cycle, in rising order from the heel strike at 0.
    double footFlat = 0;
    double heelOff = 0;
    double toeOff = 0;

    // Degrees by which the heel is raised above the toe.
    double strikePitch = 0; ///< At the heel strike.
    double pushPitch = 0;   ///< At toe-off.
    double swingPitch = 0;  ///< At its greatest, early in the swing.

    /// `phase` is from 0 to 1.
    FootInStride footAt(double phase) const;
};

} // namespace hitmark
