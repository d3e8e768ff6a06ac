#include "rig/ik/pose_handles.h"

#include "rig/body/body.h"
#include "rig/body/stand_ins.h"

namespace hitmark {

PoseHandles::PoseHandles(const Skeleton& skeleton) : m_isHumanoid(skeleton.isHumanoid) {
    m_bones.fill(noBone);
    const Body body(skeleton.bodyParts);
    if (!body.hasLegs()) {
        return;
    }
    const Posture rest(skeleton, skeleton.restPose());
    const auto add = [&](std::size_t handle, BoneIndex upper, BoneIndex middle, BoneIndex end, const Vec3& pole) {
        if (skeleton.isBelow(standInFor(skeleton, end), middle) && skeleton.isBelow(middle, upper)) {
            m_bones[handle] = end;
            m_limbs[handle] = Limb::make(rest, upper, middle, standInFor(skeleton, end), pole);
        }
    };
    m_bones[0] = body.hips;
    for (std::size_t i = 0; i < body.sides.size(); ++i) {
        const Body::Side& side = body.sides[i];
        add(1 + i, side.thigh, side.shin, side.foot, unitZ);
        if (side.hasArm()) {
            add(3 + i, side.upperArm, side.forearm, side.hand, -unitZ);
        }
    }
}

std::optional<std::size_t> PoseHandles::handleOf(BoneIndex bone) const {
    const auto* const found = std::ranges::find(m_bones, bone);
    return bone == noBone || found == m_bones.end() ? std::nullopt : std::optional(found - m_bones.begin());
}

void PoseHandles::plant(Posture& posture, std::size_t handle, const Vec3& place, const Quat& rotation) const {
    const Limb& limb = m_limbs[handle];
    limb.solve(posture, place, limb.poleToward(posture, place));
    posture.setRotation(limb.end, rotation);
}

void PoseHandles::move(Posture& posture, const Offsets& offsets) const {
    if (m_bones[0] == noBone || m_bones[1] == noBone) {
        return;
    }
    const Posture before = posture;
    // The hips go no lower than to sit on the floor.
    const double room = std::max(0.0, before.position(m_bones[0]).y - 0.14 * m_limbs[1].length(before));
    posture.move(m_bones[0], {offsets[0].x, std::max(offsets[0].y, -room), offsets[0].z});
    for (std::size_t handle = 1; handle < parts.size(); ++handle) {
        const Limb& limb = m_limbs[handle];
        if (m_bones[handle] != noBone && stands(handle)) {
            plant(posture, handle, before.position(limb.end) + offsets[handle], before.rotation(limb.end));
        } else if (m_bones[handle] != noBone && offsets[handle] != Vec3(0)) {
            const Vec3 place = posture.position(limb.end) + offsets[handle];
            // An elbow comes out from the ribs as the hand leaves its place.
            const Vec3 outward =
                unitOr(posture.position(limb.upper) - posture.position(posture.skeleton()[limb.upper].parent), Vec3(0));
            const double way = saturate(2 * glm::length(offsets[handle]) / limb.length(posture));
            limb.solve(posture, place, unitOr(limb.poleToward(posture, place), -unitZ) + outward * (0.6 * way));
        }
    }
    followStandIns(posture);
}

void PoseHandles::stepBetween(Posture& blended, const Posture& from, const Posture& to, double share) const {
    for (std::size_t handle = 1; handle <= 2; ++handle) {
        if (const BoneIndex foot = m_limbs[handle].end; m_bones[handle] != noBone) {
            const double stride = glm::length(horizontal(to.position(foot) - from.position(foot)));
            plant(blended, handle,
                  glm::mix(from.position(foot), to.position(foot), share) +
                      unitY * (0.6 * stride * share * (1 - share)),
                  slerp(from.rotation(foot), to.rotation(foot), share));
        }
    }
    followStandIns(blended);
}

} // namespace hitmark
