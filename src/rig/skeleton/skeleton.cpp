#include "rig/skeleton/skeleton.h"

#include "base/contract.h"
#include "base/result.h"
#include "rig/skeleton/pose_kernels.h"

#include <fmt/format.h>

#include <array>

namespace hitmark {

BoneIndex Skeleton::add(Bone bone) {
    HITMARK_ASSERT(bone.parent == noBone || bone.parent < size());
    if (bones.size() == maxBones) {
        throw FileError(fmt::format("the model has more than {} bones", maxBones));
    }
    const std::string wanted = bone.name.empty() ? "bone" : bone.name;
    bone.name = wanted;
    for (int number = 2; find(bone.name) != noBone; ++number) {
        bone.name = fmt::format("{}_{}", wanted, number);
    }
    bones.push_back(std::move(bone));
    return bones.size() - 1;
}

void Skeleton::bindAtRest() {
    Pose pose = restPose();
    for (Transform& local : pose) {
        local.scale = glm::mix(local.scale, Vec3(1), glm::lessThan(glm::abs(local.scale), Vec3(1e-9)));
    }
    const std::vector<Mat4> matrices = modelMatrices(pose);
    for (BoneIndex i = 0; i < size(); ++i) {
        bones[i].inverseBind = glm::inverse(matrices[i]);
    }
}

BoneIndex Skeleton::find(std::string_view name) const {
    const auto found = std::ranges::find(bones, name, &Bone::name);
    return found == bones.end() ? noBone : static_cast<BoneIndex>(found - bones.begin());
}

BoneIndex Skeleton::part(std::string_view bodyPart) const {
    const auto found = bodyParts.find(bodyPart);
    return found == bodyParts.end() ? noBone : found->second;
}

std::vector<std::string> Skeleton::names() const {
    std::vector<std::string> all(size());
    std::ranges::transform(bones, all.begin(), &Bone::name);
    return all;
}

std::vector<BoneIndex> Skeleton::children(BoneIndex bone) const {
    std::vector<BoneIndex> found;
    for (BoneIndex i = 0; i < size(); ++i) {
        if (bones[i].parent == bone) {
            found.push_back(i);
        }
    }
    return found;
}

bool Skeleton::isBelow(BoneIndex bone, BoneIndex ancestor) const {
    while (bone != noBone && bone != ancestor) {
        bone = bones[bone].parent;
    }
    return bone != noBone;
}

BoneIndex Skeleton::commonAncestor(BoneIndex a, BoneIndex b) const {
    while (a != b && a != noBone && b != noBone) {
        BoneIndex& later = a > b ? a : b;
        later = bones[later].parent;
    }
    return a == b ? a : noBone;
}

BoneIndex Skeleton::hub() const {
    if (bones.empty()) {
        return noBone;
    }
    if (isHumanoid) {
        return part("hips");
    }
    // How many bones each one carries, itself included.
    std::vector<std::size_t> carried(size(), 1);
    for (BoneIndex i = size(); i-- > 0;) {
        if (bones[i].parent != noBone) {
            carried[bones[i].parent] += carried[i];
        }
    }
    const auto largest = [&](const std::vector<BoneIndex>& candidates) {
        return *std::ranges::max_element(candidates, {}, [&](BoneIndex i) { return carried[i]; });
    };
    const BoneIndex root = largest(children(noBone));
    for (BoneIndex bone = root; bone != noBone;) {
        const std::vector<BoneIndex> below = children(bone);
        // Lone bones beside the body are helpers or props, not limbs.
        if (std::ranges::count_if(below, [&](BoneIndex i) { return carried[i] >= 3; }) > 1) {
            return bone;
        }
        bone = below.empty() ? noBone : largest(below);
    }
    return root;
}

Vec3 Skeleton::tipOf(BoneIndex bone) const {
    HITMARK_ASSERT(bone < size());
    if (bones[bone].tip) {
        return *bones[bone].tip;
    }
    if (const auto child = std::ranges::find(bones, bone, &Bone::parent); child != bones.end()) {
        return child->rest.position;
    }
    const Transform& rest = bones[bone].rest;
    return rest.unapply(2.0 * rest.position);
}

Pose Skeleton::restPose() const {
    Pose pose(size());
    std::ranges::transform(bones, pose.begin(), &Bone::rest);
    return pose;
}

std::vector<Mat4> Skeleton::modelMatrices(const Pose& pose) const {
    std::vector<Mat4> matrices;
    modelMatrices(pose, matrices);
    return matrices;
}

void Skeleton::modelMatrices(const Pose& pose, std::vector<Mat4>& matrices) const {
    HITMARK_ASSERT(pose.size() >= size());
    matrices.resize(size());
    composeMatrices(bones, pose.data(), matrices.data());
}

void blendPoses(Pose& pose, const Pose& toward, double weight) {
    HITMARK_ASSERT(toward.size() >= pose.size());
    if (weight >= 1) {
        std::copy_n(toward.begin(), pose.size(), pose.begin());
    } else if (weight > 0) {
        blendTransforms(pose.data(), toward.data(), weight, pose);
    }
}

Posture::Posture() {
    static const Skeleton none;
    m_skeleton = &none;
}

void Posture::setRotation(BoneIndex bone, const Quat& rotation) {
    HITMARK_ASSERT(bone < m_pose.size());
    m_pose[bone].rotation = glm::normalize(glm::conjugate(rotationOf(parentMatrix(bone))) * rotation);
    refreshFrom(bone);
}

void Posture::move(BoneIndex bone, const Vec3& by) {
    HITMARK_ASSERT(bone < m_pose.size());
    const Mat3 axes(parentMatrix(bone));
    if (glm::determinant(axes) != 0) {
        m_pose[bone].position += glm::inverse(axes) * by;
        refreshFrom(bone);
    }
}

Mat4 Posture::parentMatrix(BoneIndex bone) const {
    const BoneIndex parent = skeleton()[bone].parent;
    return parent == noBone ? Mat4(1) : m_matrices[parent];
}

void Posture::refreshFrom(BoneIndex bone) {
    const std::span<const Bone> bones = skeleton().bones;
    // Only those from `bone` on are ever set or read.
    std::array<bool, maxBones> isCarried;
    isCarried[bone] = true;
    BoneIndex firstOfRun = bone;
    for (BoneIndex i = bone + 1; i <= bones.size(); ++i) {
        const BoneIndex parent = i < bones.size() ? bones[i].parent : noBone;
        const bool carried = parent != noBone && parent >= bone && isCarried[parent];
        if (carried && !isCarried[i - 1]) {
            firstOfRun = i;
        } else if (!carried && isCarried[i - 1]) {
            composeMatrices(bones.first(i), m_pose.data(), m_matrices.data(), firstOfRun);
        }
        if (i < bones.size()) {
            isCarried[i] = carried;
        }
    }
}

} // namespace hitmark
