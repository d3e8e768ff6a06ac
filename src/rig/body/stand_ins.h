/// Some rigs hang each foot from the root, because it is also the leg's IK target. Nothing that bends a leg would then
/// move its foot. So such a foot, and its toe, get stand-ins below the shin: legs are solved on those, and the foot
/// follows. The file's own hierarchy and keys stay as they are.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// Skin on the bone above a humanoid's hips would be left behind as they sit or step. It is given a bone below the
/// hips, which the model's own animations keep where the other is.
void hangFleshFromHips(Model& model);
/// To a humanoid that needs them, and to each of its animations.
void addStandIns(Model& model);
/// Keys the stand-ins so that they are where `animation` has the loose bones.
void keyStandIns(Animation& animation, const Skeleton& skeleton);
/// Puts the loose bones where `pose` has their stand-ins.
void followStandIns(const Skeleton& skeleton, Pose& pose);
void followStandIns(Posture& posture);
/// The bone itself, if it has none.
BoneIndex standInFor(const Skeleton& skeleton, BoneIndex bone);

} // namespace hitmark
