#include "rig/body/stand_ins.h"

#include "rig/body/body.h"

namespace hitmark {

namespace {

Mat4 matrixIn(const Skeleton& skeleton, const Pose& pose, BoneIndex bone) {
    Mat4 matrix(1);
    for (; bone != noBone; bone = skeleton[bone].parent) {
        matrix = pose[bone].matrix() * matrix;
    }
    return matrix;
}

/// Gives `follower` the place of `leader`, unless a bone above it is scaled flat.
void putOn(const Skeleton& skeleton, Pose& pose, BoneIndex follower, BoneIndex leader) {
    if (const Mat4 parent = matrixIn(skeleton, pose, skeleton[follower].parent); glm::determinant(parent) != 0) {
        pose[follower] = decompose(glm::inverse(parent) * matrixIn(skeleton, pose, leader));
    }
}

} // namespace

void addStandIns(Model& model) {
    Skeleton& skeleton = model.skeleton;
    for (const Body::Side& side : Body(skeleton.bodyParts).sides) {
        if (skeleton.isBelow(side.foot, side.shin) || skeleton.size() + 2 > maxBones) {
            continue;
        }
        BoneIndex parent = side.shin;
        for (const BoneIndex loose : {side.foot, side.toe}) {
            if (loose != noBone) {
                parent = skeleton.add({skeleton[loose].name + "_standin", parent, {}, skeleton[loose].inverseBind});
                skeleton.standIns.push_back({parent, loose});
                Pose rest = skeleton.restPose();
                putOn(skeleton, rest, parent, loose);
                skeleton.bones[parent].rest = rest[parent];
            }
        }
    }
    for (Animation& animation : model.animations) {
        keyStandIns(animation, skeleton);
    }
}

void keyStandIns(Animation& animation, const Skeleton& skeleton) {
    if (skeleton.standIns.empty()) {
        return;
    }
    std::vector<BoneTrack> tracks(skeleton.standIns.size());
    for (const double time : animation.sampleTimes()) {
        Pose pose = animation.poseAt(skeleton, time);
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            const auto [bone, loose] = skeleton.standIns[i];
            putOn(skeleton, pose, bone, loose);
            tracks[i].bone = bone;
            tracks[i].position.add(time, pose[bone].position);
            tracks[i].rotation.add(time, pose[bone].rotation);
        }
    }
    std::ranges::move(tracks, std::back_inserter(animation.tracks));
}

void followStandIns(const Skeleton& skeleton, Pose& pose) {
    for (const auto& [bone, loose] : skeleton.standIns) {
        putOn(skeleton, pose, loose, bone);
    }
}

void followStandIns(Posture& posture) {
    if (const Skeleton& skeleton = posture.skeleton(); !skeleton.standIns.empty()) {
        Pose pose = posture.releasePose();
        followStandIns(skeleton, pose);
        posture.repose(skeleton, std::move(pose));
    }
}

BoneIndex standInFor(const Skeleton& skeleton, BoneIndex bone) {
    const auto found = std::ranges::find(skeleton.standIns, bone, &StandIn::loose);
    return found == skeleton.standIns.end() ? bone : found->bone;
}

} // namespace hitmark
