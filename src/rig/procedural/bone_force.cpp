#include "rig/procedural/bone_force.h"

#include "base/contract.h"

namespace hitmark {

void Push::spread(const Posture& posture, BoneIndex bone, const Vec3& force, double stiffness, double angleWeight,
                  const JointRules& rules) {
    const Skeleton& bones = posture.skeleton();
    if (std::ranges::any_of(bones.bodyParts, [&](const auto& part) { return part.second == bone; })) {
        trunk = Trunk::of({bones, bones.restPose()});
        // A limb gives way by itself, and passes little on.
        const double share = bones.isBelow(bones.part("head"), bone) ? 0.24 : 0.06;
        shove = trunk ? horizontal(force) * (share * stiffness / 0.5 * trunk->legLength()) : Vec3(0);
    }
    const Skeleton& skeleton = posture.skeleton();
    HITMARK_ASSERT(bone == noBone || bone < skeleton.size());
    const auto directionOf = [&](BoneIndex of) { return unitOr(posture.tip(of) - posture.position(of), Vec3(0)); };
    for (double part = 1; bone != noBone && part > 0; bone = skeleton[bone].parent) {
        const BoneIndex parent = skeleton[bone].parent;
        const Quat parentAxes = parent == noBone ? noRotation : posture.rotation(parent);
        shares.push_back({bone, part, glm::conjugate(parentAxes) * glm::cross(directionOf(bone), force * part)});
        const auto rule = rules.find(bone);
        const double alignment = parent == noBone ? 0 : std::abs(glm::dot(directionOf(parent), directionOf(bone)));
        const double passedOn = rule == rules.end() ? stiffness : rule->second.stiffness.value_or(stiffness);
        part *= passedOn * (1 - angleWeight * alignment);
    }
}

double Push::response(double elapsed) const {
    if (elapsed <= 0) {
        return 0;
    }
    const double decay = damping / 2;
    const double excess = decay * decay - spring;
    const double rate = std::sqrt(std::abs(excess));
    if (rate * elapsed < 1e-6) {
        // Critically damped, which is also the limit of both other cases.
        return elapsed * std::exp(-decay * elapsed);
    }
    if (excess < 0) {
        // Underdamped.
        return std::exp(-decay * elapsed) * std::sin(rate * elapsed) / rate;
    }
    // Overdamped. Not sinh, which would overflow long before the decay brought it back.
    return (std::exp((rate - decay) * elapsed) - std::exp(-(rate + decay) * elapsed)) / (2 * rate);
}

void applyPushes(Pose& pose, const Skeleton& skeleton, std::span<const Push> pushes, const JointRules& rules,
                 double time) {
    std::map<BoneIndex, Vec3> deflections;
    for (const Push& push : pushes) {
        const double response = push.response(time - push.time);
        if (response == 0) {
            continue;
        }
        for (const Push::Share& share : push.shares) {
            if (share.bone >= pose.size()) {
                break;
            }
            deflections.try_emplace(share.bone, 0).first->second += share.spin * response;
        }
    }
    for (const auto& [bone, deflection] : deflections) {
        const Quat animated = pose[bone].rotation;
        pose[bone].rotation = fromRotationVector(deflection) * animated;
        if (const auto rule = rules.find(bone); rule != rules.end()) {
            const Quat rest = skeleton[bone].rest.rotation;
            const Vec3 before = toEulerDegrees(glm::conjugate(rest) * animated);
            const Vec3 after = toEulerDegrees(glm::conjugate(rest) * pose[bone].rotation, before);
            pose[bone].rotation = rest * fromEulerDegrees(glm::clamp(after, glm::min(rule->second.least, before),
                                                                     glm::max(rule->second.most, before)));
        }
    }
}

void applyShoves(Posture& posture, const Posture& planted, std::span<const Push> pushes, double time) {
    // The whole body answers more slowly than one bone.
    static const Push body{.spring = 36, .damping = 10};
    Vec3 offset(0);
    const Trunk* trunk = nullptr;
    for (const Push& push : pushes) {
        offset += push.shove * body.response(time - push.time);
        trunk = push.trunk ? &*push.trunk : trunk;
    }
    if (!trunk || glm::length(offset) < 1e-6) {
        return;
    }
    const double length = glm::length(offset);
    const double farthest = 0.25 * trunk->legLength();
    Pose pose = posture.releasePose();
    trunk->shift(pose, (offset - unitY * 0.3 * length) / std::hypot(1.0, length / farthest));
    posture.repose(planted.skeleton(), std::move(pose));
    trunk->replantFeet(posture, planted);
}

} // namespace hitmark
