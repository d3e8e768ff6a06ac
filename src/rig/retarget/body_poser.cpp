#include "rig/retarget/body_poser.h"

#include "rig/ik/two_bone.h"

namespace hitmark {

namespace {

/// A knee that is nearly straight must bend far to change the leg's length a little, so the ankle may miss by a little.
Vec3 sparingKnee(const TwoBoneChain& leg, const Vec3& ankle) {
    const double mostBend = glm::radians(5.0);
    const double mostMiss = 0.02 * leg.length();
    const double wanted = glm::distance(ankle, leg.root());
    const double bend = std::acos(saturate(leg.span() / leg.length()));
    const double spared = std::clamp(wanted, leg.length() * std::cos(bend + mostBend),
                                     leg.length() * std::cos(std::max(bend - mostBend, 0.0)));
    return ankle + unitOr(ankle - leg.root(), Vec3(0)) * std::clamp(spared - wanted, -mostMiss, mostMiss);
}

} // namespace

BodyPoser::BodyPoser(const Skeleton& skeleton, const Anatomy& anatomy, const Soles& soles, const BoneMap& map)
    : m_skeleton(skeleton), m_anatomy(anatomy), m_body(anatomy.body), m_soles(soles), m_map(map),
      m_rest(skeleton, skeleton.restPose()) {
    for (BoneIndex bone = m_body.chest; bone != noBone && !skeleton.isBelow(m_body.sides[0].thigh, bone);
         bone = skeleton[bone].parent) {
        if (map[bone] != noBone && skeleton.isBelow(m_body.trunkTop(), bone)) {
            m_spine.insert(m_spine.begin(), bone);
        }
    }
    for (BoneIndex bone = skeleton.commonAncestor(m_body.sides[0].thigh, m_body.sides[1].thigh);
         skeleton.isBelow(bone, m_body.hips); bone = skeleton[bone].parent) {
        m_pelvis.push_back(bone);
    }
    findLooseParts();
    findTwistBones();

    // A rest pose spreads its fingers flat, which no living hand does for long.
    constexpr std::array relaxedDegrees{15.0, 25.0, 15.0};
    Posture relaxed = m_rest;
    for (std::size_t side = 0; side < 2; ++side) {
        const Body::Side& arm = m_body.sides[side];
        const bool isIdle = arm.hand != noBone && map[arm.hand] != noBone && arm.fingers[1][0] != noBone &&
                            map[arm.fingers[1][0]] == noBone;
        for (std::size_t finger = 1; isIdle && finger < arm.fingers.size(); ++finger) {
            const Quat palm = anatomy.frameOf(m_rest, arm.hand);
            double curl = 0;
            for (std::size_t joint = 0; joint < jointsInFinger && arm.fingers[finger][joint] != noBone; ++joint) {
                const BoneIndex bone = arm.fingers[finger][joint];
                curl += glm::radians(relaxedDegrees[joint] + 3.0 * static_cast<double>(finger - 1));
                const Quat frame = palm * glm::angleAxis(side == 0 ? -curl : curl, unitZ);
                relaxed.setRotation(bone, frame * glm::conjugate(anatomy.frames[bone]));
                m_curls.emplace_back(bone, relaxed.pose()[bone].rotation);
            }
        }
    }
}

void BodyPoser::findLooseParts() {
    const auto follow = [&](BoneIndex holder, std::initializer_list<BoneIndex> chain) {
        for (const BoneIndex bone : chain) {
            if (bone != noBone && !m_skeleton.isBelow(bone, holder)) {
                m_loose.push_back({bone, holder});
            }
            holder = bone == noBone ? holder : bone;
        }
    };
    follow(m_body.hips, {m_body.spine, m_body.chest, m_body.neck, m_body.head});
    for (const Body::Side& side : m_body.sides) {
        follow(m_body.hips, {side.thigh, side.shin, side.foot, side.toe});
        follow(m_body.chest != noBone ? m_body.chest : m_body.hips,
               {side.shoulder, side.upperArm, side.forearm, side.hand});
    }
}

void BodyPoser::findTwistBones() {
    for (std::size_t side = 0; side < 2 && m_body.hasArms(); ++side) {
        const Body::Side& arm = m_body.sides[side];
        const Vec3 forearm = lineBetween(m_rest, arm.forearm, arm.hand);
        for (BoneIndex bone = arm.forearm + 1; bone < m_skeleton.size() && m_map[arm.hand] != noBone; ++bone) {
            const Vec3 offset = lineBetween(m_rest, arm.forearm, bone);
            const double share = glm::dot(offset, forearm) / glm::dot(forearm, forearm);
            const bool isOnForearm =
                share > 0.1 && share < 0.98 && glm::distance(offset, forearm * share) < 0.03 * glm::length(forearm);
            if (isOnForearm && m_map[bone] == noBone && m_skeleton.isBelow(bone, arm.forearm) &&
                !m_skeleton.isBelow(bone, arm.hand)) {
                m_twists.push_back({bone, side, share});
            }
        }
    }
}

void BodyPoser::seatLooseParts(Posture& posture) const {
    for (const auto& [bone, holder] : m_loose) {
        const Quat turn = posture.rotation(holder) * glm::conjugate(m_rest.rotation(holder));
        posture.move(bone,
                     posture.position(holder) + turn * lineBetween(m_rest, holder, bone) - posture.position(bone));
        if (m_map[bone] == noBone) {
            posture.setRotation(bone, turn * m_rest.rotation(bone));
        }
    }
}

void BodyPoser::turnPelvis(const Quat& turn, BoneTurns& turns) const {
    for (const BoneIndex bone : m_pelvis) {
        Quat& whole = turns.try_emplace(bone, noRotation).first->second;
        whole = turn * whole;
    }
}

void BodyPoser::aimTrunk(const Posture& posture, const Vec3& direction, BoneTurns& turns) const {
    if (!m_skeleton.isBelow(m_body.trunkTop(), m_body.hips) || m_body.trunkTop() == m_body.hips) {
        return;
    }
    const Vec3 ray = unitOr(direction, unitY);
    const Vec3 trunk = m_body.trunk(posture);
    Quat turn = rotationBetween(trunk, ray);
    // Where the spine starts high, or there is none, the bone of the hips is most of the trunk.
    if (m_spine.empty() || glm::length(lineBetween(m_rest, m_spine.front(), m_body.trunkTop())) <
                               0.55 * glm::length(m_body.trunk(m_rest))) {
        turnPelvis(turn, turns);
    } else {
        // The top of the trunk swings about the spine's base until it is on the ray from the hips.
        const Vec3 base = posture.position(m_spine.front()) - m_body.center(posture);
        const Vec3 arm = trunk - base;
        const Vec3 aside = across(base, ray);
        turn =
            rotationBetween(arm, ray * std::sqrt(std::max(glm::dot(arm, arm) - glm::dot(aside, aside), 0.0)) - aside);
    }
    for (const BoneIndex bone : m_spine) {
        turns[bone] = turn;
    }
}

void BodyPoser::place(Posture& posture, const Vec3& center) const {
    seatLooseParts(posture);
    posture.move(m_body.hips, center - m_body.center(posture));
    seatLooseParts(posture);
}

void BodyPoser::solveLeg(Posture& posture, const Body::Side& leg, const Vec3& ankle) const {
    const TwoBoneChain chain(posture.position(leg.thigh), posture.position(leg.shin), posture.position(leg.foot),
                             m_anatomy.frameOf(posture, leg.thigh) * unitZ);
    const Vec3 goal = sparingKnee(chain, ankle);
    const TwoBoneChain::Correction correction = chain.solve(goal, chain.poleToward(goal));
    const Quat shin = correction.lower * posture.rotation(leg.shin);
    const Quat foot = posture.rotation(leg.foot);
    posture.turn(leg.thigh, correction.upper);
    posture.setRotation(leg.shin, shin);
    posture.setRotation(leg.foot, foot);
}

void BodyPoser::liftToes(Posture& posture, std::size_t side, const Vec3& up, double floor) const {
    const BoneIndex toe = m_body.sides[side].toe;
    if (const std::optional<Vec3>& tip = m_soles[side].tip) {
        const Vec3 reach = m_anatomy.frameOf(posture, toe) * *tip;
        const double length = glm::length(reach);
        const double deepest = floor - glm::dot(posture.position(toe), up);
        if (glm::dot(reach, up) < deepest && deepest < 0) {
            const Vec3 ahead = unitOr(across(reach, up), Vec3(0)) * std::sqrt(length * length - deepest * deepest);
            posture.turn(toe, rotationBetween(reach, ahead + up * deepest));
        }
    }
}

void BodyPoser::plantFeet(Posture& posture, const FootCorrections& corrections, const Vec3& up, double floor) const {
    const auto isDriven = [&](const Body::Side& leg) {
        return m_map[leg.thigh] != noBone && m_map[leg.shin] != noBone;
    };
    // The hips go half way with each foot, and give way where a leg would be too short for its planted foot.
    const Vec3 sway = across(corrections.shifts[0] + corrections.shifts[1], up) / 2.0;
    std::array<Vec3, 2> ankles{};
    double drop = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const Body::Side& leg = m_body.sides[side];
        ankles[side] = posture.position(leg.foot) + up * corrections.lift + corrections.shifts[side];
        const Vec3 toAnkle = lineBetween(posture, leg.thigh, leg.foot) + corrections.shifts[side] - sway;
        const double reach = glm::length(lineBetween(posture, leg.thigh, leg.shin)) +
                             glm::length(lineBetween(posture, leg.shin, leg.foot));
        const double depth = -glm::dot(toAnkle, up);
        const double shortfall = glm::length(toAnkle) - reach;
        if (isDriven(leg) && shortfall > 0 && depth > 0) {
            drop = std::max(drop, corrections.support[side] * shortfall * std::min(reach / depth, 2 * depth / reach));
        }
    }
    place(posture, m_body.center(posture) + sway + up * (corrections.lift - drop));
    for (std::size_t side = 0; side < 2; ++side) {
        if (isDriven(m_body.sides[side])) {
            solveLeg(posture, m_body.sides[side], ankles[side]);
        }
    }
    seatLooseParts(posture);
    liftToes(posture, 0, up, floor);
    liftToes(posture, 1, up, floor);
}

void BodyPoser::finishHands(Posture& posture) const {
    for (const auto& [bone, side, share] : m_twists) {
        const Body::Side& arm = m_body.sides[side];
        const Quat forearm = m_anatomy.frameOf(posture, arm.forearm);
        const auto twistIn = [&](const Posture& each) {
            const Quat wrist = glm::conjugate(m_anatomy.frameOf(each, arm.forearm)) * m_anatomy.frameOf(each, arm.hand);
            return 2 * std::atan2(wrist.y, wrist.w);
        };
        const Quat hand = posture.rotation(arm.hand);
        const Quat twist = glm::angleAxis(share * wrapAngle(twistIn(posture) - twistIn(m_rest)), unitY);
        posture.setRotation(bone, forearm * twist * glm::conjugate(m_anatomy.frames[bone]));
        posture.setRotation(arm.hand, hand);
    }
    if (!m_curls.empty()) {
        Pose pose = posture.releasePose();
        for (const auto& [bone, rotation] : m_curls) {
            pose[bone].rotation = rotation;
        }
        posture.repose(m_skeleton, std::move(pose));
    }
}

} // namespace hitmark
