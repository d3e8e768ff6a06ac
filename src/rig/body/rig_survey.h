/// All that is known of a skeleton before its body parts are: its shape, its names, its skin and its motion.
#pragma once

#include "rig/body/bone_names.h"
#include "rig/skeleton/model.h"

namespace hitmark {

struct RigSurvey {
    const Skeleton& skeleton;
    std::vector<NameHint> hints;
    std::vector<std::vector<BoneIndex>> children;
    /// How much of the skin each bone moves, in vertices. All 0 for a model with no flesh.
    std::vector<double> flesh;
    /// False for markers and helpers, which move no flesh themselves or through the bones below them.
    std::vector<bool> isStructural;
    /// The first is a pose that a body can be in, which a skeleton's rest pose need not be. Others show its motion.
    std::vector<Posture> postures;

    /// Keeps a reference to the model's skeleton.
    explicit RigSurvey(const Model& model);

    Vec3 at(BoneIndex bone) const { return postures.front().position(bone); }
    double distance(BoneIndex a, BoneIndex b) const { return glm::distance(at(a), at(b)); }
    std::vector<BoneIndex> structuralChildren(BoneIndex bone) const;
};

} // namespace hitmark
