#include "motion/speed_profile.h"

#include <algorithm>
#include <cmath>

namespace hitmark {

namespace {

SpeedProfile trapezoid(const LegSpeeds& leg, double plateau, double plateauTime, double accel) {
    return {{{{std::abs(plateau - leg.from) / accel, leg.from, plateau},
              {std::max(plateauTime, 0.0), plateau, plateau},
              {std::abs(plateau - leg.to) / accel, plateau, leg.to}}}};
}

/// Rises with `plateau` for as long as both ramps fit in `duration`.
double distanceCovered(const LegSpeeds& leg, double plateau, double duration, double accel) {
    const auto lostOnRamp = [&](double speed) { return (plateau - speed) * std::abs(plateau - speed) / (2 * accel); };
    return plateau * duration - lostOnRamp(leg.from) - lostOnRamp(leg.to);
}

} // namespace

SpeedProfile naturalProfile(const LegSpeeds& leg, double cruise, double accel) {
    double top = std::max(leg.from, leg.to);
    if (top == 0) {
        top = std::min(cruise, std::sqrt(accel * leg.length));
    }
    const double rampLength = (2 * top * top - leg.from * leg.from - leg.to * leg.to) / (2 * accel);
    if (rampLength > leg.length) {
        return trapezoid(leg, top, 0, accel * rampLength / leg.length);
    }
    return trapezoid(leg, top, (leg.length - rampLength) / top, accel);
}

SpeedProfile profileToward(const LegSpeeds& leg, double plateau, double accel) {
    const double from = leg.from * leg.from;
    const double to = leg.to * leg.to;
    accel = std::max(accel, std::abs(to - from) / (2 * leg.length));
    const double top =
        std::clamp(plateau * plateau, (from + to) / 2 - accel * leg.length, (from + to) / 2 + accel * leg.length);
    const double rampLength = (std::abs(top - from) + std::abs(top - to)) / (2 * accel);
    return trapezoid(leg, std::sqrt(top), (leg.length - rampLength) / std::sqrt(top), accel);
}

SpeedProfile timedProfile(const LegSpeeds& leg, double duration, double accel) {
    // Never less than half the mean speed, so that a leg with time to spare slows down but does not stall.
    const double slowest = leg.length / duration / 2;
    accel = std::max(accel, std::abs(leg.to - leg.from) / duration);
    double low = 0;
    double high = 0;
    const auto fits = [&] {
        low = std::max(slowest, (leg.from + leg.to - accel * duration) / 2);
        high = (leg.from + leg.to + accel * duration) / 2;
        return low <= high && distanceCovered(leg, low, duration, accel) <= leg.length * (1 + 1e-12) &&
               distanceCovered(leg, high, duration, accel) >= leg.length * (1 - 1e-12);
    };
    for (int tries = 0; !fits() && tries < 2000; ++tries) {
        accel *= 1.05;
    }
    // The speed of the plateau, by bisection.
    for (int step = 0; step < 100; ++step) {
        const double middle = (low + high) / 2;
        if (distanceCovered(leg, middle, duration, accel) < leg.length) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return trapezoid(leg, high, duration - (std::abs(high - leg.from) + std::abs(high - leg.to)) / accel, accel);
}

} // namespace hitmark
