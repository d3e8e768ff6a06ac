// Stages `strike`.

#include "stage/features/action/strike.h"

#include "stage/compiler/figure.h"
#include "stage/features/action/meeting.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

using StrikingLimb = Blow::Limb;

/// From the wrist or the ankle, in its anatomical frame.
Vec3 strikingOffsetOf(const ActingRig& rig, StrikingLimb limb, std::size_t side) {
    if (limb == StrikingLimb::Foot) {
        return glm::mix(rig.soles[side].heel, rig.soles[side].ball, 0.7);
    }
    const double towardPalm = -signOfSide(side) * rig.palmDepth;
    return limb == StrikingLimb::Fist ? Vec3(towardPalm, -rig.fistLength, 0)
                                      : Vec3(towardPalm, -0.55 * rig.palmLength, 0);
}

Vec3 middleOfBone(const ActingRig& rig, const Posture& posture, BoneIndex bone) {
    if (bone == rig.body().head) {
        // The jaw, rather than the brow.
        return glm::mix(rig.faceIn(posture), posture.position(bone), 0.45);
    }
    if (bone == rig.body().hips) {
        return rig.body().center(posture);
    }
    const auto ball = std::ranges::find(rig.balls, bone, &ActingRig::Ball::bone);
    return ball != rig.balls.end() && (bone == rig.body().chest || bone == rig.body().spine)
               ? ball->centerIn(posture)
               : glm::mix(posture.position(bone), posture.tip(bone), 0.5);
}

FootPlace steppedBy(const Vec3& shift, double lift, double heel = 0) {
    return {.anchor = FootPlace::Anchor::Below, .ankle = {shift}, .heel = heel, .lift = lift};
}

/// One blow, from one spot. Its moves are in the root's axes, and mirrored by `m_sign`.
class Striker {
public:
    Striker(const ActionSite& site, Meeting& meeting, const Blow& blow)
        : m_site(site), m_player(site.player()), m_rig(*m_player.rig), m_root(meeting.own), m_staging(meeting.staging),
          m_moves(m_staging.moves), m_blow(blow), m_sign(signOfSide(blow.side)), m_leg(m_rig.legLength()),
          m_ahead(unitOr(horizontal(blow.direction), meeting.own.forward())) {}

    /// Each returns by how many metres it falls short.
    double punch() {
        const Vec3 inward = sideways(m_ahead) * -m_sign;
        const std::array goals{
            limbAt(m_blow.side, m_blow.point, handFrame(m_blow.side, m_blow.direction, inward * 0.35 - unitY))};
        const TrunkPose flourish{.turn = -0.42 * m_sign, .lean = 0.12, .twist = -0.36 * m_sign};
        const Reaching reaching = lunge(goals, flourish);
        if (!m_staging.seat) {
            m_moves.trunk.add(-0.85, -0.27,
                              {.shift = woundUp(reaching),
                               .turn = 0.3 * m_sign,
                               .lean = 0.06 + 0.5 * reaching.trunk.lean,
                               .twist = 0.3 * m_sign});
        }
        m_moves.trunk.add(-0.32, 0, reaching.trunk, Easing::Hitting);
        TrunkPose through = reaching.trunk;
        through.twist -= 0.1 * m_sign;
        m_moves.trunk.add(0, 0.2, through);
        m_moves.trunk.add(0.14, 0.4 + reaching.seconds, {});
        for (std::size_t side = 0; side < 2; ++side) {
            if (!m_site.self.hands[side]) {
                m_moves.hands[side].add(-1, -0.42, guardOf(side));
                m_moves.hands[side].add(0.55, 1.25, {});
            }
        }
        m_moves.hands[m_blow.side].add(-0.25, 0, aimed(goals[0], 1, 1.4), Easing::Hitting);
        m_moves.hands[m_blow.side].add(0.04, 0.42, guardOf(m_blow.side));
        return reaching.shortfall;
    }

