/// An actor's reaches, which put a hand or a foot on a target by inverse kinematics.
#pragma once

#include "rig/ik/reach.h"
#include "stage/link.h"
#include "stage/stage.h"

namespace hitmark {

struct Reach : Link {
    Reacher reacher;
    Vec3 offset{0};
    bool takesItsTime = false; ///< Its `blend` is not written, so a person takes longer where it has further to go.

    /// The hand or foot.
    BoneIndex effector() const { return reacher.limb().end; }
};

/// In the order in which they start, so that the later of two that overlap has the last word.
std::span<const Reach> reachesOf(const StageActor& actor);
/// In the same order, all that have any weight at `time`, and perhaps a few that are about to or lately did.
std::vector<const Reach*> reachesAround(const StageActor& actor, double time);
/// Whether turning the bone would move any limb with which the actor ever reaches.
bool movesReachingLimb(const StageActor& actor, BoneIndex bone);

} // namespace hitmark
