#include "rig/locomotion/legs.h"

namespace hitmark {

namespace {

Bounds sweptBy(BoneIndex bone, const std::vector<Posture>& cycle) {
    Bounds swept;
    for (const Posture& posture : cycle) {
        swept.add(posture.position(bone));
    }
    return swept;
}

/// From the top of the limb down to `toe`. The limb ends where another sizeable part of the body branches off.
std::vector<BoneIndex> chainAbove(BoneIndex toe, const Skeleton& skeleton) {
    const auto depthBelow = [&](BoneIndex top) {
        std::size_t deepest = 0;
        std::vector<std::size_t> depths(skeleton.size(), 0);
        for (BoneIndex i = top; i < skeleton.size(); ++i) {
            const BoneIndex parent = skeleton[i].parent;
            depths[i] = i == top ? 1 : (parent != noBone && depths[parent] > 0 ? depths[parent] + 1 : 0);
            deepest = std::max(deepest, depths[i]);
        }
        return deepest;
    };
    std::vector<BoneIndex> chain{toe};
    for (BoneIndex above = skeleton[toe].parent; above != noBone; above = skeleton[above].parent) {
        const auto isOtherLimb = [&](BoneIndex child) { return child != chain.front() && depthBelow(child) >= 3; };
        if (chain.size() >= 3 && std::ranges::any_of(skeleton.children(above), isOtherLimb)) {
            break;
        }
        chain.insert(chain.begin(), above);
    }
    return chain;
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
    const Posture& first = cycle.front();
    const std::vector<BoneIndex> chain = chainAbove(toe, first.skeleton());
    const auto span = [&](std::size_t i) {
        return glm::distance(first.position(chain[i]), first.position(chain[i + 1]));
    };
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
    Leg leg{{chain[*top], chain[*top + 1], chain[*top + 2]}, toe};
    Vec3 bend(0);
    for (const Posture& posture : cycle) {
        const Vec3 hip = posture.position(leg.limb.upper);
        const Vec3 axis = unitOr(posture.position(leg.limb.end) - hip, -unitY);
        bend +=
            glm::conjugate(posture.rotation(leg.limb.upper)) * across(posture.position(leg.limb.middle) - hip, axis);
    }
    leg.limb.bend = unitOr(bend, glm::conjugate(first.rotation(leg.limb.upper)) * unitZ);
    leg.length = leg.limb.length(first);
    return leg;
}

std::vector<Leg> findLegs(const Model& model, const std::vector<Posture>& cycle) {
    const Skeleton& skeleton = model.skeleton;
    const double nearGround = model.bounds.min.y + 0.2 * model.bounds.size().y;
    std::vector<Leg> legs;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Bounds swept = sweptBy(bone, cycle);
        if (!skeleton.children(bone).empty() || swept.min.y > nearGround) {
            continue;
        }
        std::optional<Leg> leg = legEndingIn(bone, cycle);
        if (!leg || std::max(swept.size().z, swept.size().x) < 0.15 * leg->length) {
            continue;
        }
        // The ball of the foot stays planted while the heel rises; the tip of a toe does not lie still.
        while (leg->toe != leg->limb.end && skeleton[leg->toe].parent != leg->limb.end &&
               sweptBy(skeleton[leg->toe].parent, cycle).min.y < swept.min.y + 0.06 * leg->length) {
            leg->toe = skeleton[leg->toe].parent;
        }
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