    double shove() {
        std::vector<WristGoal> goals;
        const Vec3 apart = sideways(m_ahead) * (-m_sign * 0.34 * m_player.arm());
        for (const std::size_t side : {m_blow.side, 1 - m_blow.side}) {
            if (!m_site.self.hands[side]) {
                const Vec3 outward = sideways(m_ahead) * signOfSide(side);
                goals.push_back(limbAt(side, m_blow.point + (side == m_blow.side ? Vec3(0) : apart),
                                       handFrame(side, unitY + outward * 0.25 + m_ahead * 0.35, m_ahead)));
            }
        }
        // One who pushes upward keeps the head back, out of the other's body.
        const bool isUpward =
            m_player.frameAt(m_root).unapply(m_blow.point).y > shoulderIn(m_rig, m_blow.side, {}, {}).y;
        const Reaching reaching = lunge(goals, isUpward ? TrunkPose{.nod = -0.25} : TrunkPose{.lean = 0.2});
        if (!m_staging.seat) {
            m_moves.trunk.add(-0.85, -0.3,
                              {.shift = woundUp(reaching) - unitY * (0.02 * m_leg), .lean = 0.5 * reaching.trunk.lean});
        }
        m_moves.trunk.add(-0.36, 0, reaching.trunk, Easing::Hitting);
        TrunkPose through = reaching.trunk;
        through.lean += isUpward ? 0 : 0.1;
        m_moves.trunk.add(0, 0.25, through);
        m_moves.trunk.add(0.25, 0.45 + reaching.seconds, {});
        for (const WristGoal& goal : goals) {
            HandPose cocked = handInFront(goal.side, yawRotation(-m_root.heading) * goal.wrist.rotation, 0.1);
            cocked.wrist.position = {0.02 * signOfSide(goal.side), -0.22, 0.42};
            Moves<HandPose>& hand = m_moves.hands[goal.side];
            hand.add(-0.95, -0.32, cocked);
            hand.add(-0.28, 0, aimed(goal, 0.03, 0.5), Easing::Hitting);
            hand.add(0, 0.2,
                     aimed({goal.side, {goal.wrist.position + m_ahead * 0.08, goal.wrist.rotation}}, 0.03, 0.5));
            hand.add(0.2, 1, {});
        }
        return reaching.shortfall;
    }

    double kick() {
        const Vec3 local = m_player.frameAt(m_root).unapply(m_blow.point);
        const Vec3 hip = m_rig.standing.position(m_rig.legs[m_blow.side].upper);
        const double rise = std::atan2(local.y - hip.y, local.z);
        const Quat sole = yawRotation(yawOf(m_ahead)) * glm::angleAxis(-1.25 - 0.5 * rise, unitX);
        const Transform ankle = limbAt(m_blow.side, m_blow.point, sole).wrist;
        const Vec3 goal = m_player.frameAt(m_root).unapply(ankle.position);
        // The standing leg straightens for a high kick.
        const Vec3 weight = Vec3(-0.075 * m_sign, rise > 0.5 ? -0.015 : -0.05, 0) * m_leg;
        const Vec3 toGoal = goal - hip - weight;
        const double level =
            std::sqrt(std::max(std::pow(0.9 * m_leg, 2) - toGoal.y * toGoal.y - toGoal.x * toGoal.x, 0.0));
        const double thrust = toGoal.z - level;
        const double tooHigh = toGoal.y - 0.87 * m_leg;
        if (tooHigh > 0 || thrust > 0.24 * m_leg) {
            return std::max(tooHigh, thrust - 0.24 * m_leg) * m_player.size;
        }
        if (thrust < -0.12 * m_leg) {
            return infinity;
        }
        m_moves.trunk.add(-1, -0.5, {.shift = weight, .turn = 0.15 * m_sign, .lean = 0.14});
        m_moves.trunk.add(-0.42, 0,
                          {.shift = weight + unitZ * thrust,
                           .turn = -0.3 * m_sign,
                           .recline = 0.38 + 0.4 * std::max(rise, 0.0),
                           .lean = 0.12,
                           .twist = 0.4 * m_sign,
                           .nod = 0.3});
        m_moves.trunk.add(0.05, 0.5, {.shift = weight, .lean = 0.1});
        m_moves.trunk.add(0.6, 1.15, {});
        const FootPlace chambered{.anchor = FootPlace::Anchor::Below,
                                  .ankle = {Vec3(-0.03 * m_sign, 0.5, 0.36) * m_leg, glm::angleAxis(-0.2, unitX)}};
        Moves<FootPlace>& foot = m_moves.feet[m_blow.side];
        foot.add(-0.72, -0.42, steppedBy(Vec3(0, 0.1, 0) * m_leg, 0));
        foot.add(-0.64, -0.2, chambered);
        foot.add(rise > 0.5 ? -0.44 : -0.34, 0,
                 {.anchor = FootPlace::Anchor::Scene, .ankle = ankle, .aimedBy = m_site.element.uid}, Easing::Hitting);
        foot.add(0.04, 0.42, chambered);
        foot.add(0.26, 0.7, steppedBy(Vec3(0, 0.08, 0) * m_leg, 0));
        foot.add(0.56, 0.86, {});
        for (std::size_t side = 0; side < 2; ++side) {
            if (!m_site.self.hands[side]) {
                m_moves.hands[side].add(-1.05, -0.45, guardOf(side));
                m_moves.hands[side].add(0.6, 1.3, {});
            }
        }
        return 0;
    }

private:
    WristGoal limbAt(std::size_t side, const Vec3& point, const Quat& rotation) const {
        return {side, {point - rotation * strikingOffsetOf(m_rig, m_blow.limb, side) * m_player.size, rotation}};
    }

