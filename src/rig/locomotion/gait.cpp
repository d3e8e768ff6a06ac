#include "rig/locomotion/gait.h"

#include "base/contract.h"
#include "rig/locomotion/stride_cycle.h"

namespace hitmark {

namespace {

FootPose footPoseOf(const Leg& leg, const Posture& posture) {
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
            FootPose pose = footPoseOf(m_leg, m_cycle[(landing + i) % size()]);
            pose.height = lift(landing + i);
            if (i > planted) {
                const double byTime = static_cast<double>(i - planted) / static_cast<double>(size() - planted);
                pose.travel = swing > 1e-9 ? (overGround(i) - overGround(planted)) / swing : byTime;
            }
            foot.poses.push_back(pose);
        }
        return foot;
    }

private:
    std::size_t size() const { return m_cycle.size(); }
    Vec3 at(std::size_t i) const { return m_cycle[i % size()].position(m_leg.toe); }
    Vec3 velocity(std::size_t i) const { return horizontal(at(i + 1) - at(i)) * static_cast<double>(size()); }
    double lift(std::size_t i) const { return at(i).y - m_swept.min.y; }
    bool isLow(std::size_t i) const { return lift(i) <= std::max(0.35 * m_swept.size().y, 0.02 * m_leg.length); }

    /// The first sample and the length of the longest run in which the toe is low and keeps pace with the ground.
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
            if (length > best.second) {
                best = {start, length};
            }
        }
        return {best.first, std::max(best.second, size() / 10)};
    }

    const Leg& m_leg;
    const std::vector<Posture>& m_cycle;
    Bounds m_swept;
};

/// The level axis, with its sign, along which a clip that plays in place would carry the body.
Vec3 walkingAxis(const std::vector<Leg>& legs, const std::vector<Posture>& cycle) {
    Vec3 way(0);
    for (const Leg& leg : legs) {
        way += ToeTrace(leg, cycle).circulation();
    }
    if (std::abs(way.x) > std::abs(way.z)) {
        return unitX * glm::sign(way.x);
    }
    return way.z < 0 ? -unitZ : unitZ;
}

/// The legs that end in `toes`, or if there are none, those that can be found.
std::vector<Leg> legsOf(const Model& model, const std::vector<BoneIndex>& toes, const std::vector<Posture>& cycle) {
    if (toes.empty()) {
        return findLegs(model, cycle);
    }
    std::vector<Leg> legs;
    for (const BoneIndex toe : toes) {
        if (const std::optional<Leg> leg = legEndingIn(toe, cycle)) {
            legs.push_back(*leg);
        }
    }
    return legs;
}

/// The pose before `stepPhase`, and the share of the way to the next.
std::pair<std::size_t, double> placeAmongPoses(const FootCycle& foot, double stepPhase) {
    const double phase = stepPhase < 1 ? stepPhase * foot.dutyFactor : glm::mix(foot.dutyFactor, 1.0, stepPhase - 1);
    const double position = saturate(phase) * static_cast<double>(foot.poses.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(position), foot.poses.size() - 2);
    return {index, position - static_cast<double>(index)};
}

/// Gives each rotation the sign that is nearer to the one before.
void alignSigns(FootPose before, std::vector<FootPose>& poses) {
    for (FootPose& pose : poses) {
        pose.ankle *= std::copysign(1.0, glm::dot(before.ankle, pose.ankle));
        pose.toe *= std::copysign(1.0, glm::dot(before.toe, pose.toe));
        before = pose;
    }
}

} // namespace

FootPose FootCycle::poseAt(double stepPhase) const {
    const auto [index, u] = placeAmongPoses(*this, stepPhase);
    return blend(poses[index], poses[index + 1], u);
}

double FootCycle::travelAt(double stepPhase) const {
    const auto [index, u] = placeAmongPoses(*this, stepPhase);
    return glm::mix(poses[index].travel, poses[index + 1].travel, u);
}

void Pace::sample(double phase, Pose& pose) const {
    clip->sampleLooped((phase + phaseShift) * clip->duration(), RootMotion::Remove, pose);
}

