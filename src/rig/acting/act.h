/// Plays a choreography on a humanoid, on top of whatever pose it has.
#pragma once

#include "rig/acting/acting_rig.h"
#include "rig/acting/choreography.h"

#include <map>

namespace hitmark {

/// How far each blow's aim has moved since it was planned, in the scene.
using Corrections = std::map<Uid, Vec3>;

struct ActingCue {
    double time = 0;
    Transform base; ///< In the scene.
    /// For each arm, 0 where a clip or a key has it, so that it does not rest in the lap.
    std::array<double, 2> idleArms{1, 1};
    const Corrections* corrections = nullptr;
};

/// `pose` comes in the base's space, and leaves in the root's.
void act(const ActingRig& rig, const Choreography& choreography, const ActingCue& cue, Pose& pose);

/// `act` in two steps, for trying one arm in many ways. The second leaves the rest of the body unfinished.
bool isActing(const Choreography& choreography, double time);
void actTrunkAndLegs(const ActingRig& rig, const Choreography& choreography, const ActingCue& cue, Posture& posture);
void actArm(const ActingRig& rig, const Choreography& choreography, const ActingCue& cue, std::size_t side,
            Posture& posture);

/// Where a shoulder gets to from standing, in the root's space. It is far quicker than posing.
Vec3 shoulderIn(const ActingRig& rig, std::size_t side, const TrunkPose& stance, const TrunkPose& gesture);

} // namespace hitmark