    HandPose aimed(const WristGoal& goal, double curl, double elbowOut) const {
        HandPose pose = handAt(goal.wrist, curl);
        pose.elbowOut = elbowOut;
        pose.aimedBy = m_site.element.uid;
        return pose;
    }

    /// Where the hips are as the step lands.
    Vec3 woundUp(const Reaching& reaching) const {
        const double ahead = 0.4 * reaching.trunk.shift.z;
        return {0, std::min(0.7 * reaching.trunk.shift.y, -m_rig.sinkFor(m_stride - ahead)), ahead};
    }

    /// Steps in on the other foot, by as much as leaves the arm nearly straight.
    Reaching lunge(std::span<const WristGoal> goals, TrunkPose flourish) {
        if (m_staging.seat) {
            return reachFrom(m_player, m_root, m_staging.seat.get(), goals, {.twist = flourish.twist});
        }
        // One who strikes well above the shoulder stays tall.
        const double above = m_player.frameAt(m_root).unapply(m_blow.point).y - shoulderIn(m_rig, 0, {}, {}).y;
        const double ease = saturate(2 - 3.5 * above / m_rig.armLength);
        flourish.shift.y = -(0.008 + 0.027 * ease) * m_leg;
        flourish.lean *= ease;
        const Vec3 toWrist =
            m_player.frameAt(m_root).unapply(goals[0].wrist.position) - shoulderIn(m_rig, goals[0].side, {}, flourish);
        const double arm = 0.915 * m_rig.armLength;
        const double level =
            std::sqrt(std::max(arm * arm - toWrist.y * toWrist.y - toWrist.x * toWrist.x, 0.3 * arm * arm));
        const double advance = toWrist.z - level;
        flourish.shift.z = std::clamp(advance, 0.0, 0.3 * m_leg);
        flourish.shift.y -= 0.15 * flourish.shift.z;
        Reaching reaching = reachFrom(m_player, m_root, nullptr, goals, flourish);
        if (advance < -0.12 * m_leg || (advance > 0.4 * m_leg && reaching.shortfall == 0)) {
            reaching.shortfall = infinity;
        }
        m_stride = 0.14 * m_leg + 1.2 * flourish.shift.z;
        m_moves.feet[1 - m_blow.side].add(-0.74, -0.22, steppedBy({-0.04 * m_sign * m_leg, 0, m_stride}, 0.05 * m_leg));
        m_moves.feet[1 - m_blow.side].add(0.55, 1, {.lift = 0.05 * m_leg});
        m_moves.feet[m_blow.side].add(-0.3, 0, steppedBy(Vec3(0), 0, 0.45));
        m_moves.feet[m_blow.side].add(0.2, 0.6, {});
        return reaching;
    }

    const ActionSite& m_site;
    const Player& m_player;
    const ActingRig& m_rig;
    Stance m_root;
    Staging& m_staging;
    Choreography& m_moves;
    const Blow& m_blow;
    double m_sign;
    double m_leg;
    Vec3 m_ahead;
    double m_stride = 0;
};

double roomBehind(const Room& room, const Player& victim, const Stance& root, const Vec3& direction) {
    double distance = 0;
    while (distance < 0.9 * victim.leg() &&
           room.fits(victim, {root.position + direction * (distance + 0.2), root.heading}, 0)) {
        distance += 0.1;
    }
    return distance;
}

/// `noBone`, with an error, if the one that is written is not there.
BoneIndex boneToStrike(const ActionSite& site, const Player& victim, StrikingLimb limb) {
    const Skeleton& skeleton = victim.rig->model->skeleton;
    const Body& body = victim.rig->body();
    const std::optional<std::string> name = site.element.get(prop::struckBone);
    if (!name) {
        const BoneIndex trunk = body.chest != noBone ? body.chest : body.spine;
        return limb == StrikingLimb::Fist || trunk == noBone ? body.head : trunk;
    }
    if (skeleton.find(*name) == noBone && skeleton.part(*name) != noBone) {
        return skeleton.part(*name);
    }
    return boneOrError(skeleton, *name, site.nameOf(victim.actor), site.element, site.graph.problems());
}

StrikingLimb limbFor(const std::string& move) {
    if (move == "kick") {
        return StrikingLimb::Foot;
    }
    return move == "shove" ? StrikingLimb::Palm : StrikingLimb::Fist;
}

} // namespace

HandPose guardOf(std::size_t side) {
    const double sign = signOfSide(side);
    HandPose pose = handInFront(side, handFrame(side, Vec3(-0.2 * sign, 0.85, 0.6), Vec3(-sign, 0, -0.5)), 1);
    pose.wrist.position = {-0.1 * sign, side == 0 ? -0.1 : -0.16, side == 0 ? 0.54 : 0.44};
    return pose;
}

