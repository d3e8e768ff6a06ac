#include "builtin/control_rig.h"

#include "base/contract.h"

namespace hitmark {

namespace {

// Standing at ease is a little looser than the rest pose: the knees and elbows are bent, and the arms clear the body.
constexpr double easedHipsDrop = 0.008;
constexpr double easedElbow = 12;
const Vec3 easedUpperArm{2, 0, 1};

} // namespace

std::size_t ControlValues::indexOf(RigPart part, Control control) {
    HITMARK_ASSERT(static_cast<std::size_t>(control) < controlCount);
    HITMARK_ASSERT((part == RigPart::Body) == (control <= Control::Head));
    return static_cast<std::size_t>(part) * controlCount + static_cast<std::size_t>(control);
}

ControlRig::ControlRig(const Skeleton& skeleton)
    : m_skeleton(skeleton), m_hips(bone("hips")), m_spine(bone("spine")), m_chest(bone("chest")), m_neck(bone("neck")),
      m_head(bone("head")), m_sides{findSide(RigPart::Left), findSide(RigPart::Right)}, m_body(skeleton.bodyParts),
      m_core{{skeleton.bones.begin(), skeleton.bones.begin() + static_cast<std::ptrdiff_t>(m_sides[1].toe) + 1}} {
    const Posture rest(m_core, m_core.restPose());
    const Vec3 hip = rest.position(m_sides[0].leg.upper);
    const Vec3 shoulder = rest.position(m_sides[0].arm.upper);
    m_legScale = hip.y / 0.92;
    m_hipWidth = hip.x / 0.09;
    const double armScale = (shoulder.y - rest.position(m_sides[0].arm.end).y) / 0.55;
    // A broad body keeps the hands farther out, and farther in front.
    m_handSpace = {unitY * (shoulder.y - 1.415 * armScale),
                   noRotation,
                   {glm::mix(armScale, m_hipWidth, 0.7), armScale, glm::mix(armScale, m_hipWidth, 0.5)}};
}

BoneIndex ControlRig::bone(const std::string& name) const {
    const BoneIndex found = m_skeleton.find(name);
    HITMARK_ASSERT(found != noBone);
    return found;
}

ControlRig::Side ControlRig::findSide(RigPart part) const {
    const bool isLeft = part == RigPart::Left;
    const auto sided = [&](const std::string& name) { return bone(name + (isLeft ? "_l" : "_r")); };
    return {.part = part,
            .mirror = isLeft ? 1.0 : -1.0,
            .shoulder = sided("shoulder"),
            .arm = {sided("upper_arm"), sided("forearm"), sided("hand"), -unitZ},
            .leg = {sided("thigh"), sided("shin"), sided("foot"), unitZ},
            .toe = sided("toe")};
}

Pose ControlRig::pose(const ControlValues& values) const {
    Pose local = m_core.restPose();
    local[m_hips].position += (values(RigPart::Body, Control::HipsShift) - unitY * easedHipsDrop) * m_legScale;
    local[m_hips].rotation = fromEulerDegrees(values(RigPart::Body, Control::Hips));
    const Quat halfOfTrunk = fromEulerDegrees(values(RigPart::Body, Control::Trunk) / 2.0);
    local[m_spine].rotation = halfOfTrunk;
    local[m_chest].rotation = halfOfTrunk;

    for (const Side& side : m_sides) {
        local[side.shoulder].rotation = side.rotation(values(side.part, Control::Shoulder));
    }

    Posture posture(m_core, std::move(local));
    const Quat head = fromEulerDegrees(values(RigPart::Body, Control::Head));
    posture.setRotation(m_neck, slerp(posture.rotation(m_neck), head, 0.5));
    posture.setRotation(m_head, head);
    for (const Side& side : m_sides) {
        poseArm(posture, side, values);
        poseLeg(posture, side, values);
    }
    Pose whole = m_skeleton.restPose();
    std::ranges::copy(posture.pose(), whole.begin());
    if (const BoneIndex jaw = m_skeleton.part("jaw"); jaw != noBone) {
        whole[jaw].rotation = fromEulerDegrees(unitX * values(RigPart::Body, Control::Jaw).x);
        for (const Side& side : m_sides) {
            poseFingers(whole, side, values(side.part, Control::Fingers));
        }
    }
    return whole;
}

void ControlRig::poseFingers(Pose& pose, const Side& side, const Vec3& fingers) const {
    const auto& bones = m_body.sides[side.part == RigPart::Left ? 0 : 1].fingers;
    const double curl = saturate((fingers.x + 0.3) / 1.3);
    const std::array<Vec3, jointsInFinger> thumbInFist{{{-4, -42, -14}, {38, 0, -14}, {42, 0, 0}}};
    constexpr std::array<double, jointsInFinger> fingerInFist{84, 98, 62};
    for (std::size_t joint = 0; joint < jointsInFinger; ++joint) {
        pose[bones[0][joint]].rotation = side.rotation(thumbInFist[joint] * curl);
        for (std::size_t finger = 1; finger < bones.size(); ++finger) {
            // At rest each curls a little more than the last.
            const double own = curl + 0.2 * (static_cast<double>(finger) - 2) * curl * (1 - curl);
            const double bend = fingerInFist[joint] * own * (finger == 1 ? 1 - fingers.y : 1);
            pose[bones[finger][joint]].rotation = glm::angleAxis(glm::radians(-bend) * side.mirror, unitZ);
        }
    }
}

void ControlRig::poseArm(Posture& posture, const Side& side, const ControlValues& values) const {
    const auto value = [&](Control control) { return values(side.part, control); };
    const Limb& arm = side.arm;
    const Quat upperArm = side.rotation(easedUpperArm + value(Control::UpperArm));
    const Quat elbow = side.rotation({-(easedElbow + value(Control::Elbow).x), 0, 0});
    posture.setRotation(arm.upper, posture.rotation(side.shoulder) * upperArm);
    posture.setRotation(arm.middle, posture.rotation(arm.upper) * elbow);

    const double weight = value(Control::HandIk).x;
    if (weight > 0) {
        // The hand goes `weight` of the way to the target, so halfway it has half of this: the whole of `HandArc`.
        const Vec3 bow = value(Control::HandArc) * (8 * weight * (1 - weight));
        const Vec3 goal = glm::mix(posture.position(arm.end),
                                   side.point(m_handSpace.apply(value(Control::HandTarget) + bow)), weight);
        const Vec3 pole = glm::mix(arm.poleToward(posture, goal), side.point(value(Control::ElbowPole)), weight);
        arm.solve(posture, goal, pole);
    }
    // The forearm takes some of the wrist's twist, which would otherwise pinch the skin.
    const Vec3 wrist = value(Control::Wrist);
    const Vec3 along = glm::normalize(posture.position(arm.middle) - posture.position(arm.end));
    const Quat hand =
        posture.rotation(arm.middle) * side.rotation(unitY * wrist.y) * side.rotation(wrist * Vec3(1, 0, 1));
    posture.turn(arm.middle, glm::angleAxis(glm::radians(0.4 * wrist.y) * side.mirror, along));
    posture.setRotation(arm.end, hand);
}

void ControlRig::poseLeg(Posture& posture, const Side& side, const ControlValues& values) const {
    const auto value = [&](Control control) { return values(side.part, control); };
    const Limb& leg = side.leg;
    const double pitch = value(Control::FootPitch).x;
    const Quat sole = side.rotation({pitch, 0, 0});
    const Vec3 toe = side.point((standingToe + value(Control::FootShift)) * Vec3(m_hipWidth, m_legScale, m_legScale));
    Vec3 ankle = toe - sole * posture.skeleton()[side.toe].rest.position;
    // A foot that is well off the ground is drawn in, rather than the knee being locked.
    const Vec3 toAnkle = ankle - posture.position(leg.upper);
    const double longest = leg.length(posture) * (1 - 0.012 * saturate(value(Control::FootShift).y / 0.03));
    ankle -= toAnkle * std::max(0.0, 1 - longest / glm::length(toAnkle));
    // The knee points forward from the leg, however high that is raised, and a little out.
    const Vec3 forward = glm::normalize(glm::cross(ankle - posture.position(leg.upper), unitX));
    leg.solve(posture, ankle, forward + side.point({0.05 + value(Control::KneeOut).x, 0, 0}));
    posture.setRotation(leg.end, sole);
    posture.setRotation(side.toe, side.rotation({pitch - value(Control::ToeBend).x, 0, 0}));
}

} // namespace hitmark
