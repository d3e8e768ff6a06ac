#include "rig/body/mirror.h"

namespace hitmark {

namespace {

const Vec3 flip(-1, 1, 1);

/// By its part in the body, or else by where it is among the children of its parent's opposite.
std::vector<BoneIndex> oppositesOf(const Skeleton& skeleton) {
    std::vector<BoneIndex> opposites(skeleton.size(), noBone);
    for (const auto& [part, bone] : skeleton.bodyParts) {
        if (part.ends_with("_l") || part.ends_with("_r")) {
            opposites[bone] = skeleton.part(part.substr(0, part.size() - 1) + (part.back() == 'l' ? 'r' : 'l'));
        }
    }
    const Posture rest(skeleton, skeleton.restPose());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        if (opposites[bone] != noBone) {
            continue;
        }
        const auto miss = [&](BoneIndex other) {
            return glm::distance(rest.position(other), rest.position(bone) * flip) +
                   glm::distance(rest.tip(other), rest.tip(bone) * flip);
        };
        opposites[bone] = bone;
        for (const BoneIndex other :
             parent == noBone ? std::vector<BoneIndex>() : skeleton.children(opposites[parent])) {
            opposites[bone] = miss(other) < 0.5 * miss(opposites[bone]) ? other : opposites[bone];
        }
    }
    return opposites;
}

} // namespace

Pose mirrored(const Pose& pose, const Posture& neutral) {
    const Skeleton& skeleton = neutral.skeleton();
    const std::vector<BoneIndex> opposites = oppositesOf(skeleton);
    const auto parentAxes = [&](BoneIndex bone) {
        return skeleton[bone].parent == noBone ? Mat3(1) : Mat3(neutral.matrices()[skeleton[bone].parent]);
    };
    Pose result = neutral.pose();
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex other = opposites[bone];
        const Transform& plain = neutral.pose()[other];
        // The other's own turn, in the model's axes.
        const Quat turn = neutral.rotation(other) * glm::conjugate(plain.rotation) * pose[other].rotation *
                          glm::conjugate(neutral.rotation(other));
        result[bone].rotation *=
            glm::conjugate(neutral.rotation(bone)) * Quat(turn.w, turn.x, -turn.y, -turn.z) * neutral.rotation(bone);
        if (pose[other].position != plain.position && glm::determinant(parentAxes(bone)) != 0) {
            result[bone].position +=
                glm::inverse(parentAxes(bone)) * (flip * (parentAxes(other) * (pose[other].position - plain.position)));
        }
    }
    return result;
}

} // namespace hitmark
