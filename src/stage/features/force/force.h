/// An actor's forces, which push its bones off their animation for a moment, and the joints that limit that.
#pragma once

#include "rig/procedural/bone_force.h"
#include "stage/stage.h"

namespace hitmark {

/// A `force` element, as it is written.
struct Force {
    Uid element = 0;
    double time = 0;
    BoneIndex bone = noBone;
    Vec3 vector{0}; ///< In the world.
    double stiffness = 0;
    double angleWeight = 0;
    double spring = 0;
    double damping = 0;
};

/// In time order.
std::span<const Force> forcesOf(const StageActor& actor);
/// Beside `forcesOf`: each as it spreads over the bones.
std::span<const Push> pushesOf(const StageActor& actor);
const JointRules& jointsOf(const StageActor& actor);

/// Adds what the pushes have come to at `time`.
void deflect(const StageActor& actor, std::span<const Push> pushes, double time, Posture& posture);

} // namespace hitmark
