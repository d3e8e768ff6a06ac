// Makes a `StepPlan`. It finds when each foot lifts and lands, by walking through time; `plants.h` then finds where.

#include "rig/locomotion/step_plan.h"

#include "base/contract.h"
#include "base/seeded.h"
#include "motion/way.h"
#include "rig/locomotion/plants.h"

namespace hitmark {

namespace {

constexpr double planKeysPerSecond = 30;
constexpr double mostPlanKeys = 200'000;

class StepPlanner : WalkedPath {
public:
    StepPlanner(const Gait& gait, const Trajectory& path, const Transform& offset, const SurfaceProbe& surface,
                std::uint64_t seed)
        : WalkedPath(gait, path, offset, surface), m_habit(seeded(seed, 0, 0)),
          m_walkCadence(1 / gait.paces.front().clip->duration()), m_feet(gait.legs.size()) {}

    StepPlan plan(double until) {
        // Three cycles are enough for the blend and the feet to fall into their stride.
        const double runUp = (3 + m_habit) / m_walkCadence;
        const double end = m_path.loops() ? until + runUp : m_path.end() + 1;
        m_interval = std::max(1 / planKeysPerSecond, (end - m_path.start()) / mostPlanKeys);
        m_time = m_path.start() - (m_entersMoving ? runUp : 1);
        m_yaw = m_path.yawAt(m_time);
        m_plan.interval = m_interval;
        recordFirstKey();
        while (m_time < end || (m_isStepping && !m_path.loops())) {
            advance();
        }
        stopStepping();
        std::vector<std::vector<FootStance>> stances;
        stances.reserve(m_feet.size());
        for (FootState& foot : m_feet) {
            stances.push_back(std::move(foot.stances));
        }
        placePlants(*this, stances, m_plan);
        return std::move(m_plan);
    }

private:
    struct FootState {
        std::vector<FootStance> stances{{0, 0, true}};
        double progress = 0;      ///< As in `StepPlan::progress`.
        double progressShift = 0; ///< From `progressInPhase` to `progress`.
        double firstLiftOff = 0;  ///< The progress at which its first swing of this sequence starts.
        double lateStart = 0;     ///< How much of that swing had gone by when the sequence began.
    };

    /// Goes on by one interval. A sequence starts when the actor moves or turns, and ends once every foot has settled.
    void advance() {
        const double next = m_time + m_interval;
        const PathState midway = pathAt(m_time + m_interval / 2);
        const double speed = speedOf(midway);
        const double nextYaw = m_path.yawAt(next);
        const double turnRate = (nextYaw - m_yaw) / m_interval;
        m_yaw = nextYaw;
        if (!m_isStepping && speed == 0 && glm::distance(pathAt(next).position, pathAt(m_time).position) > 0.02) {
            setDownAt(next);
            return;
        }
        const bool isMoving = speed > 1e-6 || std::abs(turnRate) > 1e-3;
        if (!m_isStepping && !isMoving) {
            m_time = next;
            return;
        }
        if (!m_isStepping) {
            // A turn starts too gently to tell from its first moment.
            startStepping((m_path.yawAt(m_time + 0.3) - m_path.yawAt(m_time)) / 0.3);
        }
        if (isMoving) {
            m_lastMoved = next;
        }

        const std::optional<double> onStairs = cadenceOnStairs(midway);
        const double stride = strideFor(midway, speed);
        // A quick climb is a run, slow though it is over the ground.
        const double haste = onStairs ? hasteOnStairs(*onStairs, speed) : 0;
        GaitMix wanted = m_gait.mixAt(speedOf(pathAt(next)) / glm::mix(1.0, paceOnStairs, haste));
        wanted.backward = speed > 1e-6 ? easeInOut((1 - std::cos(m_bearing)) / 2) : m_state.mix.backward;
        approachMix(wanted);
        m_overstride += (m_gait.overstrideAt(speed) - m_overstride) * std::min(1.0, 6 * m_interval);
        m_state.grade += (gradeOf(midway) - m_state.grade) * std::min(1.0, 7 * m_interval);
        // Steps are shorter on a slope.
        const double onSlope = cadence(midway, speed, stride, turnRate) * (1 + 0.6 * std::abs(m_state.grade));
        const double cycles = onStairs.value_or(onSlope) * m_interval;
        m_state.phase += cycles;
        m_state.cycles += cycles * std::min(1.0, 2 * m_state.mix.weight);
        m_time = next;
        for (std::size_t foot = 0; foot < m_feet.size(); ++foot) {
            moveFoot(foot);
        }
        recordKey();

        const auto hasSettled = [&](const FootState& foot) { return foot.stances.back().landing >= m_lastMoved; };
        const bool isStanding = m_state.mix.weight == 0 && m_state.mix.level == 0 && m_state.twist == 0;
        if (!isMoving && isStanding && std::ranges::all_of(m_feet, hasSettled)) {
            stopStepping();
        }
    }

