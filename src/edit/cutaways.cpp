#include "edit/cutaways.h"

#include "base/numbers.h"
#include "edit/mark_edits.h"
#include "stage/destination.h"
#include "stage/doorways.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/say.h"
#include "stage/vehicle.h"

namespace hitmark {

namespace {

using Cutaway = CoverageHints::Cutaway;

constexpr double shortestShot = 1.5;
/// In metres. The master can show anything that goes less far.
constexpr double shortestWay = 3;
/// A closing master stays with whoever remains, so it loses one who goes even this far.
constexpr double shortestErrand = 2;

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
void openOnArrival(const Stage& stage, const StageActor& vehicle, const SpokenLine& first, Scene& scene,
                   CoverageHints& hints) {
    constexpr double settling = 0.5;
    constexpr double leadIn = 1.2;
    constexpr double farthest = 10;
    const double talkStart = first.start;
    const Vec3 talk = Evaluator(stage, talkStart).worldOf(first.speaker).position;
    const std::vector<MarkTiming>& timings = timingsOf(vehicle);
    for (std::size_t mark = 1; mark < timings.size() && !hints.opening; ++mark) {
        const double arrival = timings[mark].arrive;
        const bool parks = vehicle.path->stayAt(mark).end > arrival + shortestShot;
        const bool isNear = glm::distance(vehicle.pathTransformAt(arrival).position, talk) < farthest;
        if (parks && isNear && talkStart > shortestShot + leadIn && arrival < talkStart + 1 &&
            metresGone(vehicle, 0, arrival) > shortestWay) {
            const TimeRef parked = anchorOf(scene, vehicle.path->markElements[mark]);
            hints.leavesLeadIn = arrival + settling + shortestShot < talkStart;
            // Where time is short, the master takes over as it slows, for the first line to be seen.
            const double end = std::min(settling, std::floor(10 * (talkStart - leadIn - arrival)) / 10);
            hints.opening = {vehicle.id, parked, std::nullopt, shifted(parked, end)};
        }
    }
}

/// Of one who comes in by a door before the talk. The master cannot be relied on to have the door once the furniture
/// moves.
void openOnEntrance(const Stage& stage, const StageActor& actor, double talkStart, Scene& scene, CoverageHints& hints) {
    constexpr double settling = 1;
    for (const Deed& deed : deedsOf(actor)) {
        const auto beat = stage.beats.find(deed.element);
        if (deed.kind != kinds::open || beat == stage.beats.end() || stage.actors[deed.with].id.empty() ||
            hints.opening) {
            continue;
        }
        if (const double end = required(stage.timeOf(deed.element)).end + settling; end < talkStart) {
            const TimeRef through = anchorOf(scene, deed.element, MarkMoment::Departure);
            const TimeRef opened = anchorOf(scene, deed.element, MarkMoment::Beat);
            const std::optional<TimeRef> start = beat->second > shortestShot ? std::optional(opened) : std::nullopt;
            hints.opening = {stage.actors[deed.with].id, opened, start, shifted(through, settling)};
            hints.leavesLeadIn = end + shortestShot < talkStart;
        }
    }
}

/// Of a vehicle that pulls up or drives off in that silence.
std::optional<Cutaway> drivingIn(const StageActor& vehicle, const TimeSpan& silence, Scene& scene) {
    if (metresGone(vehicle, silence.start, silence.end) < shortestWay) {
        return std::nullopt;
    }
    const std::optional<std::size_t> reached = vehicle.path->markStoodAt(silence.end, 0.5);
    const std::optional<std::size_t> mark = reached ? reached : vehicle.path->markStoodAt(silence.start - 0.5);
    if (!mark) {
        return std::nullopt;
    }
    const MarkMoment moment = reached ? MarkMoment::Arrival : MarkMoment::Departure;
    return Cutaway{vehicle.id, anchorOf(scene, vehicle.path->markElements[*mark], moment)};
}

/// A near shot would be left on someone who has finished speaking, while things go on outside it.
void fillPauses(const Stage& stage, const std::vector<SpokenLine>& lines,
                const std::vector<const StageActor*>& vehicles, Scene& scene, CoverageHints& hints) {
    constexpr double shortestWalk = 1.5;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        const TimeSpan silence{lines[i].end, lines[i + 1].start};
        if (silence.end - silence.start < shortestShot + 0.4) {
            continue;
        }
        for (const std::size_t talker : {lines[i].speaker, lines[i + 1].speaker}) {
            if (const StageActor& actor = stage.actors[talker];
                actor.path && metresGone(actor, silence.start, silence.end) > shortestWalk) {
                hints.pauses.try_emplace(lines[i].element);
            }
        }
        for (const StageActor* vehicle : vehicles) {
            if (std::optional<Cutaway> driving = drivingIn(*vehicle, silence, scene)) {
                hints.pauses[lines[i].element] = std::move(driving);
            }
        }
    }
}

/// A cutaway, and the time from which it is wanted.
struct Wanted {
    Cutaway shot;
    double from = 0;
};

/// How long before something that comes so long after the talk a cut to it can be, and leave the master its time.
double leadAfterMaster(double afterTalk, double least, double most) {
    return std::clamp(std::floor(10 * (afterTalk - 0.6 - shortestShot)) / 10, least, most);
}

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

/// Of one who is left behind, just before the vehicle's exit. The shots on either side of it can then show the vehicle
/// from its two sides: one for its door, and the other for the set behind it.
Wanted reactionBefore(const Wanted& departure, const StageActor& stayer) {
    constexpr double seconds = shortestShot + 0.2;
    const TimeRef start = shifted(required(departure.shot.start), -seconds);
    return {{.actor = stayer.id, .framed = shifted(start, 0.5), .start = start, .size = "medium"},
            departure.from - seconds};
}

/// One whose exit ends the scene would otherwise be seen to brake.
void driveOn(const Stage& stage, const StageActor& vehicle, Scene& scene) {
    const Uid last = vehicle.path->markElements.back();
    const Element& mark = required(scene.find(last));
    const bool isFree =
        !mark.has(prop::speed) && !mark.has(prop::v0) && !mark.has(prop::arrival) && !mark.has(prop::heading);
    if (isFree && timingsOf(vehicle).back().arrive > stage.duration - 0.1 && !scene.root().has(prop::duration)) {
        scene = scene.update(last, [&](Element& edited) { edited.set(prop::speed, vehicle.path->spec.cruise); });
    }
}

/// Whether the last step is an action on a thing, or a mark right beside the thing that it rides on.
bool endsAtThing(const Stage& stage, const Scene& scene, std::size_t actor) {
    const ActorPath* path = stage.actors[actor].path.get();
    if (!path || path->spec.loop) {
        return false;
    }
    const Kind kind = required(scene.find(path->markElements.back())).kind;
    return isAction(kind) ? !needsPartner(kind) : thingAtMark(stage, actor, path->markElements.size() - 1).has_value();
}

/// Has the actor stand at their last mark for long enough that the scene lasts until `end`. False if it is not to.
bool holdUntil(const Stage& stage, const StageActor& actor, double end, Scene& scene) {
    if (stage.duration >= end) {
        return true;
    }
    const Element step = required(scene.find(actor.path->markElements.back()));
    const bool isFree = !step.has(prop::hold) && step.get(prop::speed).value_or(0) == 0 && !step.has(prop::v0);
    if (step.kind != kinds::mark || !isFree || scene.root().has(prop::duration)) {
        return false;
    }
    const Duration hold(std::ceil(2 * (end - timingsOf(actor).back().arrive)) / 2);
    scene = scene.update(step.uid, [&](Element& mark) { mark.set(prop::hold, hold); });
    return true;
}

/// Of someone who goes some way to a thing after the talk. It is wanted as they come up to it.
std::optional<Wanted> errandOf(const Stage& stage, std::size_t index, double talkEnd, Scene& scene) {
    const StageActor& actor = stage.actors[index];
    const MarkTiming& timing = timingsOf(actor).back();
    const Uid step = actor.path->markElements.back();
    // Once in a vehicle, they may be out of sight.
    const bool boards = finalBoardingOf(stage, index) != nullptr;
    if (!boards && metresGone(actor, talkEnd, timing.arrive) < shortestErrand) {
        return std::nullopt;
    }
    // With nothing to do there, the walk must fill the shot.
    const double walk = timing.leave > timing.arrive + shortestShot ? 1.5 : 2.5;
    const double lead = boards ? leadAfterMaster(timing.arrive - talkEnd, -1, walk) : walk;
    return Wanted{{actor.id, anchorOf(scene, step, boards ? MarkMoment::Arrival : MarkMoment::Departure),
                   shifted(anchorOf(scene, step), -lead)},
                  timing.arrive - lead};
}

/// Of the door that someone leaves by. The cut then goes back to whoever is left, if anyone is.
Wanted doorShotOf(const Stage& stage, const StageActor& leaver, const DoorExit& exit, bool isAnyoneLeft, Scene& scene) {
    const double lead = leadAfterMaster(exit.afterTalk - exit.opening, 0.8, 1.8);
    constexpr double lag = 1;
    constexpr double reaction = 2;
    const bool hasTimeAfter = isAnyoneLeft && holdUntil(stage, leaver, exit.time + lag + reaction, scene);
    return {{stage.actors[exit.door].id, exit.tie, shifted(exit.tie, -lead - exit.opening),
             hasTimeAfter ? std::optional(shifted(exit.tie, lag)) : std::nullopt},
            exit.time - lead - exit.opening};
}

} // namespace

