/// Finds two arms and two legs in a skeleton by its shape. Names only tip the balance.
#pragma once

#include "rig/body/rig_survey.h"

namespace hitmark {

/// The hip, knee and ankle, or the shoulder, elbow and wrist. There may be twist bones between them, and the last may
/// hang from elsewhere, as a foot does that is its own IK target.
using LimbBones = std::array<BoneIndex, 3>;

/// The first leg and the first arm are on one side, which may be either.
struct FourLimbs {
    std::array<LimbBones, 2> legs{};
    std::array<LimbBones, 2> arms{};
};

/// The likeliest two mirrored pairs of limbs that have a trunk between them.
std::optional<FourLimbs> findFourLimbs(const RigSurvey& rig);

} // namespace hitmark
