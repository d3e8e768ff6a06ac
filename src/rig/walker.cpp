#include "rig/walker.h"

#include "rig/foot_pins.h"

namespace hitmark {

namespace {

/// How far a loop is planned. Other paths are planned to their end, whatever the scene's duration.
double horizonOf(const Trajectory& path, double sceneDuration) {
    return path.loops() ? std::max({sceneDuration + 1, 60.0, 2 * path.end() - path.start()}) : infinity;
}

} // namespace

Walker::Walker(std::shared_ptr<const Gait> gait, std::shared_ptr<const Trajectory> path, const Transform& offset,
               double sceneDuration, double lean)
    : m_gait(std::move(gait)), m_path(std::move(path)), m_offset(offset), m_lean(lean),
      m_horizon(horizonOf(*m_path, sceneDuration)), m_plan(planSteps(*m_gait, *m_path, offset, m_horizon)) {}

bool Walker::isMadeFrom(const Gait& gait, const Trajectory& path, const Transform& offset, double sceneDuration,
                        double lean) const {
    return &gait == m_gait.get() && &path == m_path.get() && offset == m_offset && lean == m_lean &&
           horizonOf(path, sceneDuration) == m_horizon;
}

Walker::Moment Walker::momentAt(double time) const {
    if (time > m_horizon) {
        const double lap = m_path->end() - m_path->start();
        time -= std::ceil((time - m_horizon) / lap) * lap;
    }
    const std::vector<StepPlan::Beat>& beats = m_plan.beats;
    const std::size_t from = m_plan.beatAt(time);
    const std::size_t to = std::min(from + 1, beats.size() - 1);
    const double u = beats[to].time > beats[from].time
                         ? saturate((time - beats[from].time) / (beats[to].time - beats[from].time))
                         : 0;
    return {time, from, to, u};
}

void Walker::prefetch(double sceneTime) const {
    const std::size_t beat = m_plan.beatAt(sceneTime);
    __builtin_prefetch(m_plan.beats.data() + beat);
    __builtin_prefetch(m_plan.beats.data() + beat + 1);
    for (const StepPlan::Foot& foot : m_plan.feet) {
        __builtin_prefetch(foot.steps.data() + beat);
    }
}

double Walker::cyclesAt(double time) const {
    const Moment moment = momentAt(time);
    return glm::mix(m_plan.beats[moment.from].cycles, m_plan.beats[moment.to].cycles, moment.u);
}

Pose Walker::poseAt(double sceneTime) const {
    Pose pose;
    sample(sceneTime, m_path->placeAt(sceneTime), pose);
    return pose;
}

void Walker::sample(double sceneTime, const PathPlace& place, Pose& pose) const {
    const auto [time, from, to, u] = momentAt(sceneTime);
    const std::vector<StepPlan::Beat>& beats = m_plan.beats;
    const auto between = [share = u](double a, double b) { return a + (b - a) * share; };
    const GaitMix mix{between(beats[from].mix.weight, beats[to].mix.weight),
                      between(beats[from].mix.level, beats[to].mix.level)};
    m_gait->sample(mix, between(beats[from].phase, beats[to].phase), time, pose);
    if (m_gait->hub == noBone) {
        return;
    }

    const PathPlace planned = time == sceneTime ? place : m_path->placeAt(time);
    const Transform body = planned.transform * m_offset;
    thread_local std::vector<FootGoal> scratch;
    std::vector<FootGoal>& goals = scratch;
    goals.clear();
    for (std::size_t foot = 0; foot < m_plan.feet.size(); ++foot) {
        const std::vector<double>& steps = m_plan.feet[foot].steps;
        goals.push_back(footGoal(foot, std::min(between(steps[from], steps[to]), steps[to]), mix, body, planned.yaw));
    }
    pinFeet(*m_gait, leanAt(time, body), goals, pose);
}

FootGoal Walker::footGoal(std::size_t foot, double step, const GaitMix& mix, const Transform& body, double yaw) const {
    const auto index = static_cast<std::size_t>(step / 2);
    step -= 2 * static_cast<double>(index);
    const StepPlan::Plant& from = m_plan.feet[foot].plants[index];
    const StepPlan::Plant& to = m_plan.feet[foot].plants[index + 1];
    FootShape shape = m_gait->between(
        mix.level, [&](const Pace& pace) { return pace.feet[foot].at(step); },
        [](const FootShape& a, const FootShape& b, double share) { return blend(a, b, share); });
    if (mix.weight < 1) {
        shape = blend(m_gait->standingFeet[foot].shape, shape, mix.weight);
    }

    const double swing = std::max(0.0, step - 1);
    const double arch = swing > 0 ? std::sin(pi * swing) : 0;
    double height = shape.height;
    double progress = 0;
    if (swing > 0 && from != to) {
        // The toe leaves the ground before it travels, and stops travelling before it lands, so that it never drags.
        constexpr double clearance = 0.0055;
        const double lift = 0.06 * m_gait->legs[foot].length;
        const double rising = std::asin(std::min(clearance / lift, 0.4)) / pi;
        const double airborne = saturate((swing - rising) / (1 - 2 * rising));
        const auto progressIn = [&](const Pace& pace) { return pace.feet[foot].progressAt(1 + airborne); };
        progress = glm::mix(easeInOut(airborne), m_gait->between(mix.level, progressIn), mix.weight);
        height = std::max(height, lift * arch);
    }
    FootGoal goal;
    goal.kneeTwist = yawRotation((glm::mix(from.yaw, to.yaw, saturate(progress)) - yaw) / 2);
    const Quat twist = goal.kneeTwist * goal.kneeTwist;
    goal.ankleRotation = twist * shape.ankle;
    goal.toeRotation = twist * shape.toe;
    goal.ankleToToe = goal.ankleRotation * shape.toeFromAnkle;
    goal.ankle = body.unapply(glm::mix(from.position, to.position, progress)) + unitY * height - goal.ankleToToe;
    goal.support = (1 - arch) * (1 - arch);
    return goal;
}

Quat Walker::leanAt(double time, const Transform& body) const {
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
        (coasting(time + window) - 2.0 * coasting(time) + coasting(time - window)) * (1 / (window * window));
    Vec3 tilt = horizontal(glm::conjugate(body.rotation) * acceleration) * (0.6 / gravity * m_lean);
    // A long body that pitched would lift one end off the ground.
    tilt.z *= m_gait->legs.size() > 2 ? 0.2 : 1;
    const double size = glm::length(tilt);
    return size < 1e-9 ? noRotation
                       : glm::angleAxis(steepest * std::tanh(size / steepest), glm::cross(unitY, tilt) * (1 / size));
}

} // namespace hitmark