Pace measurePace(const ClipPtr& clip, const std::vector<Posture>& cycle, const std::vector<Leg>& legs) {
    Vec3 travel = clip->travel();
    if (travel == Vec3(0)) {
        // The clip plays in place, so its planted feet show how fast the ground goes by.
        const Vec3 direction = walkingAxis(legs, cycle);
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
    HITMARK_ASSERT(standing && !moving.empty());
    const Model& model = standing->model();
    Gait gait{.standing = standing, .pelvis = model.skeleton.hub()};
    for (std::size_t i = 0; i < moving.size(); ++i) {
        HITMARK_ASSERT(moving[i] && moving[i]->duration() > 0);
        const bool hasGivenStride = i < strides.size() && strides[i] > 0;
        const ClipPtr clip = hasGivenStride ? moving[i] : oneStrideOf(moving[i]);
        const std::vector<Posture> cycle = sampleCycle(*clip);
        if (i == 0) {
            gait.legs = legsOf(model, toes, cycle);
        }
        gait.paces.push_back(measurePace(clip, cycle, gait.legs));
        if (hasGivenStride) {
            gait.paces.back().stride = strides[i];
        }
    }
    std::ranges::stable_sort(gait.paces, {}, &Pace::speed);

    const Posture still(model.skeleton, standing->poseAt(0, RootMotion::Remove));
    gait.trunk = gait.legs.size() == 2 ? Trunk::of(still) : std::nullopt;
    for (std::size_t leg = 0; leg < gait.legs.size(); ++leg) {
        gait.standingFeet.push_back({still.position(gait.legs[leg].toe), footPoseOf(gait.legs[leg], still)});
        for (Pace& pace : gait.paces) {
            alignSigns(gait.standingFeet[leg].pose, pace.feet[leg].poses);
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

double Gait::overstrideAt(double speed) const {
    return speed > paces.back().speed() ? std::pow(speed / paces.back().speed(), 0.58) : 1;
}

double Gait::strideAt(double speed) const {
    const GaitMix mix = mixAt(speed);
    if (legs.size() <= 2) {
        return mix.weight * overstrideAt(speed) * between(mix.level, [](const Pace& pace) { return pace.stride; });
    }
    // An animal's run is often drawn slower than its walk, to be seen, so its own cadence cannot be trusted.
    double cadence = 1 / paces.front().clip->duration();
    for (std::size_t i = 1; i < paces.size() && speed > paces[i - 1].speed(); ++i) {
        const double gain = std::max(paces[i].speed() / paces[i - 1].speed(), 1 + 1e-9);
        const double power = std::max(0.42, std::log(1 / paces[i].clip->duration() / cadence) / std::log(gain));
        cadence *= std::pow(std::min(speed / paces[i - 1].speed(), gain), power);
    }
    if (speed <= paces.front().speed()) {
        return mix.weight * paces.front().stride;
    }
    return std::min(speed, paces.back().speed()) * overstrideAt(speed) / cadence;
}

void Gait::sample(const GaitMix& mix, double phase, double time, Pose& pose) const {
    if (mix.weight <= 0) {
        standing->sampleLooped(time, RootMotion::Remove, pose);
        return;
    }
    thread_local Pose other;
    const auto sampleMoving = [&](double at, Pose& into) {
        const auto lower = static_cast<std::size_t>(mix.level);
        paces[lower].sample(at, into);
        if (const double share = mix.level - static_cast<double>(lower); share > 0 && lower + 1 < paces.size()) {
            paces[lower + 1].sample(at, other);
            blendPoses(into, other, share);
        }
    };
    sampleMoving(phase, pose);
    if (mix.backward > 0) {
        // Walking backwards is very like walking forwards with time reversed.
        thread_local Pose reversed;
        sampleMoving(-phase, reversed);
        blendPoses(pose, reversed, mix.backward);
    }
    if (mix.weight < 1) {
        standing->sampleLooped(time, RootMotion::Remove, other);
        blendPoses(pose, other, 1 - mix.weight);
    }
}

} // namespace hitmark
