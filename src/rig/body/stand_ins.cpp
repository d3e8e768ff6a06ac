#include "rig/body/stand_ins.h"

#include "rig/body/body.h"

#include <span>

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

/// Adds a bone below `parent` that rests where `loose` does.
StandIn addStandIn(Skeleton& skeleton, BoneIndex loose, BoneIndex parent, const std::string& suffix) {
    const BoneIndex bone = skeleton.add({skeleton[loose].name + suffix, parent, {}, skeleton[loose].inverseBind});
    Pose rest = skeleton.restPose();
    putOn(skeleton, rest, bone, loose);
    skeleton.bones[bone].rest = rest[bone];
    return {bone, loose};
}

void keyOnLooseBones(Animation& animation, const Skeleton& skeleton, std::span<const StandIn> standIns) {
    if (standIns.empty()) {
        return;
    }
    std::vector<BoneTrack> tracks(standIns.size());
    for (const double time : animation.sampleTimes()) {
        Pose pose = animation.poseAt(skeleton, time);
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            const auto [bone, loose] = standIns[i];
            putOn(skeleton, pose, bone, loose);
            tracks[i].bone = bone;
            tracks[i].position.add(time, pose[bone].position);
            tracks[i].rotation.add(time, pose[bone].rotation);
        }
    }
    std::ranges::move(tracks, std::back_inserter(animation.tracks));
}

/// Whether some triangle is stretched between the root and the body, as no pedestal's is.
bool hasFleshOn(const Mesh& mesh, BoneIndex root) {
    const auto isOnRoot = [&](std::uint32_t index) {
        const Influences& skin = mesh.vertices[index].skin;
        return !skin.empty() && skin.bones[0] == root;
    };
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        if (std::ranges::count_if(std::span(mesh.indices).subspan(i, 3), isOnRoot) % 3 != 0) {
            return true;
        }
    }
    return false;
}

} // namespace

void hangFleshFromHips(Model& model) {
    Skeleton& skeleton = model.skeleton;
    const BoneIndex hips = skeleton.hub();
    const BoneIndex root = hips == noBone ? noBone : skeleton[hips].parent;
    std::vector<StandIn> added;
    for (Mesh& mesh : model.meshes) {
        if (root == noBone || skeleton.size() >= maxBones || !hasFleshOn(mesh, root)) {
            continue;
        }
        if (added.empty()) {
            added.push_back(addStandIn(skeleton, root, hips, "_flesh"));
        }
        for (Vertex& vertex : mesh.vertices) {
            std::ranges::replace(vertex.skin.bones, root, static_cast<std::uint16_t>(added.front().bone));
        }
    }
    for (Animation& animation : model.animations) {
        keyOnLooseBones(animation, skeleton, added);
    }
}

void addStandIns(Model& model) {
    Skeleton& skeleton = model.skeleton;
    for (const Body::Side& side : Body(skeleton.bodyParts).sides) {
        if (skeleton.isBelow(side.foot, side.shin) || skeleton.size() + 2 > maxBones) {
            continue;
        }
        BoneIndex parent = side.shin;
        for (const BoneIndex loose : {side.foot, side.toe}) {
            if (loose != noBone) {
                parent = skeleton.standIns.emplace_back(addStandIn(skeleton, loose, parent, "_standin")).bone;
            }
        }
    }
    for (Animation& animation : model.animations) {
        keyStandIns(animation, skeleton);
    }
}

void keyStandIns(Animation& animation, const Skeleton& skeleton) {
    keyOnLooseBones(animation, skeleton, skeleton.standIns);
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
