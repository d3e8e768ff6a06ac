/// Finds the legs of any rig, of two legs or more, from the way that they move in a walking clip.
#pragma once

#include "rig/clips/clip.h"
#include "rig/ik/limb.h"

namespace hitmark {

/// A limb that is walked on. Lengths are in the model's space.
struct Leg {
    Limb limb;
    /// The bone that is pinned to the ground: the limb's end, or a bone below it.
    BoneIndex toe = noBone;
    double length = 0; ///< Of the thigh and the shin.
    /// The least height of the toe at mid-swing, however little the clips lift it.
    double swingHeight = 0;
    /// The share of a swing that the toe takes to clear the ground, and again to come down on it.
    double liftOffShare = 0;
    bool hasTwistBones = false; ///< Between the limb's own.
};

/// One cycle of a clip played in place, at evenly spaced phases.
std::vector<Posture> sampleCycle(const Clip& clip);

/// The leg that ends in `toe`, or nothing if there are not two long bones above it. `cycle` is from `sampleCycle`.
std::optional<Leg> legEndingIn(BoneIndex toe, const std::vector<Posture>& cycle);

/// The limbs that touch the ground and swing to and fro in `cycle`.
std::vector<Leg> findLegs(const Model& model, const std::vector<Posture>& cycle);

} // namespace hitmark
