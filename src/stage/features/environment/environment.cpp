#include "stage/compiler/thing_compiler.h"
#include "stage/features/environment/presets.h"
#include "stage/features/environment/schema.h"
#include "stage/features/light/light.h"
#include "stage/stage.h"

namespace hitmark {

namespace {

void readEnvironment(Graph& graph, Stage& stage) {
    const std::vector<Listing>& roster = rosterOf(graph);
    if (const auto first = std::ranges::find(roster, kinds::environment, &Listing::kind); first != roster.end()) {
        stage.environment = Environment::of(attributesOf(graph, first->element));
    }
    stage.environment.isLit = stage.environment.isLit || std::ranges::any_of(stage.actors, [](const StageActor& actor) {
                                  const Light* light = lightOf(actor);
                                  return light && light->isAskedFor;
                              });
    checkLightLimits(graph, stage);
}

Inspection inspectEnvironment(const Stage& stage, const StageActor* /*actor*/, const Element& element) {
    Inspection inspection;
    if (const Preset* preset = presetOf(element)) {
        inspection.solved = preset->attributes;
    }
    if (!stage.environment.rooms) {
        inspection.unused.push_back(&prop::boards);
    }
    return inspection;
}

} // namespace

constinit const Feature features::environment{
    .kinds = {kinds::environment},
    .finish = readEnvironment,
    .inspect = inspectEnvironment,
};

Environment Environment::of(const Element& element) {
    const Preset* preset = presetOf(element);
    Element filled = element;
    for (const auto& [property, text] : preset ? preset->attributes : SolvedValues()) {
        if (!filled.has(*property)) {
            filled.setText(property->name, text);
        }
    }
    Environment made{.toSun =
                         fromEulerDegrees({-filled.value(prop::elevation), filled.value(prop::azimuth), 0}) * unitZ,
                     .sun = filled.value(prop::sun),
                     .strength = filled.value(prop::strength),
                     .ambient = filled.value(prop::ambient),
                     .sky = filled.value(prop::sky),
                     .ground = filled.value(prop::ground),
                     .grid = filled.value(prop::grid),
                     .toon = filled.value(prop::toon),
                     .atmosphere = preset ? &preset->atmosphere : nullptr,
                     .exposure = filled.value(prop::exposure),
                     .toneMapping = filled.value(prop::toneMapping),
                     .occlusion = filled.value(prop::occlusion),
                     .edges = filled.value(prop::edges),
                     .rooms = filled.value(prop::rooms),
                     .boards = filled.value(prop::boards)};
    made.zenith = preset && !element.has(prop::sky) ? preset->atmosphere.zenith
                                                    : glm::pow(made.sky, Vec3(2.6)) * 0.9 + made.sky * 0.05;
    made.isLit = preset || made.exposure != 0 || made.toneMapping || made.occlusion > 0 || made.edges > 0 || made.rooms;
    return made;
}

} // namespace hitmark
