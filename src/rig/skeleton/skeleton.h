/// Bones and their poses. A `Pose` holds each bone in its parent's frame, and a `Posture` adds the model's space.
#pragma once

#include "base/transform.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hitmark {

using BoneIndex = std::size_t;
inline constexpr BoneIndex noBone = static_cast<BoneIndex>(-1);
inline constexpr std::size_t maxBones = 4096;

struct Bone {
    std::string name;
    BoneIndex parent = noBone;
    Transform rest;          ///< In its parent's frame.
    Mat4 inverseBind{1};     ///< From the mesh's space to the bone's.
    std::optional<Vec3> tip; ///< In its own frame, where that is known.
};

/// Each bone's transform in its parent's frame.
using Pose = std::vector<Transform>;

/// Bones by their part in a human body. The parts are named as the mannequin's bones are, and fingers as `index2_l`.
/// A `pelvis` is a bone below the hips that carries the legs but not the spine.
using BodyParts = std::map<std::string, BoneIndex, std::less<>>;

/// A bone that was added below a shin, where a loose foot or its toe would hang. See `addStandIns`.
struct StandIn {
    BoneIndex bone = noBone;
    BoneIndex loose = noBone;
};

/// Parents come before their children, and names are unique.
struct Skeleton {
    std::vector<Bone> bones;
    /// `identifyBody` fills in these three.
    BodyParts bodyParts;
    bool isHumanoid = false; ///< It has two arms, and stands upright on two legs.
    std::vector<StandIn> standIns;

    std::size_t size() const { return bones.size(); }
    const Bone& operator[](BoneIndex bone) const { return bones[bone]; }

    /// Its parent, if any, is already there. Numbers the name if it is taken. Throws `FileError` past `maxBones`.
    BoneIndex add(Bone bone);
    /// Takes the rest pose as the one in which the mesh was bound, but for any scale of zero in it.
    void bindAtRest();

    /// These give `noBone` if there is none.
    BoneIndex find(std::string_view name) const;
    BoneIndex part(std::string_view bodyPart) const;
    std::vector<std::string> names() const;
    std::vector<BoneIndex> children(BoneIndex bone) const;
    /// True also for the bone itself.
    bool isBelow(BoneIndex bone, BoneIndex ancestor) const;
    /// The lowest bone that both are below. `noBone` if there is none.
    BoneIndex commonAncestor(BoneIndex a, BoneIndex b) const;
    /// The bone from which the body branches: the hips of a character. `noBone` for an empty skeleton.
    BoneIndex hub() const;

    /// In the bone's own frame: at its first child, or for the last of a chain, as far on again as it is from its
    /// parent.
    Vec3 tipOf(BoneIndex bone) const;

    Pose restPose() const;
    /// Each bone's transform in the model's space. `pose` has every bone.
    std::vector<Mat4> modelMatrices(const Pose& pose) const;
    /// The same, reusing the memory of `matrices`.
    void modelMatrices(const Pose& pose, std::vector<Mat4>& matrices) const;
};

/// Moves `pose` by `weight` of the way to `toward`, which has at least as many bones. A weight outside 0 to 1 is
/// clamped.
void blendPoses(Pose& pose, const Pose& toward, double weight);

/// A pose that is adjusted in the model's space, keeping its matrices up to date. The skeleton must outlive it.
class Posture {
public:
    /// Of a skeleton with no bones.
    Posture();
    Posture(const Skeleton& skeleton, Pose pose)
        : m_skeleton(&skeleton), m_pose(std::move(pose)), m_matrices(skeleton.modelMatrices(m_pose)) {}

    const Skeleton& skeleton() const { return *m_skeleton; }
    const Pose& pose() const { return m_pose; }
    const std::vector<Mat4>& matrices() const { return m_matrices; }
    Vec3 position(BoneIndex bone) const { return positionOf(m_matrices[bone]); }
    Vec3 tip(BoneIndex bone) const { return transformPoint(m_matrices[bone], skeleton().tipOf(bone)); }
    Quat rotation(BoneIndex bone) const { return rotationOf(m_matrices[bone]); }

    /// Starts afresh, reusing the memory of the matrices.
    void repose(const Skeleton& skeleton, Pose pose) {
        m_skeleton = &skeleton;
        m_pose = std::move(pose);
        skeleton.modelMatrices(m_pose, m_matrices);
    }
    /// Gives up the pose, so that the next can reuse its memory. Only `repose` may follow.
    Pose releasePose() { return std::move(m_pose); }

    /// These three take the model's axes, and carry the bones below along.
    void setRotation(BoneIndex bone, const Quat& rotation);
    /// About the bone's head.
    void turn(BoneIndex bone, const Quat& by) { setRotation(bone, by * rotation(bone)); }
    /// Does nothing to a bone whose parent is scaled flat.
    void move(BoneIndex bone, const Vec3& by);

private:
    Mat4 parentMatrix(BoneIndex bone) const;
    void refreshFrom(BoneIndex bone);

    const Skeleton* m_skeleton;
    Pose m_pose;
    std::vector<Mat4> m_matrices;
};

} // namespace hitmark
