#include "rig/locomotion/plants.h"

#include "rig/locomotion/footholds.h"

namespace hitmark {

namespace {

class PlantPlacer : WalkedPath {
public:
    PlantPlacer(const WalkedPath& walk, const std::vector<std::vector<FootStance>>& stances, StepPlan& plan)
        : WalkedPath(walk), m_stances(stances), m_plan(plan) {}

    void place() {
        for (std::size_t foot = 0; foot < m_stances.size(); ++foot) {
            m_plan.plants.push_back(plantsOf(foot));
        }
        if (m_footwork) {
            keepFeetApart();
        }
        if (m_surface) {
            findFootholds(m_gait, m_offset, m_surface, footfalls(), m_plan);
        }
    }

private:
    double twistAt(double time) const { return m_plan.stateAt(m_plan.momentAt(time)).twist; }
    double hipsYawAt(double time) const { return m_path.yawAt(time) + twistAt(time); }

    /// Where the foot would stand, `outward` of its usual place, if the body were held as it is at `time`.
    FootPlant underBody(std::size_t foot, double time, double outward = 0) const {
        const PathState state = pathAt(time);
        const GaitMix mix = m_gait.mixAt(speedOf(state));
        const Vec3 standing = m_gait.standingFeet[foot].toe;
        const Vec3 moving = m_gait.between(mix.level, [&](const Pace& pace) { return pace.feet[foot].neutral; });
        const Vec3 inModel = standing + horizontal(moving - standing) * mix.weight + unitX * outward;
        const double twist = twistAt(time);
        const double yaw = m_path.yawAt(time);
        return {state.position + yawRotation(yaw) * m_offset.apply(twist == 0 ? inModel : yawRotation(twist) * inModel),
                yaw + twist};
    }

    /// Along the model's +X.
    double wideningFor(std::size_t foot, const FootStance& stance) const {
        if (!m_footwork) {
            return 0;
        }
        const double middle = (stance.landing + stance.liftOff) / 2;
        const Vec3 travel = horizontal(pathAt(stance.liftOff).position - pathAt(stance.landing).position);
        const double bearing = travel == Vec3(0) ? 0 : yawOf(travel) - facingAt(middle) - twistAt(middle);
        // It is on the ground for about 0.6 of a stride.
        const double stride = glm::length(travel) / m_size / 0.6;
        return m_footwork->sideOf(foot) *
               m_footwork->widening(bearing, stride, hipsYawAt(stance.liftOff) - hipsYawAt(stance.landing));
    }

    /// In the model's space, turned with the hips.
    Vec3 ankleOn(std::size_t foot, const FootPlant& plant, double time) const {
        const Transform body = Transform{pathAt(time).position, yawRotation(m_path.yawAt(time))} * m_offset;
        const FootPose& pose = m_gait.standingFeet[foot].pose;
        return yawRotation(-twistAt(time)) * body.unapply(plant.position) -
               yawRotation(m_footwork->pivoted(foot, plant.yaw - hipsYawAt(time))) * (pose.ankle * pose.toeFromAnkle);
    }

    /// Moves each plant out, if it would crowd the other foot while both are down.
    void keepFeetApart() {
        std::array<std::size_t, 2> current{};
        for (const auto& [time, foot, index, treads, isWalkedStair] : footfalls()) {
            std::vector<FootPlant>& plants = m_plan.plants[foot];
            current[foot] = index;
            if (index == 0 || index >= m_stances[foot].size() || m_stances[foot][index].isSetDown) {
                continue;
            }
            const std::size_t other = 1 - foot;
            const FootPlant planned = plants[index];
            const double bothDownUntil =
                std::max(time, m_stances[other][std::min(current[other], m_stances[other].size() - 1)].liftOff);
            double crowding = 0;
            for (const double moment : {time, std::min(bothDownUntil, time + 0.5)}) {
                crowding = std::max(
                    crowding,
                    m_footwork->crowding(foot, ankleOn(foot, planned, moment) -
                                                   ankleOn(other, m_plan.plants[other][current[other]], moment)));
            }
            if (planned == plants[index - 1] || crowding < 0.01 * m_gait.legs[foot].length) {
                continue;
            }
            const Vec3 outward =
                yawRotation(facingAt(time) + twistAt(time)) * unitX * (m_footwork->sideOf(foot) * crowding * m_size);
            for (std::size_t same = index; same < plants.size() && plants[same] == planned; ++same) {
                plants[same].position += outward;
            }
            liftBeforeLunging(foot, index);
        }
    }

