#include "base/text.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/camera/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/say/script.h"
#include "stage/features/shot/cuts.h"
#include "stage/features/shot/reactions.h"
#include "stage/features/shot/schema.h"
#include "stage/features/shot/shot_order.h"
#include "stage/stage.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct ShotPart final : Part {
    Shot shot;
    double leastSeconds = 0;

    double lastTime() const override { return shot.start + leastSeconds; }
    Traits traits() const override { return {}; }
    void addTo(Stage& stage) const override { stage.shots.push_back(shot); }
};

bool requireCamera(ThingCompiler& thing, std::size_t actor, const std::string& id) {
    const bool isCamera = kindOfActor(thing.graph(), actor) == kinds::camera;
    if (!isCamera) {
        thing.report(errorAt(thing.element(), "bad-value", fmt::format("'{}' is not a camera", id)));
    }
    return isCamera;
}

PartPtr compileShot(ThingCompiler& thing) {
    const Element& element = thing.element();
    const std::optional<double> start = thing.timeOf(element, prop::start);
    const std::optional<Anchor> camera = thing.anchorOf(element, prop::shotCamera);
    if (!camera) {
        return nullptr;
    }
    const std::string cameraId = element.value(prop::shotCamera).actor;
    if (!requireCamera(thing, camera->actor, cameraId) || !start) {
        return nullptr;
    }
    const std::string name = element.value(prop::shotName);
    ShotPart part;
    part.shot = {element.uid, camera->actor, *start, trim(name).empty() ? cameraId : name,
                 element.value(prop::shotNote)};
    if (element.has(prop::shotShortest)) {
        part.shot.shortest = secondsIn(thing.graph(), element, prop::shotShortest);
    }
    if (const std::optional<Spot> reaction = element.get(prop::shotReaction)) {
        const std::optional<std::size_t> other = thing.requireActor(reaction->actor, element);
        if (other && requireCamera(thing, *other, reaction->actor) && *other != camera->actor) {
            part.shot.reaction = {*other, reaction->actor};
        }
    }
    // A reaction to the last line would otherwise be one frame long.
    constexpr double shortestReaction = 1.5;
    const TimeRef tie = element.value(prop::start);
    const bool isTiedToLine = tie.isTied() && thingNamed(thing.graph(), kinds::say, tie.owner) != 0;
    part.shot.mustBeOnTime = (isTiedToLine && tie.mark.empty()) || (tie.moment == MarkMoment::Beat && tie.seconds < 0);
    if (isTiedToLine && tie.mark == "end") {
        part.leastSeconds = shortestReaction;
    }
    for (const std::string& id : element.value(prop::subject)) {
        if (const std::optional<std::size_t> subject = thing.requireActor(id, element)) {
            part.shot.subjects.push_back(*subject);
        }
    }
    return std::make_shared<const ShotPart>(std::move(part));
}

/// Less each that the next in the file leaves too little time, or has passed. That one then starts in its place,
/// unless that would make it late for its line or its beat.
std::vector<Shot> withoutSqueezed(std::vector<Shot> written) {
    std::vector<Shot> shots;
    for (std::size_t i = 0; i < written.size(); ++i) {
        const Shot& shot = written[i];
        if (shot.shortest && i + 1 < written.size() && written[i + 1].start < shot.start + *shot.shortest - 1e-9) {
            Shot& next = written[i + 1];
            next.start = next.mustBeOnTime ? std::min(next.start, shot.start) : shot.start;
            next.note = next.note.empty() ? shot.note : next.note;
        } else {
            shots.push_back(shot);
        }
    }
    return shots;
}

/// Those that play, in the order of the file.
std::vector<Shot> listPlayedShots(Graph& graph, const WholeScene& /*key*/) {
    std::vector<Shot> shots;
    for (const Listing& listing : rosterOf(graph)) {
        if (const Part* part = listing.kind == kinds::shot ? partOf(graph, features::shot, listing.element) : nullptr) {
            shots.push_back(required(partAs<ShotPart>(*part)).shot);
        }
    }
    return withoutSqueezed(std::move(shots));
}

/// In time order, with their reactions.
std::vector<Shot> listCut(Graph& graph, const WholeScene& /*key*/) {
    std::vector<Shot> shots = graph.get<listPlayedShots>();
    std::ranges::stable_sort(shots, {}, &Shot::start);
    if (std::ranges::none_of(shots, [](const Shot& shot) { return shot.reaction.has_value(); })) {
        return shots;
    }
    std::vector<TimeSpan> lines;
    for (const ScriptEntry& line : scriptOf(graph)) {
        lines.push_back({startOfLine(graph, line.element), endOfLine(graph, line.element)});
    }
    std::ranges::stable_sort(lines, {}, &TimeSpan::start);
    return withReactions(shots, lines);
}

std::vector<CameraCut> listCameraCuts(Graph& graph, const WholeScene& /*key*/) {
    std::vector<CameraCut> cuts;
    for (const Shot& shot : graph.get<listCut>()) {
        if (!cuts.empty() && cuts.back().start == shot.start) {
            cuts.pop_back();
        }
        cuts.push_back({shot.start, shot.camera});
    }
    return cuts;
}

void sortShots(Graph& graph, Stage& stage) {
    checkShotOrder(graph, graph.get<listPlayedShots>());
    stage.shots = graph.get<listCut>();
}

} // namespace

constinit const Feature features::shot{
    .kinds = {kinds::shot},
    .compile = compileShot,
    .finish = sortShots,
};

const std::vector<CameraCut>& cameraCutsOf(Graph& graph) {
    return graph.get<listCameraCuts>();
}

} // namespace hitmark
