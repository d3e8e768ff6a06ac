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

ControlRig::ControlRig(const Skeleton& mannequin)
    : m_skeleton(mannequin), m_hips(bone("hips")), m_spine(bone("spine")), m_chest(bone("chest")), m_neck(bone("neck")),
      m_head(bone("head")), m_sides{findSide(RigPart::Left), findSide(RigPart::Right)} {}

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
    Pose local = m_skeleton.restPose();
    local[m_hips].position += values(RigPart::Body, Control::HipsShift) - unitY * easedHipsDrop;
    local[m_hips].rotation = fromEulerDegrees(values(RigPart::Body, Control::Hips));
    const Quat halfOfTrunk = fromEulerDegrees(values(RigPart::Body, Control::Trunk) / 2.0);
    local[m_spine].rotation = halfOfTrunk;
    local[m_chest].rotation = halfOfTrunk;

    Posture posture(m_skeleton, std::move(local));
    const Quat head = fromEulerDegrees(values(RigPart::Body, Control::Head));
    posture.setRotation(m_neck, slerp(posture.rotation(m_neck), head, 0.5));
    posture.setRotation(m_head, head);
    for (const Side& side : m_sides) {
        poseArm(posture, side, values);
        poseLeg(posture, side, values);
    }
    return posture.releasePose();
}

void ControlRig::poseArm(Posture& posture, const Side& side, const ControlValues& values) {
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
        const Vec3 goal = glm::mix(posture.position(arm.end), side.point(value(Control::HandTarget) + bow), weight);
        const Vec3 pole = glm::mix(arm.poleToward(posture, goal), side.point(value(Control::ElbowPole)), weight);
        arm.solve(posture, goal, pole);
    }
    posture.setRotation(arm.end, posture.rotation(arm.middle) * side.rotation(value(Control::Wrist) * weight));
}

void ControlRig::poseLeg(Posture& posture, const Side& side, const ControlValues& values) {
    const auto value = [&](Control control) { return values(side.part, control); };
    const Limb& leg = side.leg;
    const double pitch = value(Control::FootPitch).x;
    const Quat sole = side.rotation({pitch, 0, 0});
    const Vec3 toe = side.point(standingToe + value(Control::FootShift));
    const Vec3 ankle = toe - sole * posture.skeleton()[side.toe].rest.position;
    // The knee points forward from the leg, however high that is raised, and a little out.
    const Vec3 forward = glm::normalize(glm::cross(ankle - posture.position(leg.upper), unitX));
    leg.solve(posture, ankle, forward + side.point({0.05, 0, 0}));
    posture.setRotation(leg.end, sole);
    posture.setRotation(side.toe, side.rotation({pitch - value(Control::ToeBend).x, 0, 0}));
}

} // namespace hitmark