    /// Where the path jumps, as it does at the end of a ride, the feet start afresh.
    void setDownAt(double time) {
        m_time = m_lastMoved = time;
        startStepping(0);
        for (FootState& foot : m_feet) {
            foot.stances.back().staysPut = false;
            foot.stances.back().isSetDown = true;
        }
    }

    /// Also turns the hips toward a way that is not straight ahead.
    double strideFor(const PathState& state, double speed) {
        const double forward = m_gait.strideAt(speed);
        if (!m_footwork) {
            return forward;
        }
        const bool travels = glm::length(horizontal(state.velocity)) > 1e-6;
        const double bearing = travels ? wrapAngle(yawOf(state.velocity) - facingAt(m_time + m_interval / 2)) : 0;
        m_goesBackwards =
            travels && (m_state.twist == 0 ? willGoBackwards() : m_goesBackwards != swingsHipsRound(bearing));
        const double twist = m_gait.trunk ? m_footwork->hipTwist(bearing, speed, m_goesBackwards) : 0;
        const double largestChange = 3.2 * m_interval;
        m_state.twist +=
            std::clamp((std::abs(twist) < 0.02 ? 0 : twist) - m_state.twist, -largestChange, largestChange);
        m_bearing = std::abs(bearing) < 0.03 ? 0 : bearing - m_state.twist;
        // While the hips swing round at speed, it takes a wide step or two rather than a flurry.
        return travels && m_bearing != 0 ? std::max(m_footwork->strideToward(m_bearing, forward),
                                                    std::min(0.6 * forward, speed / (1.5 * m_walkCadence)))
                                         : forward;
    }

    /// Whether this is the moment to change between going forwards and backwards. The hips pass through sideways, where
    /// the legs can open but not cross, so it waits until the trailing foot has the weight, and pivots on that.
    bool swingsHipsRound(double bearing) const {
        // Dead sideways it keeps to whichever it was doing.
        const auto isPast = [&](double angle, double margin) {
            return (m_goesBackwards ? -1 : 1) * (std::abs(angle) - pi / 2) > glm::radians(margin);
        };
        const double soon = m_time + 0.35;
        const Vec3 velocity = horizontal(pathAt(soon).velocity);
        if (!isPast(velocity == Vec3(0) ? bearing : wrapAngle(yawOf(velocity) - facingAt(soon)), 21)) {
            return false;
        }
        const std::size_t trailing = m_footwork && m_footwork->sideOf(0) * bearing < 0 ? 0 : 1;
        const double stepPhase = 2 * fraction(m_feet[trailing].progress / 2);
        const bool bearsWeight = stepPhase > 0.2 && stepPhase < 0.8;
        return isPast(bearing, 50) || (isPast(bearing, -55) && bearsWeight);
    }

    /// Of one who goes sideways, whichever it is going to do next.
    bool willGoBackwards() const {
        for (int quarter = 0; quarter < 40; ++quarter) {
            const double time = m_time + m_interval / 2 + quarter / 4.0;
            const Vec3 velocity = horizontal(pathAt(time).velocity);
            const double ahead = velocity == Vec3(0) ? 1 : std::cos(yawOf(velocity) - facingAt(time));
            if (std::abs(ahead) > 0.35) {
                return ahead < 0;
            }
        }
        return false;
    }

    /// However suddenly the speed changes, one clip takes a quarter of a second to give way to another.
    void approachMix(const GaitMix& wanted) {
        const double largestChange = 4 * m_interval;
        m_state.mix.weight += std::clamp(wanted.weight - m_state.mix.weight, -largestChange, largestChange);
        m_state.mix.level += std::clamp(wanted.level - m_state.mix.level, -largestChange, largestChange);
        const double reversal = wanted.backward - m_state.mix.backward;
        m_state.mix.backward +=
            m_state.mix.weight < 0.1 ? reversal : std::clamp(reversal, -largestChange / 2, largestChange / 2);
    }

