#pragma once

#include "rig/clips/clip.h"
#include "scene/element.h"
#include "stage/model_source.h"

namespace hitmark {

/// A model as a scene uses it: in metres, upright, facing +Z, and with its clips.
struct Asset {
    std::string id;
    ModelPtr model;
    Uid element = 0;
    Quat upright{1, 0, 0, 0}; ///< What turned the file's axes into ours.
    std::vector<ClipPtr> clips;

    /// Null if there is none.
    ClipPtr clip(std::string_view name) const;
    Names clipNames() const;

    /// These report an unknown name at `where`, with the nearest known one.
    ClipPtr requireClip(const std::string& name, const Element& where, Diagnostics& diagnostics) const;
    BoneIndex requireBone(const std::string& name, const Element& where, Diagnostics& diagnostics) const;
    /// Leaves out the unknown ones.
    std::vector<BoneIndex> requireBones(const Names& names, const Element& where, Diagnostics& diagnostics) const;
};

using AssetPtr = std::shared_ptr<const Asset>;

/// Reports an unknown name at `where`, as a bone that `owner` lacks.
BoneIndex boneOrError(const Skeleton& skeleton, const std::string& name, std::string_view owner, const Element& where,
                      Diagnostics& diagnostics);

/// The turn that stands a model upright and facing +Z. Nothing if its two axes are the same.
std::optional<Quat> uprightRotation(const Element& model);

/// `x`, `-z` and so on, for the axis nearest to `direction`.
std::string axisName(const Vec3& direction);

/// The pairs that a `clip` element from another file plays through: those found by name, then its own `map` elements.
std::vector<BoneIndex> boneMapOf(const Element& clip, const Skeleton& source, const Skeleton& target,
                                 Diagnostics& diagnostics);

/// Null if the model's file cannot be read.
AssetPtr buildAsset(const Element& model, ModelSource& source, Diagnostics& diagnostics);

/// A standing clip and then moving ones, chosen by name; empty if the names give no hint.
Names guessGaitClips(const Names& clipNames);

} // namespace hitmark
