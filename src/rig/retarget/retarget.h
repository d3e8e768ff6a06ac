/// Moves animations from the model that they were made for, the source, to another, the target. Every borrowed clip
/// comes this way.
#pragma once

#include "base/result.h"
#include "rig/retarget/bone_map.h"
#include "rig/skeleton/model.h"

namespace hitmark {

struct Retargeted {
    Animation animation;
    /// What looks wrong with it, in phrases such as "nothing drives the left arm".
    std::vector<std::string> doubts;
};

/// `animations` are indices into the source's, and `map` has an entry for each of the target's bones.
///
/// At the time `from`, a humanoid is over the target's own place and faces as that does; and it keeps its feet on the
/// floor. Any other rig is turned and scaled to fit. It is refused if the two are not both humanoids, and share too few
/// bones.
Result<std::vector<Retargeted>> retarget(const Model& source, const std::vector<std::size_t>& animations,
                                         const Model& target, const BoneMap& map, double from = 0);

} // namespace hitmark
