#include "io/export/rigid_motion.h"

#include <fmt/format.h>

namespace hitmark {

RigidMotion bakeRigidMotion(Take& take, const Performer& performer) {
    RigidMotion motion;
    const Skeleton& skeleton = performer.skeleton();
    const ActorFrame first = take.performanceAt(0).frameOf(performer);
    bool scales = false;
    bool morphs = false;
    for (std::size_t key = 0; key < take.keys; ++key) {
        take.report(key);
        const ActorFrame frame = take.performanceAt(key).frameOf(performer);
        std::vector<Transform>& placed = motion.emplace_back(1, Transform{frame.world.position, frame.world.rotation});
        scales = scales || glm::distance(frame.world.scale, first.world.scale) > 1e-6;
        morphs = morphs || frame.morphWeights != first.morphWeights;
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            placed.push_back({frame.bonePosition(bone), frame.boneRotation(bone)});
            scales = scales || glm::distance(frame.posture.pose()[bone].scale, skeleton[bone].rest.scale) > 1e-4;
        }
    }
    if (scales || morphs) {
        take.notes.push_back(fmt::format("this format has no keys for {}, so '{}' keeps that of its first frame",
                                         scales ? "scale" : "shape", performer.id));
    }
    return motion;
}

} // namespace hitmark
