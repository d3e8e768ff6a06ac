#include "rig/locomotion/foot_goal.h"

#include "rig/locomotion/footwork.h"
#include "rig/locomotion/slight_rotation.h"

namespace hitmark {

namespace {

/// The foot as the blended clips hold it.
FootPose blendedFootPose(const Gait& gait, std::size_t foot, const GaitMix& mix, double stepPhase) {
    const auto movingAt = [&](double phase) {
        return gait.between(
            mix.level, [&](const Pace& pace) { return pace.feet[foot].poseAt(phase); },
            [](const FootPose& a, const FootPose& b, double share) { return blend(a, b, share); });
    };
    FootPose moving = movingAt(stepPhase);
    if (mix.backward > 0) {
        moving = blend(moving, movingAt((stepPhase < 1 ? 1 : 3) - stepPhase), mix.backward);
        // The foot rolls less in short steps.
        moving = blend(moving, gait.standingFeet[foot].pose, std::min(mix.backward, 0.5) * (1.4 - mix.backward));
    }
    return mix.weight < 1 ? blend(gait.standingFeet[foot].pose, moving, mix.weight) : moving;
}

/// How much of the way from one plant to the next the toe has gone, when `swing` of the swing is over.
double swingTravel(const Gait& gait, std::size_t foot, const GaitMix& mix, double swing) {
    // The toe leaves the ground before it travels, and stops travelling before it lands, so that it never drags.
    const double liftOff = gait.legs[foot].liftOffShare;
    const double airborne = saturate((swing - liftOff) / (1 - 2 * liftOff));
    const auto travelAt = [&](double share) {
        return gait.between(mix.level, [&](const Pace& pace) { return pace.feet[foot].travelAt(1 + share); });
    };
    const double inClips =
        mix.backward > 0 ? glm::mix(travelAt(airborne), 1 - travelAt(1 - airborne), mix.backward) : travelAt(airborne);
    // The standing clip has no swing to follow, so a slow step eases from plant to plant.
    return glm::mix(easeInOut(airborne), inClips, mix.weight);
}

/// Shares of the way between two plants, over the ground and in height.
struct Climb {
    double travel = 0;
    double rise = 0;
};

/// The foot waits until it has risen above the first riser, and then keeps ahead of the others.
Climb climbAt(const Foothold& hold, double swing) {
    const double wait = 0.26 * (1 - saturate(4 * hold.firstRiser));
    const double travel = easeInOut((swing - wait) / (0.94 - wait));
    // Roughly when its travel brings it to the first.
    const double meeting = 0.5 * std::sqrt(hold.firstRiser) + 0.4 * std::max(hold.firstRiser - 0.4, 0.0);
    const double first = easeInOut(swing / (0.04 + wait + meeting * (0.94 - wait)));
    const double rest =
        saturate((travel - 0.7 * hold.firstRiser) / std::max(hold.lastRiser - 0.7 * hold.firstRiser, 0.2));
    return {travel, glm::mix(rest * (2 - rest), first, 1.0 / hold.risers)};
}

/// Going down is going up played backwards.
[[gnu::noinline]] FootPlant overRisers(const FootStep& step, double swing) {
    const bool climbs = step.to.position.y > step.from.position.y;
    const FootPlant& low = climbs ? step.from : step.to;
    const FootPlant& high = climbs ? step.to : step.from;
    const auto [travel, rise] = climbAt(step.holds[1], climbs ? swing : 1 - swing);
    return {glm::mix(low.position, high.position, Vec3(travel, rise, travel)), glm::mix(low.yaw, high.yaw, travel)};
}

/// On a stair the lower leg borrows length from its foot: it pushes off from its toes on the way up, and reaches down
/// with them. A flat foot would pull the hips down instead.
[[gnu::noinline]] void raiseHeel(const FootStep& step, const FootPose& standing, double weight, FootPose& pose) {
    // In radians, from standing flat.
    constexpr double pushingOff = 0.8;
    constexpr double reachingDown = 0.55;
    const Foothold& last = step.holds[0];
    const Foothold& next = step.holds[1];
    const double landed = last.risers > 0 && last.descends ? 1 - easeInOut(step.phase / 0.4) : 0;
    double leaving = 0;
    if (next.risers > 0) {
        leaving = next.descends ? easeInOut((step.phase - 1.4) / 0.5)
                                : easeInOut((step.phase - 0.4) / 0.6) - easeInOut((step.phase - 1.1) / 0.5);
    }
    const auto pitchOf = [](const FootPose& foot) {
        const Vec3 toToe = glm::normalize(foot.ankle) * foot.toeFromAnkle;
        return std::atan2(-toToe.y, toToe.z);
    };
    const double pitch = pitchOf(pose) - pitchOf(standing);
    const double lack = landed * std::max(reachingDown - pitch, 0.0) +
                        leaving * std::max((next.descends ? reachingDown : pushingOff) - pitch, 0.0);
    // One who stops there stands flat.
    pose.ankle = glm::angleAxis(lack * easeInOut(3 * weight), unitX) * pose.ankle;
}

/// Lays the foot on the slope, turning it about `toe`.
[[gnu::noinline]] void tilt(FootGoal& goal, const Vec3& toe, const Vec3& slope) {
    const Quat turn = rotationBetween(unitY, glm::normalize(unitY - slope));
    goal.ankle = toe + turn * (goal.ankle - toe);
    goal.ankleRotation = turn * goal.ankleRotation;
    goal.toeRotation = turn * goal.toeRotation;
}

} // namespace

// `flatten` inlines GLM's small functions, whose calls would cost more than their arithmetic.
[[gnu::flatten]] FootGoal footGoal(const Gait& gait, std::size_t foot, const GaitMix& mix, const FootStep& step,
                                   const Transform& body, double yaw, double twist) {
    FootPose clips = blendedFootPose(gait, foot, mix, step.phase);
    if (step.holds && gait.trunk && gait.legs[foot].toe != gait.legs[foot].limb.end) {
        raiseHeel(step, gait.standingFeet[foot].pose, mix.weight, clips);
    }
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
            // The tip of a toe that points down is lower than its joint.
            const double dip =
                -(glm::normalize(clips.toe) * glm::conjugate(gait.standingFeet[foot].pose.toe) * unitZ).y;
            const double clearance = gait.legs[foot].length * (0.094 * dip + 0.009) * easeInOut(arc / 0.7);
            height = std::max({height, gait.legs[foot].swingHeight * arc, clearance});
            if (step.holds && step.holds[1].risers > 0) {
                under = overRisers(step, swing);
                // The risers lift it enough, without a runner's kick as well.
                const double lift = 0.07 * gait.legs[foot].length;
                height = std::max(glm::mix(std::min(height, 1.5 * lift), height, support),
                                  lift * std::sqrt(arc) * std::min(1.0, 3 * arc));
            }
            under.position.y += step.holds ? step.holds[1].hurdle * std::min(1.0, 2 * arc) : 0;
        }
    }

    // A planted foot keeps its heading while the body turns above it, until it has to pivot.
    double fromHips = under.yaw - yaw - twist;
    double kneeFromHips = fromHips / 2;
    if (gait.legs.size() == 2) {
        const Footwork footwork(gait);
        fromHips = footwork.pivoted(foot, fromHips);
        kneeFromHips = footwork.kneeTurnOver(foot, fromHips);
    }
    const Quat kneeTurn = slightRotation(kneeFromHips, unitY);
    const Quat footTurn = slightRotation(fromHips + twist, unitY);
    const Quat ankleRotation = footTurn * glm::normalize(clips.ankle);
    const Vec3 toe = body.unapply(under.position) + Vec3(0, height, 0);
    FootGoal goal{.ankle = toe - ankleRotation * clips.toeFromAnkle,
                  .ankleRotation = ankleRotation,
                  .toeRotation = footTurn * glm::normalize(clips.toe),
                  .toeFromAnkle = clips.toeFromAnkle,
                  .kneeTurn = kneeTurn,
                  .support = support};
    if (step.holds && (step.holds[0].slope != Vec3(0) || step.holds[1].slope != Vec3(0))) {
        const Vec3 slope = glm::mix(step.holds[0].slope, step.holds[1].slope, easeInOut(step.phase - 1));
        tilt(goal, toe - Vec3(0, height, 0), glm::conjugate(body.rotation) * slope);
    }
    return goal;
}

void steerClear(const Gait& gait, std::span<const FootStep> steps, double twist, std::span<FootGoal> goals) {
    const Footwork footwork(gait);
    const Quat hips = twist == 0 ? noRotation : yawRotation(twist);
    const double crowding = footwork.crowding(0, glm::conjugate(hips) * (goals[0].ankle - goals[1].ankle));
    if (crowding <= 0) {
        return;
    }
    // Only a foot that is off the ground can give way.
    std::array<double, 2> freedom{};
    for (std::size_t foot = 0; foot < freedom.size(); ++foot) {
        const double swing = steps[foot].from == steps[foot].to ? 0 : steps[foot].phase - 1;
        freedom[foot] = easeInOut((std::min(swing, 1 - swing) - gait.legs[foot].liftOffShare) / 0.25);
    }
    for (std::size_t foot = 0; foot < freedom.size(); ++foot) {
        goals[foot].ankle +=
            hips * unitX * (footwork.sideOf(foot) * crowding * freedom[foot] / std::max(1.0, freedom[0] + freedom[1]));
    }
}

} // namespace hitmark
