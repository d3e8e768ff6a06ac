/// A leg that has been led round or over something, and how fast it is travelled.
#pragma once

#include "motion/guide_curve.h"
#include "motion/speed_profile.h"
#include "motion/stations.h"

namespace hitmark {

struct Waypoint {
    Vec3 position{0};
    Vec3 direction{0};          ///< A unit vector.
    double topSpeed = infinity; ///< As the bend there allows.
    double paceShare = 1;       ///< Of the leg's own speed; less on stairs.

    double limitFor(double speed) const { return std::min(topSpeed, speed * paceShare); }
};

/// People climb and descend stairs at about this share of their speed on the level.
inline constexpr double paceOnStairs = 0.45;

/// From one mark to the next, both included.
using Way = std::vector<Waypoint>;

/// A leg is one of these, or one for each stretch of its way.
struct LegPiece {
    GuideCurve guide;
    SpeedProfile profile;
};

double durationOf(const std::vector<LegPiece>& pieces);

/// Appends their arcs, which begin exactly in the state `from` and end exactly in the state `to`.
void appendPieces(std::vector<AccelerationPoint>& points, const std::vector<LegPiece>& pieces, AccelerationPoint from,
                  const AccelerationPoint& to);

/// At the speed that `naturalProfile` would choose, slowing where the way asks.
std::vector<LegPiece> naturalPieces(const Way& way, const Station& from, const Station& to, double cruise,
                                    double accel);
/// The same, but faster or slower all along, so as to take `duration`.
std::vector<LegPiece> timedPieces(const Way& way, const Station& from, const Station& to, double cruise, double accel,
                                  double duration);

} // namespace hitmark
