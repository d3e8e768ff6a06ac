#include "rig/locomotion/walker.h"

#include "rig/locomotion/foot_pins.h"

namespace hitmark {

namespace {

/// How far a loop is planned. Other paths are planned to their end, whatever the scene's duration.
double horizonOf(const Trajectory& path, double sceneDuration) {
    return path.loops() ? std::max({sceneDuration + 1, 60.0, 2 * path.end() - path.start()}) : infinity;
}

/// On a curve the speed wavers about a clip's own, by too little to be worth blending another clip in.
double withoutTraces(double share) {
    const auto whole = static_cast<double>(static_cast<long>(share + 1e-4));
    return share < whole + 1e-4 ? whole : share;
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
    m_path->prefetch(sceneTime);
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
    Sample alone{this, m_path->placeAt(sceneTime)};
    sample(sceneTime, {&alone, 1});
    return std::move(alone.pose);
}

void Walker::sample(double sceneTime, std::span<Sample> samples) {
    struct Scratch {
        std::vector<Footing> figures;
        std::vector<FootStep> feet;
    };
    thread_local Scratch scratch;
    auto& [figures, feet] = scratch;
    const auto gaitOf = [](const Sample& each) { return each.walker->m_gait.get(); };
    for (auto first = samples.begin(); first != samples.end(); ++first) {
        const Gait& gait = *gaitOf(*first);
        // Each gait is done once, at its first walker.
        if (std::ranges::find(samples, &gait, gaitOf) != first) {
            continue;
        }
        figures.clear();
        feet.resize(std::max(feet.size(), samples.size() * gait.legs.size()));
        for (Sample& each : std::span(first, samples.end())) {
            if (gaitOf(each) == &gait) {
                figures.push_back(
                    each.walker->prepare(sceneTime, each, feet.data() + figures.size() * gait.legs.size()));
            }
        }
        if (gait.hub != noBone) {
            pinFeet(gait, figures);
        }
    }
}

Footing Walker::prepare(double sceneTime, Sample& sample, FootStep* feet) const {
    const auto [time, from, to, u] = momentAt(sceneTime);
    const std::vector<StepPlan::Beat>& beats = m_plan.beats;
    const auto between = [share = u](double a, double b) { return a + (b - a) * share; };
    const GaitMix mix{withoutTraces(between(beats[from].mix.weight, beats[to].mix.weight)),
                      withoutTraces(between(beats[from].mix.level, beats[to].mix.level))};
    m_gait->sample(mix, between(beats[from].phase, beats[to].phase), time, sample.pose);

    const PathPlace planned = time == sceneTime ? sample.place : m_path->placeAt(time);
    for (std::size_t foot = 0; foot < m_plan.feet.size(); ++foot) {
        const std::vector<double>& steps = m_plan.feet[foot].steps;
        feet[foot] = footStep(foot, std::min(between(steps[from], steps[to]), steps[to]), mix, planned.yaw);
    }
    return {planned.transform * m_offset, accelerationAt(time, planned.transform.position) * m_lean, feet,
            sample.pose.data()};
}

FootStep Walker::footStep(std::size_t foot, double step, const GaitMix& mix, double yaw) const {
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
    double lift = 0;
    double progress = 0;
    if (swing > 0 && from != to) {
        // The toe leaves the ground before it travels, and stops travelling before it lands, so that it never drags.
        constexpr double clearance = 0.0055;
        lift = 0.06 * m_gait->legs[foot].length;
        const double rising = std::asin(std::min(clearance / lift, 0.4)) / pi;
        const double airborne = saturate((swing - rising) / (1 - 2 * rising));
        const auto progressIn = [&](const Pace& pace) { return pace.feet[foot].progressAt(1 + airborne); };
        progress = glm::mix(easeInOut(airborne), m_gait->between(mix.level, progressIn), mix.weight);
    }
    const double twist = (glm::mix(from.yaw, to.yaw, saturate(progress)) - yaw) / 2;
    return {shape, glm::mix(from.position, to.position, progress), std::abs(twist) > pi ? wrapAngle(twist) : twist,
            swing, lift};
}

Vec3 Walker::accelerationAt(double time, const Vec3& position) const {
    // A second difference over a step's time: the path's own acceleration jumps from arc to arc.
    constexpr double window = 0.3;
    const auto coasting = [&](double t) {
        const double inside =
            m_path->loops() ? std::max(t, m_path->start()) : std::clamp(t, m_path->start(), m_path->end());
        const PathState state = m_path->stateAt(inside);
        return state.position + state.velocity * (t - inside);
    };
    const Vec3 now = time >= m_path->start() && time <= m_path->end() ? position : coasting(time);
    return (coasting(time + window) - 2.0 * now + coasting(time - window)) * (1 / (window * window));
}

} // namespace hitmark
