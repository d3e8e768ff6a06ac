#include "rig/locomotion/step_plan.h"

namespace hitmark {

namespace {

constexpr double beatsPerSecond = 30;
constexpr double mostBeats = 200'000;

/// Steps through time in bouts. A bout starts when the actor moves or turns, and ends once every foot has settled.
class StepPlanner {
public:
    StepPlanner(const Gait& gait, const Trajectory& path, const Transform& offset)
        : m_gait(gait), m_path(path), m_offset(offset), m_size(std::max(std::abs(offset.scale.z), 1e-6)),
          m_walkCadence(1 / gait.paces.front().clip->duration()),
          m_runsIn(path.start() <= 0 && path.stateAt(path.start()).velocity != Vec3(0)), m_feet(gait.legs.size()) {
        m_plan.feet.resize(m_feet.size());
    }

    StepPlan plan(double until) {
        const double end = m_path.loops() ? until + 3 / m_walkCadence : m_path.end() + 1;
        m_interval = std::max(1 / beatsPerSecond, (end - m_path.start()) / mostBeats);
        m_now.time = m_path.start() - (m_runsIn ? 3 / m_walkCadence : 1);
        m_plan.interval = m_interval;
        recordStart();
        while (m_now.time < end || (m_inBout && !m_path.loops())) {
            advance();
        }
        endBout();
        for (std::size_t foot = 0; foot < m_feet.size(); ++foot) {
            placePlants(foot);
        }
        return std::move(m_plan);
    }

private:
    struct Stance {
        double down = 0;
        double up = infinity;
        bool staysPut = false; ///< The swing before it was not a real step.
    };
    struct FootState {
        std::vector<Stance> stances{{0, 0, true}};
        double step = 0;
        double stepShift = 0; ///< From the phase's own count of steps to this foot's.
        double lateStart = 0; ///< How much of its first swing had gone by when the bout began.
        double firstLift = 0;
    };

    /// An actor who is already moving when the scene starts has been walking straight before it.
    PathState stateAt(double time) const {
        if (!m_runsIn || time >= m_path.start()) {
            return m_path.stateAt(time);
        }
        const PathState first = m_path.stateAt(m_path.start());
        return {first.position + first.velocity * (time - m_path.start()), first.velocity};
    }

    void advance() {
        const double next = m_now.time + m_interval;
        const PathState state = stateAt(m_now.time + m_interval / 2);
        const double speed = glm::length(state.velocity) / m_size;
        const double turnRate = (m_path.yawAt(next) - m_path.yawAt(m_now.time)) / m_interval;
        const bool active = speed > 1e-6 || std::abs(turnRate) > 1e-3;
        if (!m_inBout && !active) {
            m_now.time = next;
            return;
        }
        if (!m_inBout) {
            beginBout(turnRate);
        }
        m_lastActive = active ? next : m_lastActive;

        const GaitMix wanted = m_gait.mixAt(glm::length(stateAt(next).velocity) / m_size);
        const auto approach = [&](double& value, double goal) {
            value += std::clamp(goal - value, -4 * m_interval, 4 * m_interval);
        };
        approach(m_now.mix.weight, wanted.weight);
        approach(m_now.mix.level, wanted.level);
        const double cycles = cadence(state, speed, turnRate) * m_interval;
        m_now.phase += cycles;
        m_now.cycles += cycles * std::min(1.0, 2 * m_now.mix.weight);
        m_now.time = next;
        for (std::size_t foot = 0; foot < m_feet.size(); ++foot) {
            moveFoot(foot);
        }
        record();
        const auto settled = [&](const FootState& foot) { return foot.stances.back().down >= m_lastActive; };
        if (!active && m_now.mix.weight == 0 && m_now.mix.level == 0 && std::ranges::all_of(m_feet, settled)) {
            endBout();
        }
    }

    /// Distance sets the cadence, except that starting, stopping and turning need brisk steps however short they are.
    double cadence(const PathState& state, double speed, double turnRate) {
        const GaitMix mix = m_gait.mixAt(speed);
        const double stride = mix.weight * m_gait.between(mix.level, [](const Pace& pace) { return pace.stride; });
        const double byDistance = speed > 1e-6 ? speed / stride : m_walkCadence;
        const double speedingUp = std::abs(glm::dot(state.acceleration, unitOr(state.velocity, Vec3(0))));
        const double urgency = saturate(speedingUp / 0.5) + 1.5 * saturate((std::abs(turnRate) - 1) / 1.5);
        const double brisk = m_feet.empty() ? 0 : std::min(urgency, 1.5) * m_walkCadence;
        m_briskCadence = std::max(brisk, m_briskCadence - 3 * m_walkCadence * m_interval);
        return std::max(byDistance, m_briskCadence);
    }

    /// 2k at the landing of this foot's k-th stance in the phase, and 2k + 1 as it lifts.
    double stepInPhase(std::size_t foot) const {
        const double stance = m_gait.between(m_now.mix.level, [&](const Pace& pace) { return pace.feet[foot].stance; });
        const double middle =
            m_gait.between(m_now.mix.level, [&](const Pace& pace) { return pace.feet[foot].midStance; });
        const double cycles = m_now.phase - middle + stance / 2;
        const double within = fraction(cycles);
        return 2 * std::floor(cycles) + (within < stance ? within / stance : 1 + (within - stance) / (1 - stance));
    }

