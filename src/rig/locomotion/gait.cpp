#include "rig/locomotion/gait.h"

namespace hitmark {

namespace {

FootShape shapeOf(const Leg& leg, const Posture& posture) {
    const Quat ankle = posture.rotation(leg.limb.end);
    return {0, 0, ankle, posture.rotation(leg.toe),
            glm::conjugate(ankle) * (posture.position(leg.toe) - posture.position(leg.limb.end))};
}

/// One toe's way through a cycle, at evenly spaced phases.
class ToeTrace {
public:
    ToeTrace(const Leg& leg, const std::vector<Posture>& cycle) : m_leg(leg), m_cycle(cycle) {
        for (std::size_t i = 0; i < size(); ++i) {
            m_swept.add(at(i));
        }
    }

    /// Points the way the body goes: the ankle is higher on its way forward than on its way back.
    Vec3 circulation() const {
        Vec3 sum(0);
        for (std::size_t i = 0; i < size(); ++i) {
            const Vec3 from = m_cycle[i].position(m_leg.limb.end);
            const Vec3 to = m_cycle[(i + 1) % size()].position(m_leg.limb.end);
            sum += horizontal(to - from) * (from.y + to.y);
        }
        return sum;
    }

    /// In metres a cycle: the toe's usual speed against `direction` while it is at its lowest.
    Vec3 travel(const Vec3& direction) const {
        std::vector<double> speeds;
        for (std::size_t i = 0; i < size(); ++i) {
            if (isLow(i) && glm::dot(velocity(i), direction) < 0) {
                speeds.push_back(-glm::dot(velocity(i), direction));
            }
        }
        std::ranges::sort(speeds);
        return speeds.empty() ? Vec3(0) : direction * speeds[speeds.size() / 2];
    }

    FootCycle cycle(const Vec3& travel) const {
        const auto [landing, planted] = longestStance(travel);
        const auto count = static_cast<double>(size());
        FootCycle foot{(static_cast<double>(landing) + static_cast<double>(planted) / 2) / count,
                       static_cast<double>(planted) / count, (at(landing) + at(landing + planted)) / 2.0};
        const Vec3 direction = unitOr(travel, unitZ);
        const auto overGround = [&](std::size_t i) {
            return glm::dot(at(landing + i) + travel * (static_cast<double>(i) / count), direction);
        };
        const double swing = overGround(size()) - overGround(planted);
        for (std::size_t i = 0; i <= size(); ++i) {
            FootShape shape = shapeOf(m_leg, m_cycle[(landing + i) % size()]);
            shape.height = lift(landing + i);
            if (i > planted) {
                shape.progress = swing > 1e-9
                                     ? (overGround(i) - overGround(planted)) / swing
                                     : static_cast<double>(i - planted) / static_cast<double>(size() - planted);
            }
            foot.shapes.push_back(shape);
        }
        return foot;
    }

private:
    std::size_t size() const { return m_cycle.size(); }
    Vec3 at(std::size_t i) const { return m_cycle[i % size()].position(m_leg.toe); }
    Vec3 velocity(std::size_t i) const { return horizontal(at(i + 1) - at(i)) * static_cast<double>(size()); }
    double lift(std::size_t i) const { return at(i).y - m_swept.min.y; }
    bool isLow(std::size_t i) const { return lift(i) <= std::max(0.35 * m_swept.size().y, 0.02 * m_leg.length); }

    std::pair<std::size_t, std::size_t> longestStance(const Vec3& travel) const {
        const auto isPlanted = [&](std::size_t i) {
            return isLow(i) && isLow(i + 1) && -glm::dot(velocity(i), travel) > 0.6 * glm::dot(travel, travel);
        };
        std::pair<std::size_t, std::size_t> best{0, 0};
        for (std::size_t start = 0; start < size(); ++start) {
            std::size_t length = 0;
            while (length < size() * 4 / 5 && isPlanted(start + length)) {
                ++length;
            }
            best = length > best.second ? std::pair(start, length) : best;
        }
        return {best.first, std::max(best.second, size() / 10)};
    }

