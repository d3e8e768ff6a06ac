/// Moves an animation from the skeleton that it was made for, the source, to another, the target.
#pragma once

#include "base/result.h"
#include "rig/clips/animation.h"
#include "rig/retarget/bone_map.h"

namespace hitmark {

/// Whether the two are one rig, so that `animation` can be copied bone for bone.
bool isSameRig(const Animation& animation, const Skeleton& source, const Skeleton& target);

/// For two skeletons of one rig. Movements are scaled to the target's size.
Animation copyAnimation(const Animation& animation, const Skeleton& source, const Skeleton& target);

/// Plays one humanoid's animation on another, whatever their axes, rest poses and proportions.
/// It starts over the origin, with its feet on the target's ground. `map` has an entry for each target bone.
/// It is refused unless both thighs and both feet are mapped.
Result<Animation> retarget(const Animation& animation, const Skeleton& source, const Skeleton& target,
                           const BoneMap& map);

} // namespace hitmark
