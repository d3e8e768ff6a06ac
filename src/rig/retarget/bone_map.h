/// Recognises the parts of a human body by their bones' names, and pairs the bones of two skeletons.
#pragma once

#include "rig/skeleton/skeleton.h"

#include <map>

namespace hitmark {

/// Bones by their part in a human body. The parts are named as the mannequin's bones are.
using HumanoidBones = std::map<std::string, BoneIndex, std::less<>>;

/// Recognises the Mixamo, CMU, Biped, Poser, Unreal and Rigify names, and plain ones such as `lknee`.
HumanoidBones findHumanoidBones(const Skeleton& skeleton);

/// For each bone of a target skeleton, the bone of a source skeleton that drives it, or `noBone`.
using BoneMap = std::vector<BoneIndex>;

/// By body part, then by equal names.
BoneMap mapBones(const Skeleton& source, const Skeleton& target);

} // namespace hitmark
