#include "rig/retarget/pose_transfer.h"

#include <array>

namespace hitmark {

namespace {

/// The 24 rotations that take axes to axes.
std::vector<Quat> quarterTurns() {
    std::vector<Quat> turns;
    const std::array axes{unitY, unitZ, unitX, -unitY, -unitZ, -unitX};
    for (const Vec3& up : axes) {
        for (const Vec3& forward : axes) {
            if (glm::dot(up, forward) == 0) {
                turns.push_back(facing(forward, up));
            }
        }
    }
    return turns;
}

/// The change of axes and of unit that lays one rest pose best on the other.
Transform fitRestPoses(const Posture& source, const Posture& target, const BoneMap& map, bool sharesAxes) {
    std::vector<std::pair<Vec3, Vec3>> segments;
    double sourceSize = 0;
    double targetSize = 0;
    for (BoneIndex bone = 0; bone < map.size(); ++bone) {
        const BoneIndex parent = target.skeleton()[bone].parent;
        if (map[bone] != noBone && parent != noBone && map[parent] != noBone) {
            const auto& [from, to] = segments.emplace_back(source.position(map[bone]) - source.position(map[parent]),
                                                           target.position(bone) - target.position(parent));
            sourceSize += glm::length(from);
            targetSize += glm::length(to);
        }
    }
    const auto root =
        static_cast<BoneIndex>(std::ranges::find_if(map, [](BoneIndex bone) { return bone != noBone; }) - map.begin());
    const auto fitOf = [&](const Quat& turn) {
        double fit = 0;
        for (const auto& [from, to] : segments) {
            fit += glm::dot(turn * from, unitOr(to, Vec3(0))) / std::max(sourceSize, 1e-12);
        }
        // A straight chain fits as well whichever way it is rolled.
        const double roll = sharesAxes ? angleBetween(turn * source.rotation(map[root]), target.rotation(root)) : 0;
        return fit - 0.02 * roll - 0.005 * angleBetween(turn, noRotation);
    };
    const double scale = sourceSize > 1e-12 && targetSize > 1e-12 ? targetSize / sourceSize : 1;
    return {Vec3(0), std::ranges::max(quarterTurns(), {}, fitOf), Vec3(scale)};
}

} // namespace

Posture PoseTransfer::apply(const Posture& source, const Transform& placement, const BoneTurns& turns) const {
    const Skeleton& from = source.skeleton();
    Pose pose = m_target.restPose();
    std::vector<Mat4> matrices(pose.size());
    for (BoneIndex bone = 0; bone < pose.size(); ++bone) {
        const BoneIndex above = m_target[bone].parent;
        const Mat4 parent = above == noBone ? Mat4(1) : matrices[above];
        const BoneLink& link = m_links[bone];
        Transform& local = pose[bone];
        if (const double volume = link.source == noBone ? 0 : glm::determinant(Mat3(parent)); volume != 0) {
            const Transform& played = source.pose()[link.source];
            const Transform& rest = from[link.source].rest;
            Quat wanted = placement.rotation * source.rotation(link.source) * link.offset;
            wanted = turns.contains(bone) ? turns.at(bone) * wanted : wanted;
            const Quat axes = rotationOf(parent);
            Quat change = glm::conjugate(axes) * wanted * glm::conjugate(rotationOf(parent * local.matrix())) * axes;
            // `rotationOf` takes a mirror to be in X.
            change = volume < 0 ? Quat(change.w, change.x, -change.y, -change.z) : change;
            local.rotation = glm::normalize(change * local.rotation);

            if (link.position == BoneLink::Position::Absolute) {
                Vec3 place = placement.apply(source.position(link.source));
                if (above != noBone && m_links[above].source != noBone) {
                    place += positionOf(parent) - placement.apply(source.position(m_links[above].source));
                }
                local.position = transformPoint(glm::inverse(parent), place);
            } else if (link.position == BoneLink::Position::Moved && played.position != rest.position) {
                const BoneIndex holder = from[link.source].parent;
                const Vec3 moved =
                    (holder == noBone ? Mat3(1) : Mat3(source.matrices()[holder])) * (played.position - rest.position);
                local.position += glm::inverse(Mat3(parent)) * (placement.rotation * (placement.scale * moved));
            }
            if (link.takesScale && played.scale != rest.scale) {
                const bool isFlat = rest.scale.x * rest.scale.y * rest.scale.z == 0;
                local.scale = isFlat ? played.scale : local.scale * played.scale / rest.scale;
            }
        }
        matrices[bone] = parent * local.matrix();
    }
    return {m_target, std::move(pose)};
}

std::pair<std::vector<BoneLink>, Transform> linkByRestPoses(const Skeleton& source, const Skeleton& target,
                                                            const BoneMap& map) {
    const Posture from(source, source.restPose());
    const Posture to(target, target.restPose());
    const BoneMap namesakes = mapNamesakes(source, target);
    const bool sharesAxes = kinshipOf(source, target) != Kinship::None;
    const Transform placement = fitRestPoses(from, to, map, sharesAxes);
    std::vector<BoneLink> links(map.size());
    for (BoneIndex bone = 0; bone < map.size(); ++bone) {
        if (map[bone] == noBone) {
            continue;
        }
        const bool isTwin = sharesAxes && map[bone] == namesakes[bone];
        const Quat offset = glm::conjugate(placement.rotation * from.rotation(map[bone])) * to.rotation(bone);
        // The root of a capture has no offset of its own: its keys say where it is.
        const bool isFreeRoot = source[map[bone]].parent == noBone && source[map[bone]].rest.position == Vec3(0) &&
                                target[bone].parent == noBone;
        links[bone] = {map[bone], isTwin ? noRotation : offset,
                       isFreeRoot ? BoneLink::Position::Absolute : BoneLink::Position::Moved, isTwin};
    }
    return {std::move(links), placement};
}

} // namespace hitmark
