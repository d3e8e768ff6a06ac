/// Limbs that point as the source's do still leave the feet of another body sliding and floating. This plans the small
/// corrections that keep each foot as still, and as near the floor, as the source's is.
#pragma once

#include "base/math.h"

#include <array>
#include <vector>

namespace hitmark {

/// In the target's space and units. Heights are above the floor.
struct FootSample {
    Vec3 sourceBall{0};
    double sourceHeight = 0;
    Vec3 ball{0}; ///< The target's, before any correction.
    double height = 0;
};

struct FootCorrections {
    double lift = 0;                 ///< Of the whole body.
    std::array<Vec3, 2> shifts;      ///< Of each foot, after the lift.
    std::array<double, 2> support{}; ///< 1 while it is on the floor, and 0 once it is well clear.
};

/// The floor of a capture is seldom level, and its two feet seldom agree on it. This takes a foot that bears weight
/// near the floor to be on it, and corrects the `sourceHeight`s to suit.
void levelFloor(const std::vector<double>& times, std::vector<std::array<FootSample, 2>>& samples, double legLength);

/// One for each of `times`, beside which `samples` has the left foot and the right.
std::vector<FootCorrections> planFootCorrections(const std::vector<double>& times,
                                                 const std::vector<std::array<FootSample, 2>>& samples, const Vec3& up,
                                                 double legLength);

} // namespace hitmark