    void beginBout(double turnRate) {
        m_inBout = true;
        m_briskCadence = 0;
        m_now.phase = std::ceil(m_now.phase) + 1;
        if (!m_feet.empty()) {
            // The foot on the inside of a turn leads, so that the legs open rather than cross.
            const auto inside = std::ranges::max_element(m_gait.standingFeet, {}, [&](const Gait::StandingFoot& foot) {
                return turnRate < -0.02 ? -foot.toe.x : foot.toe.x;
            });
            const FootCycle& lead =
                m_gait.paces.front().feet[static_cast<std::size_t>(inside - m_gait.standingFeet.begin())];
            m_now.phase += lead.midStance + lead.stance / 2 - 1e-9;
        }
        for (std::size_t i = 0; i < m_feet.size(); ++i) {
            FootState& foot = m_feet[i];
            const double count = stepInPhase(i);
            const double within = 2 * fraction(count / 2);
            // A foot that would be late in its swing stays down; one early in it hurries through what is left.
            const bool sitsOut = within > 1.6;
            foot.stances.push_back({m_now.time, m_now.time, true});
            foot.step = 2 * static_cast<double>(foot.stances.size() - 1);
            foot.stepShift = foot.step - (count - within) - (sitsOut ? 2 : 0);
            foot.firstLift = foot.step + 1;
            foot.lateStart = sitsOut ? 0 : std::max(0.0, within - 1);
            foot.step += sitsOut ? 0 : std::min(within, 1.0);
        }
        recordStart();
    }

    void moveFoot(std::size_t index) {
        FootState& foot = m_feet[index];
        double step = stepInPhase(index) + foot.stepShift;
        if (step > foot.firstLift && step < foot.firstLift + 1) {
            step = foot.firstLift + saturate((step - foot.firstLift - foot.lateStart) / (1 - foot.lateStart));
        }
        // Bounded, so that a speed beyond all reason cannot fill the memory with footfalls.
        step = std::clamp(step, foot.step, foot.step + 4);
        for (auto event = static_cast<long>(std::floor(foot.step)) + 1; static_cast<double>(event) <= step; ++event) {
            const double time = m_now.time - m_interval * (step - static_cast<double>(event)) / (step - foot.step);
            if (event % 2 == 0) {
                foot.stances.push_back({time});
            } else {
                foot.stances.back().up = time;
            }
        }
        foot.step = step;
    }

    void endBout() {
        m_inBout = false;
        for (FootState& foot : m_feet) {
            foot.stances.back().up = std::min(foot.stances.back().up, m_now.time);
        }
    }

    void recordStart() {
        m_plan.bouts.push_back({m_now.time, m_plan.beats.size()});
        record();
    }

    void record() {
        m_plan.bouts.back().last = m_plan.beats.size();
        m_plan.beats.push_back(m_now);
        for (std::size_t foot = 0; foot < m_feet.size(); ++foot) {
            m_plan.feet[foot].steps.push_back(m_feet[foot].step);
        }
    }

    /// Where the foot would stand if the body were held as it is at `time`.
    StepPlan::Plant underBody(std::size_t foot, double time) const {
        const PathState state = stateAt(time);
        const GaitMix mix = m_gait.mixAt(glm::length(state.velocity) / m_size);
        const Vec3 standing = m_gait.standingFeet[foot].toe;
        const Vec3 moving = m_gait.between(mix.level, [&](const Pace& pace) { return pace.feet[foot].neutral; });
        const double yaw = m_path.yawAt(time);
        return {state.position +
                    yawRotation(yaw) * m_offset.apply(standing + horizontal(moving - standing) * mix.weight),
                yaw};
    }

    void placePlants(std::size_t foot) {
        std::vector<StepPlan::Plant>& plants = m_plan.feet[foot].plants;
        const double shortestStep = 0.02 * m_gait.legs[foot].length * m_size;
        for (const Stance& stance : m_feet[foot].stances) {
            if (plants.empty()) {
                plants.push_back(underBody(foot, m_plan.beats.front().time));
                continue;
            }
            // The mean over the stance leaves the leg as much reach behind the body as before it.
            const StepPlan::Plant down = underBody(foot, stance.down);
            const StepPlan::Plant middle = underBody(foot, (stance.down + stance.up) / 2);
            const StepPlan::Plant up = underBody(foot, stance.up);
            const StepPlan::Plant mean{(down.position + 2.0 * middle.position + up.position) / 4.0,
                                       (down.yaw + 2 * middle.yaw + up.yaw) / 4};
            const bool tooSmall = glm::distance(mean.position, plants.back().position) < shortestStep &&
                                  std::abs(mean.yaw - plants.back().yaw) < 0.08;
            plants.push_back(stance.staysPut || tooSmall ? plants.back() : mean);
        }
        plants.push_back(plants.back());
    }

    const Gait& m_gait;
    const Trajectory& m_path;
    Transform m_offset;
    double m_size;
    double m_walkCadence;
    bool m_runsIn;
    std::vector<FootState> m_feet;

    StepPlan m_plan;
    StepPlan::Beat m_now;
    double m_interval = 0;
    double m_lastActive = 0;
    double m_briskCadence = 0;
    bool m_inBout = false;
};

} // namespace

std::size_t StepPlan::beatAt(double time) const {
    const Bout& bout = *(std::ranges::upper_bound(bouts.begin() + 1, bouts.end(), time, {}, &Bout::start) - 1);
    const double elapsed = (time - bout.start) / interval;
    return bout.first +
           (elapsed > 0 ? static_cast<std::size_t>(std::min(elapsed, static_cast<double>(bout.last - bout.first))) : 0);
}

StepPlan planSteps(const Gait& gait, const Trajectory& path, const Transform& offset, double until) {
    return StepPlanner(gait, path, offset).plan(until);
}

} // namespace hitmark
