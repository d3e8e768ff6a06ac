#include "stage/features/actor/actor.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"
#include "stage/features/actor/schema.h"
#include "stage/features/keys/keys.h"
#include "stage/features/light/light.h"
#include "stage/features/model/assets.h"
#include "stage/features/person/person.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

void shapeActor(ThingCompiler& thing, Figure& figure) {
    const Element& element = thing.element();
    figure.color = element.get(prop::color);
    figure.own = {element.value(prop::position),
                  element.get(prop::rotation).value_or(fromEulerDegrees(element.value(prop::euler))),
                  element.value(prop::scale)};
    if (const AssetPtr asset =
            element.kind->has(prop::model) ? thing.assetNamed(element.value(prop::model), element) : nullptr) {
        const AssetPtr fitted = fittedAsset(thing.graph(), asset, element);
        figure.likeness = {fitted, withHiddenNodes(thing.graph(), fitted, element)->model};
        figure.middle = figure.likeness.model->bounds.center();
    }
}

PartPtr compileAppearance(ThingCompiler& thing) {
    Appearance appearance;
    appearance.shape = numberTrack(thing, thing.element(), prop::shape);
    appearance.opacity = numberTrack(thing, thing.element(), prop::opacity);
    return std::make_shared<const Appearance>(std::move(appearance));
}

Inspection inspectActor(const Stage& /*stage*/, const StageActor* actor, const Element& element) {
    const bool hasShapes = actor && actor->model && !actor->model->morphNames.empty();
    Inspection inspection;
    if (!hasShapes) {
        inspection.unused.push_back(&prop::shape);
    }
    if (actor && (!actor->asset || actor->asset->model->nodes.empty()) && !element.has(prop::hide)) {
        inspection.unused.push_back(&prop::hide);
    }
    if (const Furnishing* furnishing = actor ? furnishingOf(actor->asset.get()) : nullptr) {
        inspection.solved.emplace_back(&prop::furnitureSize, formatValue(furnishing->size));
    } else {
        inspection.unused.push_back(&prop::furnitureSize);
    }
    if (actor && !lightOf(*actor) && !element.has(prop::lumens)) {
        inspection.unused.push_back(&prop::lumens);
    }
    inspection.solved.emplace_back(&prop::inSet, formatValue(actor && isOfSet(*actor)));
    if (actor && (!actor->model || actor->skeleton().isHumanoid)) {
        inspection.unused.push_back(&prop::inSet);
    }
    return inspection;
}

} // namespace

constinit const Feature features::actor{
    .kinds = {kinds::actor},
    .appliesToEveryActor = true,
    .shape = shapeActor,
    .compile = compileAppearance,
    .inspect = inspectActor,
};

void Appearance::animate(const LayerInput& input, Pose& /*pose*/, ActorFrame& frame) const {
    const ModelPtr& model = input.actor.model;
    if (model && !model->morphNames.empty()) {
        frame.morphWeights = model->weightsOfShape(shape.at(input.time).x);
    } else {
        frame.morphWeights.clear();
    }
}

void Appearance::dress(double time, ActorFrame& frame) const {
    // A Bézier curve may overshoot its keys.
    frame.opacity = saturate(opacity.at(time).x);
}

} // namespace hitmark