std::optional<DoorExit> doorExitOf(const Stage& stage, std::size_t leaver, double talkEnd, Scene& scene) {
    const StageActor& actor = stage.actors[leaver];
    if (!actor.path || actor.path->spec.loop || !actor.model) {
        return std::nullopt;
    }
    std::vector<DoorPassage> passages = passagesOf(stage, leaver);
    std::erase_if(passages, [&](const DoorPassage& passage) { return passage.time < talkEnd; });
    if (passages.size() != 1 || stage.actors[passages.front().door].id.empty()) {
        return std::nullopt;
    }
    DoorExit exit{
        .door = passages.front().door, .time = passages.front().time, .afterTalk = passages.front().time - talkEnd};
    // What comes after the door is the same whatever way a note makes them take to it.
    const std::vector<MarkTiming>& timings = timingsOf(actor);
    const auto next =
        std::min(std::ranges::lower_bound(timings, exit.time, {}, &MarkTiming::arrive), timings.end() - 1);
    exit.tie = shifted(anchorOf(scene, actor.path->markElements[static_cast<std::size_t>(next - timings.begin())]),
                       roundTo(exit.time - next->arrive, 1));
    for (const Deed& deed : deedsOf(actor)) {
        if (deed.with == exit.door && deed.kind == kinds::open && deed.span.start > talkEnd) {
            exit.opening = roundTo(std::max(exit.time - deed.span.start - 1, 0.0), 1);
        }
    }
    return exit;
}

