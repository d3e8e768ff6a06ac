#include "builtin/puppet.h"

#include "rig/ik/limb.h"

namespace hitmark {

namespace {

struct PuppetSide {
    const Skeleton& skeleton;
    const char* suffix;
    double sign;

    BoneIndex operator()(const std::string& name) const { return skeleton.find(name + suffix); }
    Vec3 point(const Vec3& left) const { return left * Vec3(sign, 1, 1); }
    Quat angles(const Vec3& left) const { return fromEulerDegrees(left * Vec3(1, sign, sign)); }
};

void poseArm(Posture& posture, const PuppetSide& side, const Puppet::Arm& arm) {
    const Limb limb{side("upper_arm"), side("forearm"), side("hand"), -unitZ};
    posture.setRotation(limb.upper, posture.rotation(side("shoulder")) * side.angles(arm.upper));
    posture.setRotation(limb.middle, posture.rotation(limb.upper) * side.angles({-arm.elbow, 0, 0}));
    if (arm.toTarget > 0) {
        const Vec3 goal = glm::mix(posture.position(limb.end), side.point(arm.target), arm.toTarget);
        limb.solve(posture, goal, glm::mix(limb.poleToward(posture, goal), side.point(arm.pole), arm.toTarget));
    }
    posture.setRotation(limb.end, posture.rotation(limb.middle) * side.angles(arm.wrist));
}

void poseLeg(Posture& posture, const PuppetSide& side, const Puppet::Foot& foot) {
    const Limb limb{side("thigh"), side("shin"), side("foot"), unitZ};
    const Quat sole = side.angles({foot.pitch, 0, 0});
    const Vec3 ankle = side.point(foot.toe) - sole * side.skeleton[side("toe")].rest.position;
    const Vec3 kneeForward = glm::cross(ankle - posture.position(limb.upper), unitX);
    limb.solve(posture, ankle, glm::normalize(kneeForward) + side.point({0.05, 0, 0}));
    posture.setRotation(limb.end, sole);
    posture.setRotation(side("toe"), side.angles({foot.pitch - foot.toeBend, 0, 0}));
}

} // namespace

Pose Puppet::pose(const Skeleton& mannequin) const {
    Pose local = mannequin.restPose();
    Transform& root = local[mannequin.find("hips")];
    root.position += hipsOffset;
    root.rotation = fromEulerDegrees(hips);
    local[mannequin.find("spine")].rotation = fromEulerDegrees(trunk / 2.0);
    local[mannequin.find("chest")].rotation = fromEulerDegrees(trunk / 2.0);

    Posture posture(mannequin, std::move(local));
    const BoneIndex neck = mannequin.find("neck");
    posture.setRotation(neck, slerp(posture.rotation(neck), fromEulerDegrees(head), 0.5));
    posture.setRotation(mannequin.find("head"), fromEulerDegrees(head));
    for (const Side which : {Left, Right}) {
        const PuppetSide side{mannequin, which == Left ? "_l" : "_r", which == Left ? 1.0 : -1.0};
        poseArm(posture, side, arms[which]);
        poseLeg(posture, side, feet[which]);
    }
    return posture.pose();
}

} // namespace hitmark
