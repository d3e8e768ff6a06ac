#include "stage/compiler/thing_compiler.h"
#include "stage/features/environment/schema.h"
#include "stage/stage.h"

namespace hitmark {

namespace {

void readEnvironment(Graph& graph, Stage& stage) {
    const std::vector<Listing>& roster = rosterOf(graph);
    if (const auto first = std::ranges::find(roster, kinds::environment, &Listing::kind); first != roster.end()) {
        stage.environment = Environment::of(attributesOf(graph, first->element));
    }
}

} // namespace

constinit const Feature features::environment{
    .kinds = {kinds::environment},
    .finish = readEnvironment,
};

Environment Environment::of(const Element& element) {
    return {.toSun = fromEulerDegrees({-element.value(prop::elevation), element.value(prop::azimuth), 0}) * unitZ,
            .sun = element.value(prop::sun),
            .strength = element.value(prop::strength),
            .ambient = element.value(prop::ambient),
            .sky = element.value(prop::sky),
            .ground = element.value(prop::ground),
            .grid = element.value(prop::grid),
            .toon = element.value(prop::toon)};
}

} // namespace hitmark
