#include "stage/features/collider/collider.h"

#include "base/numbers.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/collider/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

struct Colliders final : Part {
    std::vector<Collider> colliders;

    Traits traits() const override { return {.isSolid = !colliders.empty()}; }
};

/// Of the bone, or of the whole model. Where there is nothing to fit, a handy size.
VolumeFit fitOf(ThingCompiler& thing, BoneIndex bone) {
    const double size = bone == noBone ? 1 : 0.1;
    const VolumeFit unfitted{Volume::sphere(Vec3(0), size / 2), Volume::box(Vec3(0), Vec3(size))};
    const std::shared_ptr<const ModelProxies> proxies = proxiesOf(thing.graph(), thing.likeness().model);
    if (!proxies) {
        return unfitted;
    }
    return bone == noBone ? proxies->physique.whole : proxies->physique.bones[bone].value_or(unfitted);
}

std::optional<Collider> colliderFrom(ThingCompiler& thing, const Element& element) {
    const std::optional<std::string> boneName = element.get(prop::bone);
    const BoneIndex bone = boneName ? thing.requireBone(*boneName, element) : noBone;
    const std::string shape = element.value(prop::colliderShape);
    if (shape == "none" || (element.has(prop::bone) && bone == noBone)) {
        return std::nullopt;
    }
    const VolumeFit fit = fitOf(thing, bone);
    const std::optional<double> radius = element.get(prop::sphereRadius);
    const std::optional<Vec3> size = element.get(prop::boxSize);
    const bool suitsSphere = radius || (!size && fit.tighter().isSphere());
    const bool isSphere = shape == "sphere" || (shape == "auto" && suitsSphere);

    Volume volume = isSphere ? fit.sphere : fit.box;
    // A character's own axis is a better middle than that of its toes and its heels.
    const bool isWholeCharacter = bone == noBone && thing.likeness().skeleton().size() > 0;
    const Vec3 middle = isWholeCharacter ? unitY * fit.box.center.y : fit.box.center;
    if (isSphere && radius) {
        volume.half = Vec3(*radius);
        volume.center = middle;
    } else if (!isSphere && size) {
        volume.half = *size / 2.0;
        volume.center = middle;
    }
    volume.center = element.get(prop::center).value_or(volume.center);
    if (element.has(prop::euler)) {
        volume.rotation = fromEulerDegrees(element.value(prop::euler));
    }
    return Collider{element.uid, bone, volume};
}

PartPtr compileColliders(ThingCompiler& thing) {
    Colliders part;
    const std::vector<ElementPtr>& written = thing.children(kinds::collider);
    for (const ElementPtr& element : written) {
        if (const std::optional<Collider> collider = colliderFrom(thing, *element)) {
            part.colliders.push_back(*collider);
        }
    }
    // The ground has the real shape of a piece of the set that never moves.
    const bool isInGround = isOfSet(thing.graph(), thing.uid()) && isStill(thing.graph(), thing.uid());
    if (written.empty() && thing.kind() == kinds::actor && thing.likeness().model && !isInGround) {
        part.colliders.push_back({.volume = fitOf(thing, noBone).tighter()});
    }
    return part.colliders.empty() ? nullptr : std::make_shared<const Colliders>(std::move(part));
}

Inspection inspectCollider(const Stage& /*stage*/, const StageActor* actor, const Element& element) {
    const std::span<const Collider> all = actor ? collidersOf(*actor) : std::span<const Collider>();
    const auto found = std::ranges::find(all, element.uid, &Collider::element);
    if (found == all.end()) {
        return {};
    }
    Inspection inspection{.solved = solvedSizesOf(found->volume)};
    if (found->volume.isSphere()) {
        inspection.unused = {&prop::boxSize, &prop::euler};
    } else {
        inspection.unused = {&prop::sphereRadius};
    }
    return inspection;
}

} // namespace

constinit const Feature features::collider{
    .kinds = {kinds::collider},
    .appliesToEveryActor = true,
    .compile = compileColliders,
    .inspect = inspectCollider,
};

std::span<const Collider> collidersOf(const StageActor& actor) {
    const auto* part = actor.part<Colliders>();
    return part ? part->colliders : std::span<const Collider>();
}

Volume volumeOf(Evaluator& evaluator, std::size_t actor, const Collider& collider) {
    if (collider.bone == noBone) {
        return collider.volume.placedBy(evaluator.worldOf(actor));
    }
    const ActorFrame& frame = evaluator.actor(actor);
    return collider.volume.placedBy(frameOfBone(frame.posture, collider.bone)).placedBy(frame.world);
}

SolvedValues solvedSizesOf(const Volume& volume) {
    return {{&prop::sphereRadius, formatNumber(roundTo(volume.half.x, 3))},
            {&prop::boxSize, formatVector(roundTo(2.0 * volume.half, 3))},
            {&prop::center, formatVector(roundTo(volume.center, 3))}};
}

} // namespace hitmark
