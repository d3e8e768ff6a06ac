#include "rig/locomotion/walker.h"

#include "base/contract.h"
#include "rig/locomotion/foot_ik.h"
#include "rig/locomotion/slight_rotation.h"

namespace hitmark {

namespace {

/// How far a loop is planned. Other paths are planned to their end, whatever the scene's duration.
double horizonOf(const Trajectory& path, double sceneDuration) {
    return path.loops() ? std::max({sceneDuration + 1, Walker::shortestLoopPlan, 2 * path.end() - path.start()})
                        : infinity;
}

/// On a curve the speed wavers about a clip's own, by too little to be worth blending another clip in.
/// `share` is not negative.
double snappedToWhole(double share) {
    constexpr double tolerance = 1e-4;
    const auto whole = static_cast<double>(static_cast<long>(share + tolerance));
    return share < whole + tolerance ? whole : share;
}

/// The tilt of a body into its acceleration, which is given in the body's own frame.
Quat leanInto(const Vec3& acceleration, std::size_t legCount) {
    // A stiff pole would balance at an angle of about acceleration / gravity. A walker's legs take up the rest.
    constexpr double shareOfBalance = 0.6;
    constexpr double steepest = 14 * pi / 180;
    // A long body that pitched would lift one end off the ground.
    const double shareOfPitch = legCount > 2 ? 0.2 : 1;
    const Vec3 tilt = Vec3(acceleration.z * shareOfPitch, 0, -acceleration.x) * (shareOfBalance / gravity);
    const double angle = glm::length(tilt);
    if (angle < 1e-12) {
        return noRotation;
    }
    // The hyperbolic tangent leaves a slight lean as it is, and limits a steep one with no corner in the motion.
    // It is written out because `std::tanh` takes twice as long, for digits near zero that do not matter here.
    const double shareOfSteepest = 1 - 2 / (std::exp(2 * angle / steepest) + 1);
    return slightRotation(steepest * shareOfSteepest, tilt * (1 / angle));
}

/// Of a long body, so that it lies along the line from its hind feet to its fore feet.
double pitchOver(const Gait& gait, std::span<const FootStep> steps, const Transform& body) {
    double middle = 0;
    for (const Gait::StandingFoot& foot : gait.standingFeet) {
        middle += foot.toe.z / static_cast<double>(steps.size());
    }
    double rise = 0;
    double spread = 1e-9;
    for (std::size_t foot = 0; foot < steps.size(); ++foot) {
        const FootStep& step = steps[foot];
        const double ahead = gait.standingFeet[foot].toe.z - middle;
        rise += ahead * body.unapply(glm::mix(step.from.position, step.to.position, step.phase / 2)).y;
        spread += ahead * ahead;
    }
    return std::clamp(std::atan(rise / spread), -0.6, 0.6);
}

/// Moves the body by `shift`, in the model's space, and on four legs pitches it with the hill.
[[gnu::noinline]] void fitToGrade(const Gait& gait, const Vec3& shift, std::span<const FootStep> steps,
                                  const Transform& body, Pose& pose) {
    Transform change{shift};
    if (gait.legs.size() > 2) {
        change.rotation = glm::angleAxis(-pitchOver(gait, steps, body), unitX);
    }
    for (BoneIndex bone = 0; bone < pose.size(); ++bone) {
        if (gait.skeleton()[bone].parent == noBone) {
            pose[bone] = change * pose[bone];
        }
    }
}

constexpr std::ptrdiff_t smoothingReach = 4;

/// The first and last are held.
template <class Value>
const Value& valueNear(const std::vector<Value>& values, std::size_t key, std::ptrdiff_t offset) {
    return values[static_cast<std::size_t>(
        std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(key) + offset, 0, std::ssize(values) - 1))];
}

template <class Value>
std::vector<Value> smoothedKeys(const std::vector<Value>& values) {
    std::vector<Value> means(values.size(), Value(0));
    for (std::size_t key = 0; key < values.size(); ++key) {
        for (std::ptrdiff_t offset = -smoothingReach; offset <= smoothingReach; ++offset) {
            means[key] += valueNear(values, key, offset) * (static_cast<double>(smoothingReach + 1 - std::abs(offset)) /
                                                            ((smoothingReach + 1) * (smoothingReach + 1)));
        }
    }
    return means;
}

} // namespace

Walker::Walker(std::shared_ptr<const Gait> gait, std::shared_ptr<const Trajectory> path, const Transform& offset,
               double sceneDuration, double lean, const SurfaceProbe& surface)
    : m_gait(std::move(gait)), m_path(std::move(path)), m_offset(offset), m_lean(lean),
      m_horizon(horizonOf(required(m_path), sceneDuration)),
      m_plan(planSteps(required(m_gait), *m_path, offset, m_horizon, surface)) {
    if (!m_plan.holds.empty()) {
        followFeet();
        // A foot that is leaving the ground asks for only a share of what it needs, so once leaves some over.
        planCrouches();
        planCrouches();
    }
}

