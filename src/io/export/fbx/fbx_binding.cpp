#include "io/export/fbx/fbx_binding.h"

#include "io/export/fbx/fbx_document.h"

namespace hitmark {

namespace {

/// Negative for a mirror.
Vec3 boundScaleOf(const Mat3& axes, bool hasChildren) {
    const double volume = glm::determinant(axes);
    return hasChildren ? Vec3(std::cbrt(volume))
                       : Vec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])) * glm::sign(volume);
}

bool keepsLengths(const Mat3& axes) {
    const Mat3 error = glm::transpose(axes) * axes - Mat3(1);
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 2e-3;
}

/// Blender joins a bone to its parent if it is bound on that one's Y axis, and then ignores its translation.
/// So one that slides is bound to the side, by a hundred-thousandth of its distance from the origin.
void keepFromBeingJoined(Mat4& bind, const Mat4& parent, const BakedChannel& translation, double parentScale) {
    const Vec3 local = transformPoint(glm::inverse(parent), positionOf(bind));
    const std::vector<float>& keys = translation.values();
    const Vec3 first = Vec3(keys[0], keys[1], keys[2]) * parentScale * fbxUnitsInMetre;
    const double aside = 1e-5 * std::max(glm::length(positionOf(bind)), 10.0);
    const bool slides = translation.size() > 1 || glm::distance(first, local) > 3 * aside;
    if (slides && std::hypot(local.x, local.z) < aside / 2) {
        bind[3] += parent[0] * aside;
    }
}

} // namespace

FbxBinding FbxBinding::of(const BakedActor& actor) {
    const Skeleton& skeleton = actor.performer.skeleton();
    std::vector<bool> hasChildren(skeleton.size());
    for (const Bone& bone : skeleton.bones) {
        if (bone.parent != noBone) {
            hasChildren[bone.parent] = true;
        }
    }
    FbxBinding binding;
    for (BoneIndex i = 0; i < skeleton.size(); ++i) {
        const Bone& bone = skeleton[i];
        const bool isFlat = !std::isnormal(glm::determinant(bone.inverseBind));
        Mat4 bind = isFlat ? Mat4(1) : glm::inverse(bone.inverseBind);
        Vec3 scale = boundScaleOf(Mat3(bind), hasChildren[i]);
        // Rounding in a file's matrices is not worth a scale on every bone.
        if (glm::distance(scale, Vec3(1)) < 1e-5) {
            scale = Vec3(1);
        }
        bind =
            Mat4(bind[0] / scale.x, bind[1] / scale.y, bind[2] / scale.z, Vec4(positionOf(bind) * fbxUnitsInMetre, 1));
        binding.hasUnevenScale = binding.hasUnevenScale || !keepsLengths(Mat3(bind));
        const bool isRoot = bone.parent == noBone;
        keepFromBeingJoined(bind, isRoot ? Mat4(1) : binding.matrices[bone.parent], actor.nodes[i + 1].translation,
                            isRoot ? 1 : binding.scales[bone.parent].x);
        binding.scales.push_back(scale);
        binding.matrices.push_back(bind);
    }
    return binding;
}

} // namespace hitmark
