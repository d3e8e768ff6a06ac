#include "rig/locomotion/legs.h"

#include "base/contract.h"
#include "rig/body/body.h"
#include "rig/body/stand_ins.h"

namespace hitmark {

namespace {

Bounds sweptBy(BoneIndex bone, const std::vector<Posture>& cycle) {
    Bounds swept;
    for (const Posture& posture : cycle) {
        swept.add(posture.position(bone));
    }
    return swept;
}

/// How many bones the longest chain down from `top` has, `top` included.
std::size_t depthBelow(BoneIndex top, const Skeleton& skeleton) {
    std::vector<std::size_t> depths(skeleton.size(), 0);
    depths[top] = 1;
    for (BoneIndex bone = top + 1; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        if (parent != noBone && depths[parent] > 0) {
            depths[bone] = depths[parent] + 1;
        }
    }
    return std::ranges::max(depths);
}

/// Where the knee points on average over the cycle, in the thigh's frame; forward, if it never bends.
Vec3 usualPole(const Limb& limb, const std::vector<Posture>& cycle) {
    Vec3 sum(0);
    for (const Posture& posture : cycle) {
        const Vec3 hip = posture.position(limb.upper);
        const Vec3 axis = unitOr(posture.position(limb.end) - hip, -unitY);
        sum += glm::conjugate(posture.rotation(limb.upper)) * across(posture.position(limb.middle) - hip, axis);
    }
    return unitOr(sum, glm::conjugate(cycle.front().rotation(limb.upper)) * unitZ);
}

/// From the top of the limb down to `toe`. The limb ends where another sizeable part of the body branches off.
std::vector<BoneIndex> chainAbove(BoneIndex toe, const Skeleton& skeleton) {
    std::vector<BoneIndex> chain{toe};
    for (BoneIndex above = skeleton[toe].parent; above != noBone; above = skeleton[above].parent) {
        const auto isOtherLimb = [&](BoneIndex child) {
            return child != chain.front() && depthBelow(child, skeleton) >= 3;
        };
        if (chain.size() >= 3 && std::ranges::any_of(skeleton.children(above), isOtherLimb)) {
            break;
        }
        chain.insert(chain.begin(), above);
    }
    return chain;
}

Leg legOf(const Limb& limb, BoneIndex toe, const std::vector<Posture>& cycle) {
    const Skeleton& skeleton = cycle.front().skeleton();
    Leg leg{limb, toe};
    leg.hasTwistBones = skeleton[limb.middle].parent != limb.upper || skeleton[limb.end].parent != limb.middle;
    leg.limb.poleHint = usualPole(leg.limb, cycle);
    leg.length = leg.limb.length(cycle.front());
    leg.swingHeight = 0.06 * leg.length;
    // The toe rises on an arc of swingHeight·sin(π·swing), and is clear once that passes this many metres.
    constexpr double clearance = 0.0055;
    leg.liftOffShare = std::asin(std::min(clearance / leg.swingHeight, 0.4)) / pi;
    return leg;
}

/// Empty unless each hangs together from the hip to the toe.
std::vector<Leg> humanoidLegsOf(const std::vector<Posture>& cycle) {
    const Skeleton& skeleton = cycle.front().skeleton();
    std::vector<Leg> legs;
    for (const Body::Side& side : Body(skeleton.bodyParts).sides) {
        const BoneIndex foot = standInFor(skeleton, side.foot);
        const BoneIndex toe = side.toe == noBone ? foot : standInFor(skeleton, side.toe);
        if (!skeleton.isBelow(side.shin, side.thigh) || !skeleton.isBelow(foot, side.shin) ||
            !skeleton.isBelow(toe, foot)) {
            return {};
        }
        legs.push_back(legOf({side.thigh, side.shin, foot}, toe, cycle));
    }
    std::ranges::sort(legs, {}, &Leg::toe);
    return legs;
}

bool swings(const Leg& leg, const Bounds& swept) {
    return std::max(swept.size().z, swept.size().x) >= 0.15 * leg.length;
}

} // namespace

std::vector<Posture> sampleCycle(const Clip& clip) {
    constexpr int samples = 60;
    std::vector<Posture> cycle;
    cycle.reserve(samples);
    for (int i = 0; i < samples; ++i) {
        cycle.emplace_back(clip.model().skeleton, clip.loopedPoseAt(clip.duration() * i / samples, RootMotion::Remove));
    }
    return cycle;
}

std::optional<Leg> legEndingIn(BoneIndex toe, const std::vector<Posture>& cycle) {
    HITMARK_ASSERT(!cycle.empty() && toe < cycle.front().skeleton().size());
    const Posture& first = cycle.front();
    toe = standInFor(first.skeleton(), toe);
    for (const Leg& leg : first.skeleton().isHumanoid ? humanoidLegsOf(cycle) : std::vector<Leg>()) {
        if (first.skeleton().isBelow(toe, leg.limb.end)) {
            return legOf(leg.limb, toe, cycle);
        }
    }
    const std::vector<BoneIndex> chain = chainAbove(toe, first.skeleton());
    const auto span = [&](std::size_t i) {
        return glm::distance(first.position(chain[i]), first.position(chain[i + 1]));
    };
    // The thigh and the shin are the two neighbours whose lengths have the largest product.
    std::optional<std::size_t> top;
    double longest = 1e-12;
    for (std::size_t i = 0; i + 2 < chain.size(); ++i) {
        if (span(i) * span(i + 1) > longest) {
            longest = span(i) * span(i + 1);
            top = i;
        }
    }
    if (!top) {
        return std::nullopt;
    }
    return legOf({chain[*top], chain[*top + 1], chain[*top + 2]}, toe, cycle);
}

std::vector<Leg> findLegs(const Model& model, const std::vector<Posture>& cycle) {
    const Skeleton& skeleton = model.skeleton;
    const double nearGround = model.bounds.min.y + 0.2 * model.bounds.size().y;
    std::vector<Leg> legs = skeleton.isHumanoid ? humanoidLegsOf(cycle) : std::vector<Leg>();
    if (!legs.empty()) {
        return swings(legs.front(), sweptBy(legs.front().toe, cycle)) ? legs : std::vector<Leg>();
    }
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Bounds swept = sweptBy(bone, cycle);
        if (!skeleton.children(bone).empty() || swept.min.y > nearGround) {
            continue;
        }
        std::optional<Leg> leg = legEndingIn(bone, cycle);
        if (!leg || !swings(*leg, swept)) {
            continue;
        }
        // The ball of the foot stays planted while the heel rises; the tip of a toe does not lie still.
        while (leg->toe != leg->limb.end && skeleton[leg->toe].parent != leg->limb.end &&
               sweptBy(skeleton[leg->toe].parent, cycle).min.y < swept.min.y + 0.06 * leg->length) {
            leg->toe = skeleton[leg->toe].parent;
        }
        // Of several toes on one leg, the foremost is kept.
        const auto twin =
            std::ranges::find_if(legs, [&](const Leg& other) { return other.limb.upper == leg->limb.upper; });
        if (twin == legs.end()) {
            legs.push_back(*leg);
        } else if (swept.center().z > sweptBy(twin->toe, cycle).center().z) {
            *twin = *leg;
        }
    }
    // A tail or a dragged weapon can pass for one leg, but not for a pair.
    std::vector<Leg> paired;
    std::ranges::copy_if(legs, std::back_inserter(paired), [&](const Leg& leg) {
        return std::ranges::count_if(
                   legs, [&](const Leg& other) { return std::abs(other.length / leg.length - 1) < 0.1; }) > 1;
    });
    return paired;
}

} // namespace hitmark
