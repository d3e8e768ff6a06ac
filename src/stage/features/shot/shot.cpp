#include "base/text.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/camera/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/cuts.h"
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

PartPtr compileShot(ThingCompiler& thing) {
    const Element& element = thing.element();
    const std::optional<double> start = thing.timeOf(element, prop::start);
    const std::optional<Anchor> camera = thing.anchorOf(element, prop::shotCamera);
    if (!camera) {
        return nullptr;
    }
    const std::string cameraId = element.value(prop::shotCamera).actor;
    if (kindOfActor(thing.graph(), camera->actor) != kinds::camera) {
        thing.report(errorAt(element, "bad-value", fmt::format("'{}' is not a camera", cameraId)));
        return nullptr;
    }
    if (!start) {
        return nullptr;
    }
    const std::string name = element.value(prop::shotName);
    ShotPart part;
    part.shot = {element.uid, camera->actor, *start, trim(name).empty() ? cameraId : name,
                 element.value(prop::shotNote)};
    // A reaction to the last line would otherwise be one frame long.
    constexpr double shortestReaction = 1.5;
    const TimeRef tie = element.value(prop::start);
    if (tie.mark == "end" && thingNamed(thing.graph(), kinds::say, tie.owner) != 0) {
        part.leastSeconds = shortestReaction;
    }
    for (const std::string& id : element.value(prop::subject)) {
        if (const std::optional<std::size_t> subject = thing.requireActor(id, element)) {
            part.shot.subjects.push_back(*subject);
        }
    }
    return std::make_shared<const ShotPart>(std::move(part));
}

std::vector<CameraCut> listCameraCuts(Graph& graph, const WholeScene& /*key*/) {
    std::map<double, std::size_t> cameras;
    for (const Listing& listing : rosterOf(graph)) {
        if (const Part* part = listing.kind == kinds::shot ? partOf(graph, features::shot, listing.element) : nullptr) {
            const Shot& shot = required(partAs<ShotPart>(*part)).shot;
            cameras[shot.start] = shot.camera;
        }
    }
    std::vector<CameraCut> cuts;
    cuts.reserve(cameras.size());
    for (const auto& [start, camera] : cameras) {
        cuts.push_back({start, camera});
    }
    return cuts;
}

void sortShots(Graph& graph, Stage& stage) {
    checkShotOrder(graph, stage.shots);
    std::ranges::stable_sort(stage.shots, {}, &Shot::start);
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
