#include "edit/cutaways.h"

#include "edit/mark_edits.h"
#include "stage/evaluate.h"
#include "stage/features/action/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/features/say/say.h"

namespace hitmark {

namespace {

using Cutaway = CoverageHints::Cutaway;

constexpr double shortestShot = 1.5;
/// In metres. The master can show anything that goes less far.
constexpr double shortestWay = 3;

const std::vector<MarkTiming>& timingsOf(const StageActor& actor) {
    return actor.path->trajectory->solved().marks;
}

double metresGone(const StageActor& actor, double from, double to) {
    return glm::distance(actor.pathTransformAt(from).position, actor.pathTransformAt(to).position);
}

TimeRef shifted(TimeRef time, double seconds) {
    time.seconds += seconds;
    return time;
}

/// Whatever is large, goes along a path and says nothing.
std::vector<const StageActor*> vehiclesOf(const Stage& stage, const std::vector<SpokenLine>& lines) {
    std::vector<const StageActor*> vehicles;
    Evaluator start(stage, 0);
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        if (actor.kind == kinds::actor && actor.model && actor.path && !actor.path->spec.loop && !actor.id.empty() &&
            !isPerson(actor) && std::ranges::count(lines, index, &SpokenLine::speaker) == 0 &&
            isLarge(subjectPoseOf(start, index))) {
            vehicles.push_back(&actor);
        }
    }
    return vehicles;
}

/// The scene opens on one that has parked by the time that the talk starts, or soon after.
void openOnArrival(const StageActor& vehicle, double talkStart, Scene& scene, CoverageHints& hints) {
    constexpr double settling = 0.5;
    const std::vector<MarkTiming>& timings = timingsOf(vehicle);
    for (std::size_t mark = 1; mark < timings.size() && !hints.opening; ++mark) {
        const double arrival = timings[mark].arrive;
        const bool parks = mark + 1 == timings.size() || timings[mark].leave > arrival + shortestShot;
        if (parks && talkStart > shortestShot && arrival < talkStart + 1 &&
            metresGone(vehicle, 0, arrival) > shortestWay) {
            const TimeRef parked = anchorOf(scene, vehicle.path->markElements[mark]);
            hints.opening = {
                {vehicle.id, parked}, shifted(parked, settling), arrival + settling + shortestShot < talkStart};
        }
    }
}

/// A cutaway, and the time from which it is wanted.
struct Wanted {
    Cutaway shot;
    double from = 0;
};

/// Of one that drives off after the talk.
std::optional<Wanted> departureOf(const StageActor& vehicle, double talkEnd, Scene& scene) {
    constexpr double lead = 0.3;
    const std::vector<MarkTiming>& timings = timingsOf(vehicle);
    for (std::size_t mark = 0; mark + 1 < timings.size(); ++mark) {
        const double leaving = timings[mark].leave;
        const bool wasParked = mark == 0 || leaving > timings[mark].arrive + shortestShot;
        if (wasParked && leaving > talkEnd - 0.5 && metresGone(vehicle, leaving, timings.back().arrive) > shortestWay) {
            const TimeRef leaves = anchorOf(scene, vehicle.path->markElements[mark], MarkMoment::Departure);
            return Wanted{{vehicle.id, leaves, shifted(leaves, -lead)}, leaving - lead};
        }
    }
    return std::nullopt;
}

/// Whether the last step is an action on a thing, or a mark right beside the thing that it rides on.
bool endsAtThing(const Stage& stage, const Scene& scene, const StageActor& actor) {
    constexpr double beside = 1.2;
    const std::size_t last = actor.path->markElements.size() - 1;
    const Kind kind = required(scene.find(actor.path->markElements[last])).kind;
    if (isAction(kind)) {
        return !needsPartner(kind);
    }
    const auto tie = actor.path->ties.find(last);
    const std::optional<std::size_t> thing =
        tie == actor.path->ties.end() ? std::nullopt : stage.indexOf(tie->second.thing);
    if (!thing || !stage.actors[*thing].model || isPerson(stage.actors[*thing])) {
        return false;
    }
    Evaluator end(stage, timingsOf(actor).back().arrive);
    const Transform frame = end.worldOf(*thing);
    const Bounds& box = stage.actors[*thing].model->bounds;
    const Vec3 place = end.worldOf(required(stage.indexOf(actor.element))).position;
    return glm::length(horizontal(frame.apply(glm::clamp(frame.unapply(place), box.min, box.max)) - place)) < beside;
}

/// Of someone who goes some way to a thing after the talk. It is wanted as they come up to it.
std::optional<Wanted> errandOf(const Stage& stage, const StageActor& actor, double talkEnd, Scene& scene) {
    if (!actor.path || actor.path->spec.loop || !endsAtThing(stage, scene, actor) ||
        metresGone(actor, talkEnd, timingsOf(actor).back().arrive) < shortestWay ||
        timingsOf(actor).back().arrive < talkEnd) {
        return std::nullopt;
    }
    const MarkTiming& timing = timingsOf(actor).back();
    // With nothing to do there, the walk must fill the shot.
    const double lead = timing.leave > timing.arrive + shortestShot ? 1.5 : 2.5;
    const Uid step = actor.path->markElements.back();
    return Wanted{{actor.id, anchorOf(scene, step, MarkMoment::Departure), shifted(anchorOf(scene, step), -lead)},
                  timing.arrive - lead};
}

} // namespace

void addCutaways(const Stage& stage, double talkEnd, Scene& scene, CoverageHints& hints) {
    const std::vector<SpokenLine> lines = linesOf(stage);
    std::vector<Wanted> wanted;
    for (const StageActor* vehicle : vehiclesOf(stage, lines)) {
        openOnArrival(*vehicle, lines.front().start, scene, hints);
        if (const std::optional<Wanted> departure = departureOf(*vehicle, talkEnd, scene)) {
            wanted.push_back(*departure);
        }
    }
    for (const std::size_t talker :
         std::set{lines.back().speaker, lines.back().listener.value_or(lines.back().speaker)}) {
        if (const std::optional<Wanted> errand = errandOf(stage, stage.actors[talker], talkEnd, scene)) {
            wanted.push_back(*errand);
        }
    }
    std::ranges::stable_sort(wanted, {}, &Wanted::from);
    double lastCut = talkEnd + 0.5;
    for (Wanted& each : wanted) {
        if (each.from > lastCut + shortestShot) {
            lastCut = each.from;
        } else if (hints.closing.empty()) {
            each.shot.start.reset();
        } else {
            continue;
        }
        hints.closing.push_back(each.shot);
    }
}

} // namespace hitmark
