#include "rig/locomotion/footwork.h"

namespace hitmark {

namespace {

/// Leaves `value` alone up to `free`, and then goes smoothly toward `most`.
double softLimited(double value, double free, double most) {
    const double over = (value - free) / (most - free);
    return over <= 0 ? value : free + (most - free) * over / std::sqrt(1 + over * over);
}

} // namespace

double Footwork::hipTwist(double bearing, double speed, bool goesBackwards) const {
    const double off = goesBackwards ? wrapAngle(bearing - pi) : bearing;
    // Against the speed at which these legs walk.
    const double haste = speed / std::sqrt(m_leg / 0.84);
    const double most =
        glm::radians(62.0) * easeInOut((haste - 0.45) / 0.75) + glm::radians(14.0) * easeInOut((haste - 1.6) / 1.2);
    return std::copysign(std::min(0.72 * std::abs(off) + 0.12 * std::abs(off) * easeInOut((haste - 1.6) / 1.2), most),
                         off);
}

double Footwork::strideToward(double bearing, double forward) const {
    const double along = std::cos(bearing) / (std::cos(bearing) < 0 ? 0.76 * forward : forward);
    const double across = std::sin(bearing) / std::min(0.74 * m_leg, forward);
    return 1 / std::hypot(along, across);
}

double Footwork::widening(double bearing, double stride, double turn) const {
    const double halfWidth = 0.1 * m_leg;
    // Either the feet never draw level, or they pass on two tracks that are as far apart as ever.
    const double trailing = 0.24 * stride * std::abs(std::sin(bearing));
    const double passing = 2.2 * halfWidth * (1 / std::max(std::abs(std::cos(bearing)), 0.1) - 1);
    return std::min(std::min(trailing, passing) + 0.075 * m_leg * std::min(std::abs(turn), 1.5), 0.17 * m_leg);
}

double Footwork::pivoted(std::size_t foot, double yaw) const {
    const double out = sideOf(foot) * yaw;
    return sideOf(foot) * (out > 0 ? softLimited(out, 0.45, 0.85) : -softLimited(-out, 0.2, 0.5));
}

double Footwork::kneeTurnOver(std::size_t foot, double yaw) const {
    const double out = sideOf(foot) * yaw;
    return sideOf(foot) * (out > 0 ? 0.6 * out : -softLimited(-0.6 * out, 0.02, 0.1));
}

double Footwork::crowding(std::size_t foot, const Vec3& apart) const {
    // One foot may cross the other's line, but only well before it or behind it.
    const double ahead = apart.z / (0.62 * m_leg);
    const double wanted = 0.155 * m_leg * (1 - ahead * ahead * ahead * ahead);
    const double lack = wanted - sideOf(foot) * apart.x;
    // With no corner, which would jerk the knee.
    const double ease = 0.015 * m_leg;
    return lack > ease ? lack : std::pow(std::max(0.0, lack + ease), 2) / (4 * ease);
}

} // namespace hitmark
