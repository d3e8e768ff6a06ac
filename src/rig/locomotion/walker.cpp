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

} // namespace

Walker::Walker(std::shared_ptr<const Gait> gait, std::shared_ptr<const Trajectory> path, const Transform& offset,
               double sceneDuration, double lean, const SurfaceProbe& surface, std::uint64_t seed)
    : m_gait(std::move(gait)), m_path(std::move(path)), m_offset(offset), m_lean(lean), m_idling(seed),
      m_horizon(horizonOf(required(m_path), sceneDuration)), m_surface(surface), m_seed(seed) {
    HITMARK_ASSERT(m_gait);
}

void Walker::plan() const {
    if (m_isPlanned) {
        return;
    }
    const std::scoped_lock lock(m_planning);
    if (!m_isPlanned) {
        m_plan = planSteps(*m_gait, *m_path, m_offset, m_horizon, m_surface, m_seed);
        m_easings.resize(m_gait->trunk || !m_plan.holds.empty() ? m_plan.keys.size() : 0);
        m_isRehearsed = std::vector<std::atomic<bool>>((m_easings.size() + keysInBlock() - 1) / keysInBlock());
        m_isPlanned = true;
    }
}

Pose Walker::poseAt(double time) const {
    Pose pose;
    poseAt(time, m_path->placeAt(time), pose);
    return pose;
}

void Walker::poseAt(double time, const PathPlace& place, Pose& pose) const {
    plan();
    if (time > m_horizon) {
        const double earlier = std::min(plannedTime(time), m_horizon);
        poseOnPlan(earlier, m_path->placeAt(earlier), pose);
    } else {
        poseOnPlan(time, place, pose);
    }
}

// `flatten` inlines GLM's small functions, whose calls would cost more than their arithmetic.
[[gnu::flatten]] LegStrain Walker::poseOnPlan(double time, const PathPlace& place, Pose& pose,
                                              const Passage* trial) const {
    const Gait& gait = *m_gait;
    // The path and the plan are seldom in the cache. They are read together, so that the waits for them overlap.
    const Vec3 acceleration = accelerationAt(time, place.transform.position) * m_lean;
    const StepPlan::Moment moment = m_plan.momentAt(time);
    const GaitState state = m_plan.stateAt(moment);
    // A rehearsal poses it too, so that comes before the vectors below are filled.
    const auto easingOf = [&](std::size_t key) {
        return m_easings.empty() ? nullptr : &(trial ? trial->at(key) : easingAt(key));
    };
    const Easing* before = easingOf(moment.before);
    const Easing* after = easingOf(moment.after);
    thread_local std::vector<FootStep> steps;
    steps.clear();
    for (std::size_t foot = 0; foot < gait.legs.size(); ++foot) {
        steps.push_back(m_plan.stepAt(moment, foot));
    }

    const GaitMix mix{snappedToWhole(state.mix.weight), snappedToWhole(state.mix.level),
                      snappedToWhole(state.mix.backward)};
    gait.sample(mix, state.phase, gait.trunk ? m_idling.clipTimeAt(time) : time, pose);
    if (gait.pelvis == noBone) {
        return {};
    }
    if (gait.trunk) {
        carryTrunk(time, place.yaw, state, pose);
    }

    const Transform body = place.transform * m_offset;
    thread_local std::vector<FootGoal> goals;
    goals.clear();
    for (std::size_t foot = 0; foot < gait.legs.size(); ++foot) {
        goals.push_back(footGoal(gait, foot, mix, steps[foot], body, place.yaw, state.twist));
    }
    if (goals.size() == 2) {
        steerClear(gait, steps, state.twist, goals);
    }
    Vec3 felt = glm::conjugate(body.rotation) * acceleration;
    if (before && after) {
        fitToGrade(gait, glm::mix(before->shift, after->shift, moment.share), steps, body, pose);
        const Vec2 bends = glm::mix(before->leastBends, after->leastBends, moment.share);
        for (int leg = 0; leg < 2 && bends != Vec2(0); ++leg) {
            goals[static_cast<std::size_t>(leg)].longest = std::cos(bends[leg] / 2);
        }
        // Climbing is leant into as speeding up is.
        felt.z += 3.5 * std::max(state.grade, 0.0) * m_lean;
    }
    return applyFootIk(gait, leanInto(felt, gait.legs.size()), mix, goals, pose);
}

void Walker::carryTrunk(double time, double yaw, const GaitState& state, Pose& pose) const {
    const Trunk& trunk = *m_gait->trunk;
    // Each of these faces as the hips will in that many seconds.
    const auto leadOf = [&](double seconds, double most) {
        const double turn = (m_path->yawAt(time + seconds) - yaw) / most;
        return most * turn / std::sqrt(1 + turn * turn);
    };
    const double eyes = leadOf(0.46, 1.5);
    if (eyes != 0 || state.twist != 0) {
        const double head = leadOf(0.32, 1.3);
        const double chest = leadOf(0.1, 0.45) + 0.3 * state.twist;
        trunk.turn(pose, Trunk::Hips, slightRotation(state.twist, unitY));
        trunk.turnChest(pose, chest - state.twist);
        trunk.turnHead(pose, head - chest);
        trunk.turnEyes(pose, eyes - head);
    }
    if (state.mix.weight < 1) {
        const double stillness = stillnessAt(time);
        m_idling.shiftWeight(trunk, time, stillness, pose);
        m_idling.glance(trunk, time, stillness, pose);
    }
}

double Walker::stillnessAt(double time) const {
    constexpr double readying = 0.9;
    constexpr double settling = 1.4;
    const std::vector<StepPlan::Sequence>& sequences = m_plan.sequences;
    const auto next =
        std::ranges::upper_bound(sequences.begin() + 1, sequences.end(), time, {}, &StepPlan::Sequence::start);
    const double since = next - 1 == sequences.begin() ? infinity : time - m_plan.keys[(next - 1)->lastKey].time;
    const double until = next == sequences.end() ? infinity : next->start - time;
    // It looks ahead again before its eyes lead it off.
    return easeInOut(since / settling) * easeInOut((until - 0.5) / readying);
}

double Walker::cyclesAt(double time) const {
    plan();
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
