/// A model as a scene uses it, and the look-ups of its clips and bones by name.
#pragma once

#include "rig/clips/clip.h"
#include "scene/element.h"

namespace hitmark {

/// A model as a scene uses it: in metres, upright, facing +Z, and with its clips.
struct Asset {
    std::string id;
    ModelPtr model;
    Uid element = 0;
    Quat upright{1, 0, 0, 0}; ///< What turned the file's axes into ours.
    std::vector<ClipPtr> clips;
    /// Of a humanoid: the built-in clips whose names are not among its own.
    std::vector<ClipPtr> builtinClips;
    std::optional<Diagnostic> builtinDoubt; ///< It is reported only where one of those is used.
    bool isBuiltin = false;
    double unit = 1; ///< Metres in one of its file's units.

    /// Whether it walks its path without being given a gait.
    bool hasDefaultGait() const;
    /// Whether it is the built-in man, woman or child.
    bool isPerson() const;

    /// These three take in the built-in clips, after its own. Null if there is none.
    ClipPtr clip(std::string_view name) const;
    Names clipNames() const;
    /// A standing clip and then moving ones, chosen by name; empty if the names give no hint.
    Names guessGaitClips() const;

    /// These report an unknown name at `where`, with the nearest known one.
    ClipPtr requireClip(const std::string& name, const Element& where, Diagnostics& diagnostics) const;
    BoneIndex requireBone(const std::string& name, const Element& where, Diagnostics& diagnostics) const;
    /// Leaves out the unknown ones.
    std::vector<BoneIndex> requireBones(const Names& names, const Element& where, Diagnostics& diagnostics) const;
};

using AssetPtr = std::shared_ptr<const Asset>;

/// Empty for a null model.
const Skeleton& skeletonOf(const ModelPtr& model);

/// Reports an unknown name at `where`, as a bone that `owner` lacks.
BoneIndex boneOrError(const Skeleton& skeleton, const std::string& name, std::string_view owner, const Element& where,
                      Diagnostics& diagnostics);

/// Whether it is a model from a file.
inline bool isImported(const AssetPtr& asset) {
    return asset && !asset->isBuiltin;
}

} // namespace hitmark
