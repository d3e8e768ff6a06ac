/// How fast the natural solver's legs are travelled.
#pragma once

#include <array>

namespace hitmark {

/// Speed along one leg: a ramp, a plateau and a ramp, any of which may take no time.
struct SpeedProfile {
    struct Phase {
        double duration = 0;
        double from = 0;
        double to = 0;

        double speedAfter(double seconds) const { return from + (to - from) * seconds / duration; }
        double distanceAfter(double seconds) const { return (from + speedAfter(seconds)) / 2 * seconds; }
    };
    std::array<Phase, 3> phases{};

    double duration() const { return phases[0].duration + phases[1].duration + phases[2].duration; }
};

struct LegSpeeds {
    double length = 0; ///< Above 0.
    double from = 0;
    double to = 0;
};

/// Changes speed at `accel` and travels at the higher of the two speeds, or at `cruise` from rest to rest.
SpeedProfile naturalProfile(const LegSpeeds& leg, double cruise, double accel);

/// Changes speed at `accel`, and travels as near to `plateau` as its length allows.
SpeedProfile profileToward(const LegSpeeds& leg, double plateau, double accel);

/// Takes exactly `duration`, changing speed at `accel`, or as much harder as it must.
SpeedProfile timedProfile(const LegSpeeds& leg, double duration, double accel);

} // namespace hitmark