void Walker::followFeet() {
    for (const StepPlan::Key& key : m_plan.keys) {
        Vec3 sum(0);
        for (std::size_t foot = 0; foot < m_gait->legs.size(); ++foot) {
            const FootStep step = m_plan.stepAt(m_plan.momentAt(key.time), foot);
            sum += glm::mix(step.holds[0].shift, step.holds[1].shift, saturate(step.phase - 1));
        }
        const Transform body = m_path->placeAt(key.time).transform * m_offset;
        m_shifts.push_back(body.unapply(body.position + sum / static_cast<double>(m_gait->legs.size())));
    }
    m_shifts = smoothedKeys(smoothedKeys(m_shifts));
}

void Walker::planCrouches() {
    const std::vector<StepPlan::Key>& keys = m_plan.keys;
    std::vector<double> needed(keys.size());
    Pose pose;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        for (const double share : {0.0, 0.5}) {
            const double time = keys[key].time + share * m_plan.interval;
            const PathPlace place = m_path->placeAt(time);
            bool isUneven = false;
            for (std::size_t foot = 0; foot < m_gait->legs.size(); ++foot) {
                const FootStep step = m_plan.stepAt(m_plan.momentAt(time), foot);
                const double level = (place.transform * m_offset).apply(m_gait->standingFeet[foot].toe).y;
                isUneven = isUneven || std::max(std::abs(step.from.position.y - level),
                                                std::abs(step.to.position.y - level)) > 0.01;
            }
            needed[key] = std::max(needed[key], isUneven ? poseOnPlan(time, place, pose) : 0);
        }
    }
    // The greatest of its neighbours', and then a mean of those, is smooth and never less than is needed.
    std::vector<double> greatest(keys.size());
    for (std::size_t key = 0; key < keys.size(); ++key) {
        for (std::ptrdiff_t offset = -smoothingReach; offset <= smoothingReach; ++offset) {
            greatest[key] = std::max(greatest[key], valueNear(needed, key, offset));
        }
    }
    const std::vector<double> crouches = smoothedKeys(greatest);
    for (std::size_t key = 0; key < keys.size(); ++key) {
        m_shifts[key].y -= crouches[key];
    }
}

Pose Walker::poseAt(double time) const {
    Pose pose;
    poseAt(time, m_path->placeAt(time), pose);
    return pose;
}

void Walker::poseAt(double time, const PathPlace& place, Pose& pose) const {
    if (time > m_horizon) {
        const double earlier = std::min(plannedTime(time), m_horizon);
        poseOnPlan(earlier, m_path->placeAt(earlier), pose);
    } else {
        poseOnPlan(time, place, pose);
    }
}

// `flatten` inlines GLM's small functions, whose calls would cost more than their arithmetic.
[[gnu::flatten]] double Walker::poseOnPlan(double time, const PathPlace& place, Pose& pose) const {
    const Gait& gait = *m_gait;
    // The path and the plan are seldom in the cache. They are read together, so that the waits for them overlap.
    const Vec3 acceleration = accelerationAt(time, place.transform.position) * m_lean;
    const StepPlan::Moment moment = m_plan.momentAt(time);
    const GaitState state = m_plan.stateAt(moment);
    thread_local std::vector<FootStep> steps;
    steps.clear();
    for (std::size_t foot = 0; foot < gait.legs.size(); ++foot) {
        steps.push_back(m_plan.stepAt(moment, foot));
    }

    const GaitMix mix{snappedToWhole(state.mix.weight), snappedToWhole(state.mix.level)};
    gait.sample(mix, state.phase, time, pose);
    if (gait.pelvis == noBone) {
        return 0;
    }

    const Transform body = place.transform * m_offset;
    thread_local std::vector<FootGoal> goals;
    goals.clear();
    for (std::size_t foot = 0; foot < gait.legs.size(); ++foot) {
        goals.push_back(footGoal(gait, foot, mix, steps[foot], body, place.yaw));
    }
    Vec3 felt = glm::conjugate(body.rotation) * acceleration;
    if (!m_plan.holds.empty()) {
        fitToGrade(gait, glm::mix(m_shifts[moment.before], m_shifts[moment.after], moment.share), steps, body, pose);
        // Climbing is leant into as speeding up is.
        felt.z += 3.5 * std::max(state.grade, 0.0) * m_lean;
    }
    return applyFootIk(gait, leanInto(felt, gait.legs.size()), goals, pose);
}

double Walker::cyclesAt(double time) const {
    return m_plan.stateAt(m_plan.momentAt(plannedTime(time))).cycles;
}

double Walker::plannedTime(double time) const {
    if (time <= m_horizon) {
        return time;
    }
    const double lap = m_path->end() - m_path->start();
    return time - std::ceil((time - m_horizon) / lap) * lap;
}

Vec3 Walker::accelerationAt(double time, const Vec3& position) const {
    // A second difference over about a step's time, since the path's own acceleration jumps from arc to arc.
    constexpr double window = 0.3;
    // Beyond its ends the path goes on at the velocity that it has there, so an actor who runs in does not lurch.
    const auto positionAt = [&](double t) {
        const double inside =
            m_path->loops() ? std::max(t, m_path->start()) : std::clamp(t, m_path->start(), m_path->end());
        const PathState state = m_path->stateAt(inside);
        return state.position + state.velocity * (t - inside);
    };
    const bool isOnFirstLap = time >= m_path->start() && time <= m_path->end();
    const Vec3 now = isOnFirstLap ? position : positionAt(time);
    return (positionAt(time + window) - 2.0 * now + positionAt(time - window)) * (1 / (window * window));
}

} // namespace hitmark
