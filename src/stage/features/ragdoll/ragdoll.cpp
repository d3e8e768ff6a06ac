#include "stage/features/ragdoll/ragdoll.h"

#include "base/numbers.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/ragdoll/schema.h"

namespace hitmark {

namespace {

struct RagdollPart final : Part {
    Ragdoll ragdoll;

    Traits traits() const override { return {.isSimulated = true}; }
    double lastTime() const override { return ragdoll.time ? *ragdoll.time + settlingTime : 0; }
};

PartPtr compileRagdoll(ThingCompiler& thing) {
    const Element& element = required(thing.firstChild(kinds::ragdoll));
    const std::optional<double> time = thing.timeOf(element, prop::limpTime);
    const std::shared_ptr<const ModelProxies> proxies = proxiesOf(thing.graph(), thing.likeness().model);
    if (!proxies) {
        thing.requireAsset(element);
        return nullptr;
    }
    const double usualMass = proxies->physique.usualMass(ownTransformOf(thing.graph(), thing.uid()).scale);
    RagdollPart part;
    part.ragdoll = {time, element.get(prop::mass).value_or(usualMass), element.value(prop::toughness)};
    return std::make_shared<const RagdollPart>(part);
}

Inspection inspectRagdoll(const Stage& /*stage*/, const StageActor* actor, const Element& /*element*/) {
    const Ragdoll* ragdoll = actor ? ragdollOf(*actor) : nullptr;
    return ragdoll ? Inspection{.solved = {{&prop::mass, formatNumber(roundTo(ragdoll->mass, 1))}}} : Inspection();
}

} // namespace

constinit const Feature features::ragdoll{
    .kinds = {kinds::ragdoll},
    .compile = compileRagdoll,
    .inspect = inspectRagdoll,
};

const Ragdoll* ragdollOf(const StageActor& actor) {
    const auto* part = actor.part<RagdollPart>();
    return part ? &part->ragdoll : nullptr;
}

} // namespace hitmark
