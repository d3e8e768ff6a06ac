#include "rig/walker.h"

namespace hitmark {

/// In the model's space.
struct Walker::FootGoal {
    Vec3 ankle{0};
    Vec3 toeFromAnkle{0}; ///< In the ankle's frame.
    Quat ankleRotation{1, 0, 0, 0};
    Quat toeRotation{1, 0, 0, 0};
    double twist = 0;   ///< The foot's yaw against the body's.
    double support = 1; ///< How much the hips must give way to keep the foot within reach.
};

Walker::Walker(std::shared_ptr<const Gait> gait, std::shared_ptr<const Trajectory> path, const Transform& offset,
               double sceneDuration, double lean)
    : m_gait(std::move(gait)), m_path(std::move(path)), m_offset(offset), m_lean(lean),
      m_horizon(std::max({sceneDuration + 1, 60.0, 2 * m_path->end() - m_path->start()})),
      m_plan(planSteps(*m_gait, *m_path, offset, m_horizon)) {}

Walker::Moment Walker::momentAt(double time) const {
    if (m_path->loops() && time > m_horizon) {
        const double lap = m_path->end() - m_path->start();
        time -= std::ceil((time - m_horizon) / lap) * lap;
    }
    const std::vector<StepPlan::Beat>& beats = m_plan.beats;
    const auto next = std::ranges::upper_bound(beats.begin() + 1, beats.end(), time, {}, &StepPlan::Beat::time);
    const auto from = static_cast<std::size_t>(next - beats.begin()) - 1;
    const std::size_t to = std::min(from + 1, beats.size() - 1);
    const double u = beats[to].time > beats[from].time
                         ? saturate((time - beats[from].time) / (beats[to].time - beats[from].time))
                         : 0;
    return {time, from, to, u};
}

double Walker::cyclesAt(double time) const {
    const Moment moment = momentAt(time);
    return glm::mix(m_plan.beats[moment.from].cycles, m_plan.beats[moment.to].cycles, moment.u);
}

Pose Walker::poseAt(double sceneTime) const {
    const auto [time, from, to, u] = momentAt(sceneTime);
    const std::vector<StepPlan::Beat>& beats = m_plan.beats;
    const double phase = glm::mix(beats[from].phase, beats[to].phase, u);
    const GaitMix mix{glm::mix(beats[from].mix.weight, beats[to].mix.weight, u),
                      glm::mix(beats[from].mix.level, beats[to].mix.level, u)};

    Pose pose = m_gait->standing->loopedPoseAt(time, RootMotion::Remove);
    if (mix.weight > 0) {
        const auto mixPoses = [](Pose slower, const Pose& faster, double share) {
            blendPoses(slower, faster, share);
            return slower;
        };
        blendPoses(
            pose,
            m_gait->between(mix.level, [&](const Pace& pace) { return pace.poseAt(phase); }, mixPoses), mix.weight);
    }
    if (m_gait->hub == noBone) {
        return pose;
    }

    const double yaw = m_path->yawAt(time);
    const Transform body = Transform{m_path->stateAt(time).position, yawRotation(yaw)} * m_offset;
    Posture posture(m_gait->standing->model().skeleton, std::move(pose));
    leanInto(posture, time, body);
    std::vector<FootGoal> goals;
    for (std::size_t foot = 0; foot < m_plan.feet.size(); ++foot) {
        const std::vector<double>& steps = m_plan.feet[foot].steps;
        goals.push_back(footGoal(foot, std::lerp(steps[from], steps[to], u), mix, body, yaw));
    }
    pinFeet(posture, goals);
    return posture.pose();
}

Walker::FootGoal Walker::footGoal(std::size_t foot, double step, const GaitMix& mix, const Transform& body,
                                  double yaw) const {
    const auto index = static_cast<std::size_t>(step / 2);
    step -= 2 * static_cast<double>(index);
    const StepPlan::Plant& from = m_plan.feet[foot].plants[index];
    const StepPlan::Plant& to = m_plan.feet[foot].plants[index + 1];
    const auto shapeAt = [&](double at) {
        return m_gait->between(
            mix.level, [&](const Pace& pace) { return pace.feet[foot].at(at); },
            [](const FootShape& a, const FootShape& b, double share) { return blend(a, b, share); });
    };
    const FootShape shape = blend(m_gait->standingFeet[foot].shape, shapeAt(step), mix.weight);

    const double swing = std::max(0.0, step - 1);
    double height = shape.height;
    double progress = 0;
    if (swing > 0 && from != to) {
        // The toe leaves the ground before it travels, and stops travelling before it lands, so that it never drags.
        constexpr double clearance = 0.0055;
        const double lift = 0.06 * m_gait->legs[foot].length;
        const double rising = std::asin(std::min(clearance / lift, 0.4)) / pi;
        const double airborne = saturate((swing - rising) / (1 - 2 * rising));
        progress = glm::mix(easeInOut(airborne), shapeAt(1 + airborne).progress, mix.weight);
        height = std::max(height, lift * std::sin(pi * swing));
    }
    FootGoal goal;
    goal.toeFromAnkle = shape.toeFromAnkle;
    goal.twist = glm::mix(from.yaw, to.yaw, saturate(progress)) - yaw;
    goal.ankleRotation = yawRotation(goal.twist) * shape.ankle;
    goal.toeRotation = yawRotation(goal.twist) * shape.toe;
    goal.ankle = body.unapply(glm::mix(from.position, to.position, progress)) + unitY * height -
                 goal.ankleRotation * shape.toeFromAnkle;
    goal.support = std::pow(1 - std::sin(pi * swing), 2);
    return goal;
}

void Walker::leanInto(Posture& posture, double time, const Transform& body) const {
    // A second difference over a step's time: the path's own acceleration jumps from arc to arc.
    constexpr double window = 0.3;
    constexpr double steepest = 14 * pi / 180;
    const auto coasting = [&](double t) {
        const double inside =
            m_path->loops() ? std::max(t, m_path->start()) : std::clamp(t, m_path->start(), m_path->end());
        const PathState state = m_path->stateAt(inside);
        return state.position + state.velocity * (t - inside);
    };
    const Vec3 acceleration =
        (coasting(time + window) - 2.0 * coasting(time) + coasting(time - window)) / (window * window);
    Vec3 tilt = horizontal(glm::conjugate(body.rotation) * acceleration) * (0.6 * m_lean / gravity);
    // A long body that pitched would lift one end off the ground.
    tilt.z *= m_gait->legs.size() > 2 ? 0.2 : 1;
    if (glm::length(tilt) < 1e-9) {
        return;
    }
    const double angle = steepest * std::tanh(glm::length(tilt) / steepest);
    const Quat lean = glm::angleAxis(angle, sideways(tilt));
    const Vec3 lever = posture.position(m_gait->hub) / 2.0;
    posture.move(m_gait->hub, lean * lever - lever);
    posture.turn(m_gait->hub, lean);
}

void Walker::pinFeet(Posture& posture, const std::vector<FootGoal>& goals) const {
    // In a tight turn a long body swings away from a planted foot, further than sinking can make up for.
    for (std::size_t foot = 0; foot < goals.size(); ++foot) {
        const Limb& limb = m_gait->legs[foot].limb;
        const Vec3 toAnkle = horizontal(goals[foot].ankle - posture.position(limb.upper));
        if (const double excess = glm::length(toAnkle) - 0.8 * limb.length(posture); excess > 0) {
            posture.move(m_gait->hub,
                         glm::normalize(toAnkle) * (std::min(excess, limb.length(posture)) * goals[foot].support));
        }
    }
    double drop = 0;
    for (std::size_t foot = 0; foot < goals.size(); ++foot) {
        const Limb& limb = m_gait->legs[foot].limb;
        const Vec3 hip = posture.position(limb.upper);
        const double reach = std::max(0.995 * limb.length(posture), glm::distance(hip, posture.position(limb.end)));
        const Vec3 toAnkle = goals[foot].ankle - hip;
        const double stretch = std::min(glm::length(horizontal(toAnkle)), 0.9 * reach);
        const double needed = -toAnkle.y - std::sqrt(reach * reach - stretch * stretch);
        drop = std::max(drop, std::min(needed, 0.6 * reach) * goals[foot].support);
    }
    if (drop > 0) {
        posture.move(m_gait->hub, -unitY * drop);
    }
    for (std::size_t foot = 0; foot < goals.size(); ++foot) {
        const Leg& leg = m_gait->legs[foot];
        const FootGoal& goal = goals[foot];
        leg.limb.solve(posture, goal.ankle, yawRotation(goal.twist / 2) * leg.limb.poleToward(posture, goal.ankle));
        posture.setRotation(leg.limb.end, goal.ankleRotation);
        if (leg.toe != leg.limb.end) {
            // Bones between the ankle and the toe keep the clip's bend, so the foot is swung to make up for them.
            const Vec3 wanted = goal.ankleRotation * goal.toeFromAnkle;
            const Vec3 actual = posture.position(leg.toe) - posture.position(leg.limb.end);
            if (glm::distance(wanted, actual) > 1e-9) {
                const Quat rotation = rotationBetween(actual, wanted) * goal.ankleRotation;
                const Vec3 ankle = goal.ankle + wanted - unitOr(wanted, unitZ) * glm::length(actual);
                leg.limb.solve(posture, ankle, leg.limb.poleToward(posture, ankle));
                posture.setRotation(leg.limb.end, rotation);
            }
            posture.setRotation(leg.toe, goal.toeRotation);
        }
    }
}

} // namespace hitmark
