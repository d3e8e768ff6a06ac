#include "rig/locomotion/foot_goal.h"

#include "rig/locomotion/slight_rotation.h"

namespace hitmark {

namespace {

/// The foot as the blended clips hold it.
FootPose blendedFootPose(const Gait& gait, std::size_t foot, const GaitMix& mix, double stepPhase) {
    const FootPose moving = gait.between(
        mix.level, [&](const Pace& pace) { return pace.feet[foot].poseAt(stepPhase); },
        [](const FootPose& a, const FootPose& b, double share) { return blend(a, b, share); });
    return mix.weight < 1 ? blend(gait.standingFeet[foot].pose, moving, mix.weight) : moving;
}

/// How much of the way from one plant to the next the toe has gone, when `swing` of the swing is over.
double swingTravel(const Gait& gait, std::size_t foot, const GaitMix& mix, double swing) {
    // The toe leaves the ground before it travels, and stops travelling before it lands, so that it never drags.
    const double liftOff = gait.legs[foot].liftOffShare;
    const double airborne = saturate((swing - liftOff) / (1 - 2 * liftOff));
    const double inClips =
        gait.between(mix.level, [&](const Pace& pace) { return pace.feet[foot].travelAt(1 + airborne); });
    // The standing clip has no swing to follow, so a slow step eases from plant to plant.
    return glm::mix(easeInOut(airborne), inClips, mix.weight);
}

} // namespace

// `flatten` inlines GLM's small functions, whose calls would cost more than their arithmetic.
[[gnu::flatten]] FootGoal footGoal(const Gait& gait, std::size_t foot, const GaitMix& mix, const FootStep& step,
                                   const Transform& body, double yaw) {
    const FootPose clips = blendedFootPose(gait, foot, mix, step.phase);
    FootPlant under = step.from;
    double height = clips.height;
    double support = 1;
    if (const double swing = step.phase - 1; swing > 0) {
        const double arc = std::sin(pi * swing);
        support = (1 - arc) * (1 - arc);
        if (step.from != step.to) {
            const double travel = swingTravel(gait, foot, mix, swing);
            under = {glm::mix(step.from.position, step.to.position, travel),
                     glm::mix(step.from.yaw, step.to.yaw, saturate(travel))};
            height = std::max(height, gait.legs[foot].swingHeight * arc);
        }
    }

    // A planted foot keeps its heading while the body turns above it. The knee points halfway between the two.
    const Quat kneeTurn = slightRotation((under.yaw - yaw) / 2, unitY);
    const Quat footTurn = kneeTurn * kneeTurn;
    const Quat ankleRotation = footTurn * glm::normalize(clips.ankle);
    const Vec3 toe = body.unapply(under.position) + Vec3(0, height, 0);
    return {.ankle = toe - ankleRotation * clips.toeFromAnkle,
            .ankleRotation = ankleRotation,
            .toeRotation = footTurn * glm::normalize(clips.toe),
            .toeFromAnkle = clips.toeFromAnkle,
            .kneeTurn = kneeTurn,
            .support = support};
}

} // namespace hitmark
