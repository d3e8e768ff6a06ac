#include "stage/features/reach/goal.h"

#include "stage/features/attach/attach.h"

namespace hitmark {

namespace {

/// The reach by which the target's own limb comes for this one, or for what this one holds.
const Reach* partnerOf(const Evaluator& evaluator, std::size_t actor, const Reach& reach) {
    const Anchor hand{actor, reach.effector()};
    for (const Reach* other : reachesAround(evaluator.staged(reach.target.actor), evaluator.time())) {
        if (other == &reach || other->effector() != reach.target.bone || other->weightAt(evaluator.time()) <= 0) {
            continue;
        }
        const Attachment* held = heldAt(evaluator.staged(other->target.actor), evaluator.time());
        if (other->target == hand || (held && held->carrier == hand)) {
            return other;
        }
    }
    return nullptr;
}

bool dependsOnReachesOf(const Evaluator& evaluator, const Anchor& anchor, std::size_t actor,
                        std::vector<Anchor>& seen) {
    if (anchor.bone != noBone && anchor.actor == actor) {
        return true;
    }
    if (std::ranges::find(seen, anchor) != seen.end()) {
        return false;
    }
    seen.push_back(anchor);
    const StageActor& anchored = evaluator.staged(anchor.actor);
    if (const std::optional<Anchor> carrier = anchored.carrierAt(evaluator.time());
        carrier && dependsOnReachesOf(evaluator, *carrier, actor, seen)) {
        return true;
    }
    return anchor.bone != noBone &&
           std::ranges::any_of(reachesAround(anchored, evaluator.time()), [&](const Reach* reach) {
               return reach->weightAt(evaluator.time()) > 0 && !partnerOf(evaluator, anchor.actor, *reach) &&
                      dependsOnReachesOf(evaluator, reach->target, actor, seen);
           });
}

/// Two hands that each went to where the other hangs would pass. They meet between the shoulders instead, and lower
/// where the arms have length to spare.
Vec3 meetingPoint(Evaluator& evaluator, std::size_t actor, const Limb& arm, std::size_t partner,
                  const Limb& partnerArm) {
    const auto easyLength = [&](std::size_t whose, const Limb& limb) {
        const ActorFrame& frame = evaluator.actor(whose, Pass::Aimed);
        return 0.92 * limb.length(frame.posture) * std::abs(frame.world.scale.y);
    };
    const Vec3 shoulder = evaluator.frameOf({actor, arm.upper}, Pass::Aimed).position;
    const Vec3 partnerShoulder = evaluator.frameOf({partner, partnerArm.upper}, Pass::Aimed).position;
    const double length = easyLength(actor, arm);
    const double meanLength = (length + easyLength(partner, partnerArm)) / 2;
    const double halfGap = glm::distance(shoulder, partnerShoulder) / 2;
    const double sag = 0.6 * meanLength * saturate(2 * (1.35 - halfGap / std::max(meanLength, 1e-9)));
    return glm::mix(shoulder, partnerShoulder, length / std::max(2 * meanLength, 1e-9)) - unitY * sag;
}

} // namespace

Vec3 goalOf(Evaluator& evaluator, std::size_t actor, const Reach& reach) {
    const Limb& limb = reach.reacher.limb();
    const Attachment* held = heldAt(evaluator.staged(reach.target.actor), evaluator.time());
    if (held && held->carrier.actor == actor &&
        evaluator.staged(actor).skeleton().isBelow(held->carrier.bone, limb.upper)) {
        // A hand cannot chase what it holds, so it stays where it picked it up.
        return (evaluator.frameOf({actor}, Pass::Aimed) * held->pickedUp).apply(reach.offset);
    }
    if (const Reach* partner = partnerOf(evaluator, actor, reach)) {
        const Vec3 meeting = meetingPoint(evaluator, actor, limb, reach.target.actor, partner->reacher.limb());
        return glm::mix(evaluator.frameOf(reach.target, Pass::Aimed).position, meeting,
                        partner->weightAt(evaluator.time()));
    }
    std::vector<Anchor> seen;
    const bool wouldCircle = dependsOnReachesOf(evaluator, reach.target, actor, seen);
    return evaluator.frameOf(reach.target, wouldCircle ? Pass::Aimed : Pass::Reached).apply(reach.offset);
}

} // namespace hitmark
