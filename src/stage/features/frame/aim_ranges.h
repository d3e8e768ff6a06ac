/// How far a framed camera's aim may stray, and still hold all whom it should.
#pragma once

#include "stage/features/frame/shoot.h"

namespace hitmark {

/// The aim, with no roll, that shows the direction `sight` where a camera at rest shows `inPicture`.
Vec2 aimThatShows(const Vec3& sight, const Vec3& inPicture);

/// The best aim at one sample, and how far from it will do.
struct AimRange {
    Vec2 best{0};
    Vec2 least{0};
    Vec2 most{0};
};

/// For each sample. `exact` are the aims for the subject alone.
std::vector<AimRange> rangesOfAims(const Shoot& shoot, const std::vector<Vec3>& positions,
                                   const std::vector<Vec2>& exact);

} // namespace hitmark
