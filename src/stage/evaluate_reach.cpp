#include "stage/evaluate.h"

namespace hitmark {

void Evaluator::applyReaches(std::size_t actor, ActorFrame& frame) {
    struct Active {
        const Reacher& reacher;
        Vec3 goal;
        double weight;
    };
    std::vector<Active> active;
    const std::vector<Reach>& reaches = m_stage.actors[actor].reaches;
    for (auto reach = reaches.begin(); reach != reaches.end(); ++reach) {
        double weight = reach->weightAt(m_time);
        // A limb keeps to one target until that reach ends, and only then moves on to its next.
        for (auto earlier = reaches.begin(); earlier != reach && weight > 0; ++earlier) {
            const double gap = reach->span.start - earlier->span.end;
            if (earlier->reacher.limb().end == reach->reacher.limb().end && gap > 0 && gap < reach->easing) {
                weight = std::min(weight, easeInOut((m_time - earlier->span.end) / gap));
            }
        }
        if (weight > 0) {
            active.push_back({reach->reacher, frame.world.unapply(goalOf(actor, *reach)), weight});
        }
    }
    for (const Active& each : active) {
        each.reacher.lean(frame.posture, each.goal, each.weight);
    }
    for (const Active& each : active) {
        each.reacher.extend(frame.posture, each.goal, each.weight);
    }
}

Vec3 Evaluator::goalOf(std::size_t actor, const Reach& reach) {
    const Limb& limb = reach.reacher.limb();
    const Attachment* held = carrying(reach.target.actor);
    if (held && held->carrier.actor == actor &&
        m_stage.actors[actor].skeleton().isBelow(held->carrier.bone, limb.upper)) {
        // A hand cannot chase what it holds, so it stays where it picked it up.
        return (frameOf({actor}, Layer::Aimed) * held->pickedUp).apply(reach.offset);
    }
    if (const Reach* partner = partnerOf(actor, reach)) {
        // Two hands that each went to where the other hangs would pass; they meet between the shoulders instead.
        const Vec3 own = frameOf({actor, limb.upper}, Layer::Aimed).position;
        const Vec3 other = frameOf({reach.target.actor, partner->reacher.limb().upper}, Layer::Aimed).position;
        const auto lengthOf = [&](std::size_t whose, const Limb& arm) {
            const ActorFrame& frame = at(whose, Layer::Aimed);
            return 0.92 * arm.length(frame.posture) * std::abs(frame.world.scale.y);
        };
        const double ownLength = lengthOf(actor, limb);
        const double otherLength = lengthOf(reach.target.actor, partner->reacher.limb());
        const double mean = (ownLength + otherLength) / 2;
        const double half = glm::distance(own, other) / 2;
        const double sag = 0.6 * mean * saturate(2 * (1.35 - half / std::max(mean, 1e-9)));
        const Vec3 meeting = glm::mix(own, other, ownLength / std::max(2 * mean, 1e-9)) - unitY * sag;
        return glm::mix(frameOf(reach.target, Layer::Aimed).position, meeting, partner->weightAt(m_time));
    }
    std::vector<Anchor> seen;
    return frameOf(reach.target, dependsOnReachesOf(reach.target, actor, seen) ? Layer::Aimed : Layer::Reached)
        .apply(reach.offset);
}

/// The reach by which the target's own limb comes for this one, or for what this one holds.
const Reach* Evaluator::partnerOf(std::size_t actor, const Reach& reach) const {
    const Anchor hand{actor, reach.reacher.limb().end};
    for (const Reach& other : m_stage.actors[reach.target.actor].reaches) {
        const Attachment* held = carrying(other.target.actor);
        if (&other != &reach && other.reacher.limb().end == reach.target.bone && other.weightAt(m_time) > 0 &&
            (other.target == hand || (held && held->carrier == hand))) {
            return &other;
        }
    }
    return nullptr;
}

bool Evaluator::dependsOnReachesOf(const Anchor& anchor, std::size_t actor, std::vector<Anchor>& seen) const {
    if (anchor.bone != noBone && anchor.actor == actor) {
        return true;
    }
    if (std::ranges::find(seen, anchor) != seen.end()) {
        return false;
    }
    seen.push_back(anchor);
    if (const std::optional<Anchor> carrier = m_stage.actors[anchor.actor].carrierAt(m_time);
        carrier && dependsOnReachesOf(*carrier, actor, seen)) {
        return true;
    }
    return anchor.bone != noBone && std::ranges::any_of(m_stage.actors[anchor.actor].reaches, [&](const Reach& reach) {
               return reach.weightAt(m_time) > 0 && !partnerOf(anchor.actor, reach) &&
                      dependsOnReachesOf(reach.target, actor, seen);
           });
}

Vec3 Evaluator::shortfall(std::size_t actor, const Reach& reach) {
    const BoneIndex hand = reach.reacher.limb().end;
    const bool takenOver = std::ranges::any_of(m_stage.actors[actor].reaches, [&](const Reach& other) {
        return &other > &reach && other.reacher.limb().end == hand && other.weightAt(m_time) > 0;
    });
    return takenOver ? Vec3(0) : goalOf(actor, reach) - at(actor, Layer::Reached).bonePosition(hand);
}

} // namespace hitmark