    const Leg& m_leg;
    const std::vector<Posture>& m_cycle;
    Bounds m_swept;
};

/// The shape before `step`, and the share of the way to the next.
std::pair<std::size_t, double> placeAmongShapes(const FootCycle& foot, double step) {
    const double phase = step < 1 ? step * foot.stance : glm::mix(foot.stance, 1.0, step - 1);
    const double position = saturate(phase) * static_cast<double>(foot.shapes.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(position), foot.shapes.size() - 2);
    return {index, position - static_cast<double>(index)};
}

/// Gives each rotation the sign that is nearer to the one before.
void alignSigns(FootShape before, std::vector<FootShape>& shapes) {
    for (FootShape& shape : shapes) {
        shape.ankle *= std::copysign(1.0, glm::dot(before.ankle, shape.ankle));
        shape.toe *= std::copysign(1.0, glm::dot(before.toe, shape.toe));
        before = shape;
    }
}

} // namespace

FootShape FootCycle::at(double step) const {
    const auto [index, u] = placeAmongShapes(*this, step);
    return blend(shapes[index], shapes[index + 1], u);
}

double FootCycle::progressAt(double step) const {
    const auto [index, u] = placeAmongShapes(*this, step);
    return glm::mix(shapes[index].progress, shapes[index + 1].progress, u);
}

Pose Pace::poseAt(double phase) const {
    Pose pose;
    sample(phase, pose);
    return pose;
}

void Pace::sample(double phase, Pose& pose) const {
    clip->sampleLooped((phase + phaseShift) * clip->duration(), RootMotion::Remove, pose);
}

Pace measurePace(const ClipPtr& clip, const std::vector<Posture>& cycle, const std::vector<Leg>& legs) {
    Vec3 travel = clip->travel();
    if (travel == Vec3(0)) {
        Vec3 way(0);
        for (const Leg& leg : legs) {
            way += ToeTrace(leg, cycle).circulation();
        }
        const Vec3 direction =
            std::abs(way.z) >= std::abs(way.x) ? unitZ * (way.z < 0 ? -1.0 : 1.0) : unitX * glm::sign(way.x);
        for (const Leg& leg : legs) {
            travel += ToeTrace(leg, cycle).travel(direction) / static_cast<double>(legs.size());
        }
    }
    Pace pace{clip, glm::length(travel), unitOr(travel, Vec3(0))};
    if (pace.stride < 1e-9) {
        // Most walkers' stride is about four fifths of their height.
        pace.stride = std::max(0.8 * clip->model().bounds.size().y, 1e-3);
    }
    for (const Leg& leg : legs) {
        pace.feet.push_back(ToeTrace(leg, cycle).cycle(travel));
    }
    pace.phaseShift = legs.empty() ? 0 : pace.feet.front().midStance;
    for (FootCycle& foot : pace.feet) {
        foot.midStance = fraction(foot.midStance - pace.phaseShift);
    }
    return pace;
}

Gait Gait::make(const ClipPtr& standing, const std::vector<ClipPtr>& moving, const std::vector<BoneIndex>& toes,
                const std::vector<double>& strides) {
    const Model& model = standing->model();
    Gait gait{.standing = standing, .hub = model.skeleton.hub()};
    for (std::size_t i = 0; i < moving.size(); ++i) {
        const std::vector<Posture> cycle = sampleCycle(*moving[i]);
        if (i == 0) {
            gait.legs = toes.empty() ? findLegs(model, cycle) : std::vector<Leg>();
            for (const BoneIndex toe : toes) {
                if (const std::optional<Leg> leg = legEndingIn(toe, cycle)) {
                    gait.legs.push_back(*leg);
                }
            }
        }
        gait.paces.push_back(measurePace(moving[i], cycle, gait.legs));
        if (i < strides.size() && strides[i] > 0) {
            gait.paces.back().stride = strides[i];
        }
    }
    std::ranges::stable_sort(gait.paces, {}, &Pace::speed);

    const Posture still(model.skeleton, standing->poseAt(0, RootMotion::Remove));
    for (std::size_t leg = 0; leg < gait.legs.size(); ++leg) {
        gait.standingFeet.push_back({still.position(gait.legs[leg].toe), shapeOf(gait.legs[leg], still)});
        for (Pace& pace : gait.paces) {
            alignSigns(gait.standingFeet[leg].shape, pace.feet[leg].shapes);
        }
        // Between clips a foot's phase must shift the short way round.
        for (std::size_t i = 1; i < gait.paces.size(); ++i) {
            double& phase = gait.paces[i].feet[leg].midStance;
            phase -= std::round(phase - gait.paces[i - 1].feet[leg].midStance);
        }
    }
    return gait;
}

GaitMix Gait::mixAt(double speed) const {
    // Below its own speed the slowest clip fades toward standing, which shortens its steps as a slow walker's are.
    const double share = saturate(speed / paces.front().speed());
    GaitMix mix{share * (2 - share)};
    for (std::size_t i = 1; i < paces.size(); ++i) {
        const double slower = paces[i - 1].speed();
        mix.level += easeInOut((speed - slower) / std::max(paces[i].speed() - slower, 1e-6));
    }
    return mix;
}

void Gait::sample(const GaitMix& mix, double phase, double time, Pose& pose) const {
    if (mix.weight <= 0) {
        standing->sampleLooped(time, RootMotion::Remove, pose);
        return;
    }
    thread_local Pose other;
    const auto lower = static_cast<std::size_t>(mix.level);
    paces[lower].sample(phase, pose);
    if (const double share = mix.level - static_cast<double>(lower); share > 0 && lower + 1 < paces.size()) {
        paces[lower + 1].sample(phase, other);
        blendPoses(pose, other, share);
    }
    if (mix.weight < 1) {
        standing->sampleLooped(time, RootMotion::Remove, other);
        blendPoses(pose, other, 1 - mix.weight);
    }
}

} // namespace hitmark
