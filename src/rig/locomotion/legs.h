#pragma once

#include "rig/clips/clip.h"
#include "rig/ik/limb.h"

namespace hitmark {

struct Leg {
    Limb limb;
    /// The bone that is pinned to the ground: the limb's end, or a bone below it.
    BoneIndex toe = noBone;
    double length = 0;
};

/// One cycle of a clip played in place, at evenly spaced phases.
std::vector<Posture> sampleCycle(const Clip& clip);

/// The leg that ends in `toe`, or nothing if there are not two long bones above it.
std::optional<Leg> legEndingIn(BoneIndex toe, const std::vector<Posture>& cycle);

/// The limbs that touch the ground and swing to and fro in `cycle`.
std::vector<Leg> findLegs(const Model& model, const std::vector<Posture>& cycle);

} // namespace hitmark
