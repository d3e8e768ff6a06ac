#include "stage/compile.h"

#include "base/limits.h"
#include "scene/validate.h"
#include "stage/compiler/actors.h"
#include "stage/compiler/key_runs.h"
#include "stage/compiler/signature.h"
#include "stage/compiler/times.h"
#include "stage/features/cue/cue.h"
#include "stage/features/cue/schema.h"
#include "stage/features/dismiss/dismiss.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/timetable.h"
#include "stage/features/registry.h"
#include "stage/features/say/script.h"
#include "stage/features/set/set.h"
#include "stage/features/shot/schema.h"
#include <set>

namespace hitmark {

namespace {

/// They are not reported at once, since there is a limit to how many a scene may have.
struct Validated {
    Diagnostics problems;
};

Validated validateRun(Graph& /*graph*/, const KeyRun& run) {
    Validated found;
    for (const ElementPtr& key : run.keys) {
        std::ranges::move(validateBelow(*key, allKinds()), std::back_inserter(found.problems));
    }
    return found;
}

Validated validateThing(Graph& graph, const ElementPtr& thing) {
    const std::vector<KeyRun> runs = cutIntoRuns(thing);
    if (runs.empty()) {
        return {validateBelow(*thing, allKinds())};
    }
    Element rest{.kind = thing->kind, .uid = thing->uid, .line = thing->line, .attributes = thing->attributes};
    std::ranges::copy_if(thing->children, std::back_inserter(rest.children),
                         [](const ElementPtr& child) { return child->kind != kinds::key; });
    Validated found{validateBelow(rest, allKinds())};
    for (std::size_t i = 0; i < runs.size() && found.problems.size() <= limits::problems; ++i) {
        std::ranges::copy(graph.get<validateRun>(runs[i]).problems, std::back_inserter(found.problems));
    }
    return found;
}

/// Where circles overlap, it matters which is met first. So the times that others may wait for go in file order.
void settleTimetable(Graph& graph) {
    for (const Listing& listing : rosterOf(graph)) {
        if (listing.kind == kinds::cue) {
            timeOfCue(graph, listing.element);
        } else if (listing.kind == kinds::say) {
            endOfLine(graph, listing.element);
        } else if (listing.actorCount > 0) {
            pathOf(graph, listing.element);
        }
    }
}

void addTimes(Stage& stage, const std::vector<CompiledPartPtr>& parts) {
    for (const CompiledPartPtr& compiled : parts) {
        if (compiled->times.size() > stage.times.size()) {
            stage.times.reserve(2 * compiled->times.size());
        }
        stage.times.insert(compiled->times.begin(), compiled->times.end());
    }
}

void addActor(Graph& graph, const ThingKey& key, Stage& stage) {
    addTimes(stage, partsOf(graph, key));
    const StageActor& actor = stage.actors.emplace_back(finishedActor(graph, key));
    for (const PartPtr& part : actor.parts) {
        part->addTo(stage);
    }
    checkActor(graph, key);
}

void addOtherThing(Graph& graph, const ThingKey& key, Stage& stage) {
    const std::vector<CompiledPartPtr>& parts = partsOf(graph, key);
    addTimes(stage, parts);
    for (const CompiledPartPtr& compiled : parts) {
        if (compiled->part) {
            stage.parts.push_back(compiled->part);
            compiled->part->addTo(stage);
        }
    }
}

Stage assembleStage(Graph& graph, const Scene& scene) {
    graph.problems() =
        validate(scene, allKinds(), [&](const ElementPtr& top) { return graph.get<validateThing>(top).problems; });
    settleTimetable(graph);
    Stage stage{.fps = fpsOf(graph),
                .duration = durationOf(graph),
                .aspect = scene.root().value(prop::aspect),
                .ground = groundOf(graph)};
    stage.actors.reserve(actorKeysOf(graph).size());
    for (const Listing& listing : rosterOf(graph)) {
        if (listing.actorCount == 0) {
            addOtherThing(graph, {listing.element}, stage);
        }
        for (std::size_t member = 0; member < listing.actorCount; ++member) {
            addActor(graph, {listing.element, member}, stage);
        }
    }
    for (const Feature* feature : allFeatures()) {
        if (feature->finish) {
            feature->finish(graph, stage);
        }
    }
    stage.signature = signatureOf(graph, stage);
    return stage;
}

/// Several things may each find the same fault in what they share.
void dropRepeats(Diagnostics& diagnostics) {
    std::set<std::tuple<Uid, int, std::string>> seen;
    std::erase_if(diagnostics,
                  [&](const Diagnostic& each) { return !seen.emplace(each.element, each.line, each.message).second; });
}

} // namespace

StageCache::StageCache(ModelSource& source, const Ground& ground)
    : m_source(source), m_ground(ground), m_graph(std::make_unique<Graph>()) {}

StageCache::~StageCache() = default;

Graph& StageCache::begin(const Scene& scene) {
    m_graph->beginRevision();
    m_graph->setInput(scene);
    m_graph->setInput(&m_source);
    m_graph->setInput(m_ground);
    return *m_graph;
}

std::map<Uid, double> startsOfShots(const Scene& scene, StageCache& cache) {
    Graph& graph = cache.begin(scene);
    try {
        settleTimetable(graph);
        std::map<Uid, double> starts;
        for (const Element* shot : scene.all(kinds::shot)) {
            if (const std::optional<double> start = resolveTime(graph, *shot, prop::start)) {
                starts[shot->uid] = *start;
            }
        }
        graph.endRevision();
        return starts;
    } catch (...) {
        graph.clear();
        throw;
    }
}

Stage compile(const Scene& scene, StageCache& cache) {
    Graph& graph = cache.begin(scene);
    try {
        Stage stage = assembleStage(graph, scene);
        stage.diagnostics = graph.endRevision();
        std::ranges::stable_sort(stage.diagnostics, {}, &Diagnostic::line);
        dropRepeats(stage.diagnostics);
        dropDismissed(scene, stage.diagnostics);
        return stage;
    } catch (...) {
        graph.clear();
        throw;
    }
}

} // namespace hitmark
