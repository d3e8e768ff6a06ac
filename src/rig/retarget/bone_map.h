/// Pairs the bones of two skeletons.
#pragma once

#include "rig/skeleton/skeleton.h"

namespace hitmark {

/// For each bone of a target skeleton, the bone of a source skeleton that drives it, or `noBone`.
using BoneMap = std::vector<BoneIndex>;

/// By their names, less any namespace.
BoneMap mapNamesakes(const Skeleton& source, const Skeleton& target);

/// How alike two skeletons are, in whatever units and axes their files have them.
enum class Kinship {
    None,
    SameJoints, ///< Their namesakes lie the same way from their parents, in those parents' own axes.
    SameBuild,  ///< And they have the same proportions.
};
Kinship kinshipOf(const Skeleton& source, const Skeleton& target);

/// By body part, and then by name.
BoneMap mapBones(const Skeleton& source, const Skeleton& target);

} // namespace hitmark