void addCutaways(const Stage& stage, double talkEnd, Scene& scene, CoverageHints& hints) {
    const std::vector<SpokenLine> lines = linesOf(stage);
    std::vector<Wanted> wanted;
    const std::vector<const StageActor*> vehicles = vehiclesOf(stage, lines);
    fillPauses(stage, lines, vehicles, scene, hints);
    for (const StageActor* vehicle : vehicles) {
        openOnArrival(stage, *vehicle, lines.front(), scene, hints);
        if (const std::optional<Wanted> departure = departureOf(*vehicle, talkEnd, scene)) {
            wanted.push_back(*departure);
            driveOn(stage, *vehicle, scene);
        }
    }
    for (const std::size_t talker : {lines.front().speaker, lines.front().listener.value_or(lines.front().speaker)}) {
        openOnEntrance(stage, stage.actors[talker], lines.front().start, scene, hints);
    }
    const std::set parting{lines.back().speaker, lines.back().listener.value_or(lines.back().speaker)};
    std::map<std::size_t, DoorExit> exits;
    for (const std::size_t talker : parting) {
        if (const std::optional<DoorExit> exit = doorExitOf(stage, talker, talkEnd, scene)) {
            exits.emplace(talker, *exit);
        }
    }
    for (const std::size_t talker : parting) {
        const StageActor& actor = stage.actors[talker];
        if (const auto exit = exits.find(talker); exit != exits.end()) {
            wanted.push_back(doorShotOf(stage, actor, exit->second, exits.size() < parting.size(), scene));
            continue;
        }
        if (!endsAtThing(stage, scene, talker) || timingsOf(actor).back().arrive < talkEnd) {
            continue;
        }
        // The scene would otherwise end on the very frame at which they get there.
        holdUntil(stage, actor, timingsOf(actor).back().arrive + 0.9, scene);
        if (const std::optional<Wanted> errand = errandOf(stage, talker, talkEnd, scene)) {
            wanted.push_back(*errand);
            const std::size_t other = talker == *parting.begin() ? *parting.rbegin() : *parting.begin();
            const Deed* boarding = finalBoardingOf(stage, other) ? nullptr : finalBoardingOf(stage, talker);
            const auto departure = std::ranges::find_if(wanted, [&](const Wanted& each) {
                return boarding && each.shot.actor == stage.actors[boarding->with].id &&
                       each.from > errand->from + 2.5 * shortestShot;
            });
            if (departure != wanted.end()) {
                wanted.push_back(reactionBefore(*departure, stage.actors[other]));
            }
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
