/// How two legs keep out of each other's way, in a turn and when they go sideways or backwards.
#pragma once

#include "rig/locomotion/gait.h"

namespace hitmark {

/// For a gait with two legs. Angles are radians about +Y, and lengths are in the model's space.
class Footwork {
public:
    explicit Footwork(const Gait& gait) : m_gait(gait), m_leg(gait.legs.front().length) {}

    /// 1 for the left foot, and -1 for the right.
    double sideOf(std::size_t foot) const {
        return m_gait.standingFeet[foot].toe.x > m_gait.standingFeet[1 - foot].toe.x ? 1 : -1;
    }

    /// How far the hips turn toward a way that is `bearing` from where the body faces. Nobody hurries fully sideways.
    double hipTwist(double bearing, double speed, bool goesBackwards) const;
    /// The longest cycle of two steps at `bearing` from the hips, where `forward` is that straight ahead.
    double strideToward(double bearing, double forward) const;
    /// How much further out each foot stands, so that the two do not meet in such a stride, or in a stance over which
    /// the hips turn by `turn`.
    double widening(double bearing, double stride, double turn) const;

    /// A foot that the hips have turned far from pivots on its ball. Both angles are from the hips.
    double pivoted(std::size_t foot, double yaw) const;
    /// The turn of the knee over such a foot. It hardly turns in, where the other knee is.
    double kneeTurnOver(std::size_t foot, double yaw) const;
    /// How far this foot's ankle must go to its own side, if it is `apart` from the other, in the frame of the hips.
    double crowding(std::size_t foot, const Vec3& apart) const;

private:
    const Gait& m_gait;
    double m_leg;
};

} // namespace hitmark
