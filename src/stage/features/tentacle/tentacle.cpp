#include "stage/features/tentacle/tentacle.h"

#include "stage/compiler/actors.h"
#include "stage/features/gait/gait.h"
#include "stage/features/keys/keys.h"
#include "stage/features/tentacle/growing.h"
#include "stage/features/tentacle/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Empty if it could not be grown.
Chain generatedChain(const Skeleton& skeleton, const Element& tentacle) {
    const BoneIndex first = skeleton.find(tentacle.id() + "_1");
    const BoneIndex last =
        skeleton.find(fmt::format("{}_{}", tentacle.id(), static_cast<int>(tentacle.value(prop::count))));
    return first == noBone ? Chain() : Chain::between(skeleton, first, last);
}

/// Empty, with an error, unless its ends name a chain.
Chain chainOnOwnBones(ThingCompiler& thing, const Element& tentacle) {
    if (!tentacle.has(prop::root) || !tentacle.has(prop::lastBone)) {
        thing.report(
            errorAt(tentacle, "missing-attribute", "a tentacle on a model's own bones needs both 'root' and 'end'"));
        return {};
    }
    const BoneIndex root = thing.requireBone(tentacle.value(prop::root), tentacle);
    const BoneIndex end = thing.requireBone(tentacle.value(prop::lastBone), tentacle);
    if (root == noBone || end == noBone) {
        return {};
    }
    const Skeleton& skeleton = thing.likeness().skeleton();
    Chain chain = Chain::between(skeleton, root, end);
    if (chain.bones.empty()) {
        thing.report(
            errorAt(tentacle, "bad-chain",
                    fmt::format("the end '{}' is not below the root '{}'", skeleton[end].name, skeleton[root].name)));
    }
    const Posture rest(skeleton, skeleton.restPose());
    for (std::size_t i = 0; i < chain.bones.size(); ++i) {
        if (!thing.requireLength(chain.bones[i], chain.tipOf(rest, i), tentacle)) {
            return {};
        }
    }
    return chain;
}

Tentacle tentacleFrom(ThingCompiler& thing, const Element& element) {
    const auto track = [&](Keyable keyable) { return numberTrack(thing, element, keyable); };
    Tentacle tentacle{
        .element = element.uid,
        .line = element.line,
        .chain = isGenerated(element) ? generatedChain(thing.likeness().skeleton(), element)
                                      : chainOnOwnBones(thing, element),
        .axis = unitOr(element.value(prop::axis), Vec3(0)),
        .frequency = TrackIntegral(track(prop::frequency)),
        .phase = track(prop::phase),
        .offset = track(prop::phaseOffset),
        .base = track(prop::base),
        .tip = track(prop::tip),
        .mix = track(prop::mix),
        .addsToGuide = element.value(prop::mode) == "add",
        .followsStride = element.value(prop::waveSync) == "stride",
        .follow = element.value(prop::follow),
    };
    for (const std::string& id : element.value(prop::guide)) {
        if (const std::optional<std::size_t> guide = thing.requireActor(id, element)) {
            tentacle.guides.push_back(*guide);
        }
    }
    return tentacle;
}

PartPtr compileTentacles(ThingCompiler& thing) {
    Tentacles part;
    for (const ElementPtr& element : thing.children(kinds::tentacle)) {
        Tentacle tentacle = tentacleFrom(thing, *element);
        if (tentacle.axis == Vec3(0)) {
            thing.report(errorAt(*element, "bad-value", "a tentacle's axis cannot be 0 0 0"));
        } else if (!tentacle.chain.bones.empty()) {
            part.tentacles.push_back(std::move(tentacle));
        }
    }
    return std::make_shared<const Tentacles>(std::move(part));
}

Inspection inspectTentacle(const Stage& /*stage*/, const StageActor* /*actor*/, const Element& element) {
    if (element.has(prop::root)) {
        return {.unused = {&prop::count, &prop::length, &prop::radius, &prop::parent, &prop::rootPosition,
                           &prop::rootEuler}};
    }
    return {.unused = {&prop::root, &prop::lastBone}};
}

} // namespace

constinit const Feature features::tentacle{
    .kinds = {kinds::tentacle},
    .shape = growTentacles,
    .compile = compileTentacles,
    .inspect = inspectTentacle,
};

void Tentacles::check(StageView& view) const {
    for (const Tentacle& tentacle : tentacles) {
        if (tentacle.followsStride && !walkerOf(view.self())) {
            view.report({Severity::Warning, "no-path",
                         fmt::format("'{}' walks no path with a gait, so the tentacle waves by time", view.self().id),
                         tentacle.line, tentacle.element});
        }
    }
}

std::span<const Tentacle> tentaclesOf(const StageActor& actor) {
    const auto* part = actor.part<Tentacles>();
    return part ? part->tentacles : std::span<const Tentacle>();
}

} // namespace hitmark