    /// In cycles a second. Distance sets it, except that starting, stopping and turning need brisk steps however short
    /// they are.
    double cadence(const PathState& state, double speed, double stride, double turnRate) {
        const double byDistance = speed > 1e-6 ? speed / stride : m_walkCadence;
        const double speedingUp = std::abs(glm::dot(state.acceleration, unitOr(state.velocity, Vec3(0))));
        // In walking cadences: 1 from 0.5 m/s² up, and up to 1.5 for a turn of 1 to 2.5 radians a second.
        const double urgency = saturate(speedingUp / 0.5) + 1.5 * saturate((std::abs(turnRate) - 1) / 1.5);
        const double brisk = m_feet.empty() ? 0 : std::min(urgency, 1.5) * m_walkCadence;
        // It dies away gradually, so that a step is not slowed in mid-air.
        m_briskCadence = std::max(brisk, m_briskCadence - 3 * m_walkCadence * m_interval);
        return std::max(byDistance, m_briskCadence);
    }

    /// That which puts a foot on each tread, or on every second. Nothing off the stairs, or on four legs.
    std::optional<double> cadenceOnStairs(const PathState& state) {
        const std::optional<double> depth =
            m_surface && m_feet.size() == 2 ? treadDepthAt(m_surface, state.position, state.velocity) : std::nullopt;
        m_treads = 0;
        if (!depth) {
            return std::nullopt;
        }
        const double treadsPerSecond = glm::length(horizontal(state.velocity)) / *depth;
        // Short legs patter where long ones would bound.
        const double mostStepsPerSecond = 4.4 * std::max(1.0, 0.78 / (m_gait.legs.front().length * m_size));
        const int treads = treadsPerSecond > mostStepsPerSecond ? 2 : 1;
        m_treads = state.velocity.y > 0 ? treads : -treads;
        // At the start or the end of a climb, the feet still have to come together. In the middle of a slow one, such
        // haste would take them up the flight ahead of the body.
        const double speedingUp = std::abs(glm::dot(state.acceleration, unitOr(state.velocity, Vec3(0))));
        return std::max(treadsPerSecond / (2 * treads), glm::mix(0.15, 0.4, saturate(speedingUp)) * m_walkCadence);
    }

    /// From 0 for a walk to 1 for a run. A walker is quick for a moment at each end of a flight, which does not count.
    double hasteOnStairs(double cycles, double speed) const {
        if (std::abs(m_treads) > 1) {
            return 1;
        }
        const double sustained = std::min({speed, speedOf(pathAt(m_time - 0.35)), speedOf(pathAt(m_time + 0.35))});
        const double stepsPerSecond = 2 * cycles * sustained / std::max(speed, 1e-6);
        return saturate((stepsPerSecond - 2.4) / 2);
    }

    /// What the gait's phase alone makes of a foot: 2k as it lands for the k-th time, and 2k + 1 as it lifts.
    double progressInPhase(std::size_t foot) const {
        const double level = m_state.mix.level;
        // A longer stride is a longer flight, since a leg reaches no further.
        const double stance =
            m_gait.between(level, [&](const Pace& pace) { return pace.feet[foot].dutyFactor; }) / m_overstride;
        const double midStance = m_gait.between(level, [&](const Pace& pace) { return pace.feet[foot].midStance; });
        const double sinceLanding = m_state.phase - midStance + stance / 2;
        const double landings = std::floor(sinceLanding);
        const double within = sinceLanding - landings;
        const double stepPhase = within < stance ? within / stance : 1 + (within - stance) / (1 - stance);
        return 2 * landings + stepPhase;
    }

    /// The foot on the inside of a turn leads, or that on the side to which it steps, so that the legs open rather than
    /// cross. On a straight it is a matter of habit.
    std::size_t leadingFoot(double turnRate) const {
        const double sideways = std::sin(yawOf(pathAt(m_time + m_interval).velocity) - facingAt(m_time));
        double inside = m_habit < 0.5 ? -1 : 1;
        if (std::abs(turnRate) > 0.3) {
            inside = std::copysign(1.0, turnRate);
        } else if (std::abs(sideways) > 0.3 && pathAt(m_time + m_interval).velocity != Vec3(0)) {
            inside = std::copysign(1.0, sideways);
        }
        const auto leader = std::ranges::max_element(
            m_gait.standingFeet, {}, [&](const Gait::StandingFoot& foot) { return inside * foot.toe.x; });
        return static_cast<std::size_t>(leader - m_gait.standingFeet.begin());
    }