Vec3 strikingPointOf(const ActingRig& rig, const Posture& posture, const Blow& blow) {
    const Transform joint = blow.limb == StrikingLimb::Foot ? rig.ankleIn(posture, blow.side)
                                                            : rig.frameOf(posture, rig.arms[blow.side].end);
    return joint.apply(strikingOffsetOf(rig, blow.limb, blow.side));
}

Vec3 struckPointOf(const ActingRig& rig, const Posture& posture, const Transform& frame, const Blow& blow) {
    const Vec3 direction = glm::conjugate(frame.rotation) * blow.direction;
    // One of two palms is to its own side of the middle.
    const double aside = blow.limb == StrikingLimb::Palm && blow.bone != rig.body().head
                             ? 0.45 * rig.hipHalfWidth * signOfSide(blow.side)
                             : 0;
    const Vec3 middle = middleOfBone(rig, posture, blow.bone) + sideways(direction) * aside;
    return frame.apply(skinAlong(rig, posture, middle - direction * (0.2 * rig.height), middle).value_or(middle));
}

Staging stageStrike(const ActionSite& site, const MarkIndex& partner) {
    const Encounter encounter(site, partner);
    const Player& player = site.player();
    const Presence& victim = encounter.other();
    Blow blow{.limb = limbFor(site.element.value(prop::blow)), .power = site.element.value(prop::power)};
    blow.bone = boneToStrike(site, victim.player, blow.limb);
    const bool kicks = blow.limb == StrikingLimb::Foot;
    const std::optional<std::size_t> side =
        kicks ? site.writtenHand().value_or(1) : site.self.freeHand(site.writtenHand().value_or(1));
    if (blow.bone == noBone || !side) {
        return site.missed(side ? "" : "both hands are full");
    }
    blow.side = *side;
    const ActingRig& struck = *victim.player.rig;
    const Posture atEase = postureAtEase(victim.player, victim.seat.get());
    const double reach = kicks ? 1.08 * player.leg() : player.arm() * (blow.limb == StrikingLimb::Fist ? 1.6 : 1.25);
    const double gap = reach + victim.player.size * struck.chestDepth;
    const std::array gaps{gap, gap - 0.2 * reach, gap - 0.36 * reach, gap - 0.5 * reach, gap - 0.6 * reach};
    const std::string what =
        fmt::format("the {} of {}", struck.model->skeleton[blow.bone].name, site.nameOf(partner.element));
    // Most spots fail for height alone, and skinning the partner for each would be slow.
    std::optional<Vec3> depth;

    Staging staging = encounter.stage(gaps, what, [&](Meeting& meeting) {
        if (kicks && meeting.staging.seat) {
            return infinity;
        }
        const Transform frame = victim.player.frameAt(meeting.other);
        const Vec3 middle = frame.apply(middleOfBone(struck, atEase, blow.bone));
        const Vec3 root =
            player.rig->standing.position(kicks ? player.rig->legs[*side].upper : player.rig->arms[*side].upper);
        const Vec3 way = middle - player.frameAt(meeting.own).apply(root * Vec3(0.5, 1, 1));
        const double slope = blow.limb == StrikingLimb::Fist ? std::clamp(way.y / glm::length(way), -0.4, 0.6) : 0;
        blow.direction = glm::normalize(unitOr(horizontal(way), unitZ) + unitY * slope);
        const Quat along = facing(blow.direction);
        depth = depth ? *depth : glm::conjugate(along) * (struckPointOf(struck, atEase, frame, blow) - middle);
        blow.point = middle + along * *depth;
        Striker striker(site, meeting, blow);
        double shortfall = 0;
        switch (blow.limb) {
        case StrikingLimb::Fist: shortfall = striker.punch(); break;
        case StrikingLimb::Foot: shortfall = striker.kick(); break;
        case StrikingLimb::Palm: shortfall = striker.shove(); break;
        }
        if (shortfall > 0) {
            return shortfall;
        }
        encounter.addEyeContact(meeting, -2.4, 1.4);
        meeting.staging.lead = kicks ? 1.2 : 1;
        meeting.staging.follow = 1.05;
        meeting.staging.partner->lead = 0.6;
        meeting.staging.partner->follow = 1.45;
        meeting.staging.blow = blow;
        meeting.staging.blow->room =
            victim.seat ? 0 : roomBehind(site.room, victim.player, meeting.other, unitOr(horizontal(way), unitZ));
        return encounter.isClear(meeting) ? 0 : infinity;
    });
    if (staging.miss && !staging.miss->why.empty()) {
        const char* lower = blow.bone == struck.body().head ? "chest" : "hips";
        if (struck.model->skeleton.part(lower) != blow.bone && victim.player.height() > player.height()) {
            staging.miss->fix = Fix{fmt::format("Aim at the {}", lower), {{site.element.uid, "bone", lower}}};
        }
    }
    return staging;
}

} // namespace hitmark