    /// A foot that had to land short is soon left behind. It pushes off early, rather than drag the hips down.
    void liftBeforeLunging(std::size_t foot, std::size_t index) {
        const FootStance& stance = m_stances[foot][index];
        const Vec3 plant = m_plan.plants[foot][index].position;
        const double reach = 0.42 * m_gait.legs[foot].length * m_size;
        const auto landed = 2 * static_cast<double>(index);
        const auto progressAt = [&](std::size_t key) -> double& { return m_plan.progress[2 * key + foot]; };
        const std::size_t first = m_plan.momentAt(stance.landing).after;
        double share = 1;
        for (std::size_t key = first; key < m_plan.keys.size() && progressAt(key) < landed + share; ++key) {
            const double time = m_plan.keys[key].time;
            const Vec3 forward = unitOr(horizontal(pathAt(time).velocity), Vec3(0));
            if (glm::dot(underBody(foot, time).position - plant, forward) > reach) {
                share = std::max(progressAt(key) - landed, 0.4);
            }
        }
        for (std::size_t key = first; share < 1 && key < m_plan.keys.size() && progressAt(key) < landed + 2; ++key) {
            const double step = progressAt(key) - landed;
            progressAt(key) = landed + (step < share ? step / share : 1 + (step - share) / (2 - share));
        }
    }

    /// On a slope a foot stands a little uphill, or the downhill leg would be the one to run out of reach. Steps on a
    /// stair are short, and need less of that.
    Vec3 uphillShift(std::size_t foot, const FootStance& stance) const {
        const PathState state = pathAt((stance.landing + stance.liftOff) / 2);
        const double grade = m_stances.size() == 2 ? gradeOf(state) : 0;
        const double share = stance.isWalkedStair ? 0.08 : 0.25;
        return unitOr(state.velocity, Vec3(0)) * (share * grade * m_gait.legs[foot].length * m_size);
    }

    /// The mean over the stance leaves the leg as much reach behind the body as before it.
    FootPlant plantFor(std::size_t foot, const FootStance& stance) const {
        const double outward = wideningFor(foot, stance);
        const FootPlant first = underBody(foot, stance.landing, outward);
        const FootPlant middle = underBody(foot, (stance.landing + stance.liftOff) / 2, outward);
        const FootPlant last = underBody(foot, stance.liftOff, outward);
        return {(first.position + 2.0 * middle.position + last.position) / 4.0 +
                    (m_surface ? uphillShift(foot, stance) : Vec3(0)),
                (first.yaw + 2 * middle.yaw + last.yaw) / 4};
    }

    /// One for each stance, and the last again, so that every step has a plant to swing to.
    std::vector<FootPlant> plantsOf(std::size_t foot) const {
        // A foot is not lifted for less than these.
        const double shortestStep = 0.02 * m_gait.legs[foot].length * m_size;
        constexpr double slightestTurn = 0.08;
        const std::vector<FootStance>& stances = m_stances[foot];
        std::vector<FootPlant> plants{underBody(foot, m_plan.keys.front().time)};
        plants.reserve(stances.size() + 1);
        for (std::size_t i = 1; i < stances.size(); ++i) {
            const FootPlant previous = plants.back();
            const FootPlant wanted = stances[i].staysPut ? previous : plantFor(foot, stances[i]);
            const bool isTooSmall = glm::distance(wanted.position, previous.position) < shortestStep &&
                                    std::abs(wanted.yaw - previous.yaw) < slightestTurn;
            plants.push_back(isTooSmall ? previous : wanted);
        }
        plants.push_back(plants.back());
        return plants;
    }

    /// In time order.
    std::vector<Footfall> footfalls() const {
        std::vector<Footfall> all;
        for (std::size_t foot = 0; foot < m_stances.size(); ++foot) {
            const std::vector<FootStance>& stances = m_stances[foot];
            for (std::size_t i = 0; i <= stances.size(); ++i) {
                const FootStance& stance = stances[std::min(i, stances.size() - 1)];
                all.push_back({i == 0 ? -infinity : stance.landing, foot, i, stance.treads, stance.isWalkedStair});
            }
        }
        std::ranges::stable_sort(all, {}, &Footfall::time);
        return all;
    }

    const std::vector<std::vector<FootStance>>& m_stances;
    StepPlan& m_plan;
};

} // namespace

void placePlants(const WalkedPath& walk, const std::vector<std::vector<FootStance>>& stances, StepPlan& plan) {
    PlantPlacer(walk, stances, plan).place();
}

} // namespace hitmark