    void startStepping(double turnRate) {
        m_isStepping = true;
        m_briskCadence = 0;
        m_state.phase = std::ceil(m_state.phase) + 1;
        if (!m_feet.empty()) {
            // Just before the leading foot lifts.
            const FootCycle& lead = m_gait.paces.front().feet[leadingFoot(turnRate)];
            m_state.phase += lead.midStance + lead.dutyFactor / 2 - 1e-9;
        }
        for (std::size_t i = 0; i < m_feet.size(); ++i) {
            FootState& foot = m_feet[i];
            const double inPhase = progressInPhase(i);
            const double stepPhase = 2 * fraction(inPhase / 2);
            foot.stances.push_back({m_time, m_time, true});
            foot.progress = 2 * static_cast<double>(foot.stances.size() - 1);
            foot.progressShift = foot.progress - (inPhase - stepPhase);
            foot.firstLiftOff = foot.progress + 1;
            // A foot that would be late in its swing stays down; one early in it hurries through what is left.
            if (stepPhase > 1.6) {
                foot.progressShift -= 2;
                foot.lateStart = 0;
            } else {
                foot.lateStart = std::max(0.0, stepPhase - 1);
                foot.progress += std::min(stepPhase, 1.0);
            }
        }
        recordFirstKey();
    }

    /// Brings a foot up to the gait's phase, and notes each landing and lift-off that it passes.
    void moveFoot(std::size_t index) {
        FootState& foot = m_feet[index];
        double progress = progressInPhase(index) + foot.progressShift;
        if (progress > foot.firstLiftOff && progress < foot.firstLiftOff + 1) {
            const double swing = progress - foot.firstLiftOff;
            progress = foot.firstLiftOff + saturate((swing - foot.lateStart) / (1 - foot.lateStart));
        }
        // Bounded, so that a speed beyond all reason cannot fill the memory with footfalls.
        progress = std::clamp(progress, foot.progress, foot.progress + 4);
        for (long event = static_cast<long>(foot.progress) + 1; static_cast<double>(event) <= progress; ++event) {
            const double time =
                m_time - m_interval * (progress - static_cast<double>(event)) / (progress - foot.progress);
            if (event % 2 == 0) {
                foot.stances.push_back({.landing = time, .treads = m_treads, .isWalkedStair = std::abs(m_treads) == 1});
            } else {
                FootStance& stance = foot.stances.back();
                stance.liftOff = time;
                stance.isWalkedStair = stance.isWalkedStair || (std::abs(m_treads) == 1 && !stance.staysPut);
            }
        }
        foot.progress = progress;
    }

    void stopStepping() {
        m_isStepping = false;
        for (FootState& foot : m_feet) {
            foot.stances.back().liftOff = std::min(foot.stances.back().liftOff, m_time);
        }
    }

    void recordFirstKey() {
        m_plan.sequences.push_back({m_time, m_plan.keys.size()});
        recordKey();
    }

    void recordKey() {
        m_plan.sequences.back().lastKey = m_plan.keys.size();
        m_plan.keys.push_back({m_time, m_state});
        for (const FootState& foot : m_feet) {
            m_plan.progress.push_back(foot.progress);
        }
    }

    double m_habit; ///< From 0 to 1, by the seed.
    double m_walkCadence;
    std::vector<FootState> m_feet;

    StepPlan m_plan;
    double m_interval = 0;
    double m_time = 0;
    double m_yaw = 0; ///< The path's, at `m_time`.
    GaitState m_state;
    double m_lastMoved = 0;
    double m_bearing = 0; ///< Of its way, from its hips.
    bool m_goesBackwards = false;
    double m_overstride = 1;
    double m_briskCadence = 0;
    int m_treads = 0; ///< That a step takes just now; below 0 on the way down.
    bool m_isStepping = false;
};

} // namespace

StepPlan planSteps(const Gait& gait, const Trajectory& path, const Transform& offset, double until,
                   const SurfaceProbe& surface, std::uint64_t seed) {
    HITMARK_ASSERT(!gait.paces.empty() && gait.standingFeet.size() == gait.legs.size());
    HITMARK_ASSERT(!path.loops() || until < infinity);
    return StepPlanner(gait, path, offset, surface, seed).plan(until);
}

} // namespace hitmark
