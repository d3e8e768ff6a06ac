#include "stage/features/cue/cue.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/stage.h"

namespace hitmark {

namespace {

struct CuePart final : Part {
    std::string id;
    double time = 0;

    Traits traits() const override { return {}; }
    void addTo(Stage& stage) const override { stage.cues.emplace(id, time); }
};

double resolveCue(Graph& graph, const Uid& cue) {
    const Element& element = attributesOf(graph, cue);
    return resolveAwaitedTime(graph, element, prop::time, element.id()).value_or(0);
}

PartPtr compileCue(ThingCompiler& thing) {
    CuePart cue;
    cue.id = thing.id();
    cue.time = timeOfCue(thing.graph(), thing.uid());
    thing.noteSpan(thing.uid(), {cue.time, cue.time});
    return std::make_shared<const CuePart>(std::move(cue));
}

} // namespace

constinit const Feature features::cue{
    .kinds = {kinds::cue},
    .compile = compileCue,
};

double timeOfCue(Graph& graph, Uid cue) {
    return graph.get<resolveCue>(cue);
}

} // namespace hitmark
