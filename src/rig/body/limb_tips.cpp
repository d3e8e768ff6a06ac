#include "rig/body/limb_tips.h"

#include "rig/body/body.h"

namespace hitmark {

namespace {

/// For each bone, the vertices that it moves most, at rest.
std::vector<std::vector<Vec3>> fleshByBone(const Model& model, const Posture& rest) {
    std::vector<std::vector<Vec3>> flesh(model.skeleton.size());
    const std::vector<Vec3> posed = model.posedVertices(rest.matrices());
    auto position = posed.begin();
    for (const Mesh& mesh : model.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            if (!vertex.skin.empty()) {
                flesh[vertex.skin.bones[0]].push_back(*position);
            }
            ++position;
        }
    }
    return flesh;
}

/// From `joint` through the middle of the flesh, stopping short by about a hand or a foot.
Vec3 tipOfFlesh(const Vec3& joint, const std::vector<Vec3>& flesh) {
    Bounds bounds;
    for (const Vec3& point : flesh) {
        bounds.add(point);
    }
    const Vec3 along = unitOr(bounds.center() - joint, Vec3(0));
    double length = 0;
    for (const Vec3& point : flesh) {
        length = std::max(length, glm::dot(point - joint, along));
    }
    return joint + along * (0.8 * length);
}

/// Below each bone that has flesh, and no children.
void addAllTips(Model& model) {
    const Skeleton original = model.skeleton;
    const Posture rest(original, original.restPose());
    std::vector<std::vector<Vec3>> flesh = fleshByBone(model, rest);
    for (const Bone& bone : original.bones) {
        if (bone.parent != noBone) {
            flesh[bone.parent].clear();
        }
    }
    for (BoneIndex bone = 0; bone < original.size() && model.skeleton.size() < maxBones; ++bone) {
        if (!flesh[bone].empty() && glm::determinant(rest.matrices()[bone]) != 0) {
            const Transform local{
                transformPoint(glm::inverse(rest.matrices()[bone]), tipOfFlesh(rest.position(bone), flesh[bone]))};
            model.skeleton.add(
                {original[bone].name + "_tip", bone, local, glm::inverse(local.matrix()) * original[bone].inverseBind});
        }
    }
}

} // namespace

std::optional<FourLimbs> findFourLimbsAddingTips(Model& model) {
    std::vector<Bone>& bones = model.skeleton.bones;
    const std::size_t ownCount = bones.size();
    if (hasFlesh(model)) {
        addAllTips(model);
    }
    std::optional<FourLimbs> limbs = findFourLimbs(RigSurvey(model));
    const std::vector<Bone> withTips = bones;
    bones.resize(ownCount);
    for (std::size_t side = 0; limbs && side < 2; ++side) {
        for (BoneIndex* end : {&limbs->arms[side].back(), &limbs->legs[side].back()}) {
            *end = *end < ownCount ? *end : model.skeleton.add(withTips[*end]);
        }
    }
    return limbs;
}

} // namespace hitmark
