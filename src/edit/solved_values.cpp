#include "edit/solved_values.h"

#include "base/numbers.h"
#include "stage/features/actor/schema.h"
#include "stage/features/registry.h"

namespace hitmark {

namespace {

/// What the element's feature says, and what holds for any element with a time.
Inspection inspectionOf(const Snapshot& from, const Element& element) {
    const Element* holder = from.scene.enclosing(element.uid, kinds::actor);
    Inspection inspection = inspect(*from.stage, holder ? from.stage->actor(holder->uid) : nullptr, element);
    inspection.solved.emplace_back(&prop::duration, formatNumber(roundTo(from.stage->duration, 2)));
    if (const std::optional<TimeSpan> span = from.stage->timeOf(element.uid)) {
        inspection.solved.emplace_back(&prop::end,
                                       span->end < infinity ? formatNumber(roundTo(span->end, 2)) : "never");
    }
    return inspection;
}

/// Of the part of its model that a colour would paint. Empty if a colour would only tint it.
std::string ownColorOf(const Stage& stage, const Element& element) {
    const Crowd* crowd = stage.crowd(element.uid);
    const StageActor* actor = stage.actor(element.uid);
    ModelPtr model = actor ? actor->model : nullptr;
    if (crowd && crowd->asset) {
        model = crowd->asset->model;
    }
    if (!model) {
        return {};
    }
    const auto painted = std::ranges::find(model->materials, Material::Tint::Replace, &Material::tint);
    return painted == model->materials.end() ? "" : formatVector(roundTo(painted->color, 4));
}

} // namespace

std::vector<const PropertyInfo*> unusedProperties(const Snapshot& from, const Element& element) {
    return inspectionOf(from, element).unused;
}

std::string solvedValue(const Snapshot& from, const Element& element, const PropertyInfo& property) {
    if (&property == &prop::color) {
        return ownColorOf(*from.stage, element);
    }
    const SolvedValues solved = inspectionOf(from, element).solved;
    const auto found = std::ranges::find(solved, &property, &SolvedValues::value_type::first);
    return found == solved.end() ? std::string(property.fallback) : found->second;
}

} // namespace hitmark
