#include "edit/closing_shots.h"

#include "base/numbers.h"
#include "edit/cutting.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/tidy_time.h"
#include "stage/destination.h"
#include "stage/doorways.h"
#include "stage/evaluate.h"
#include "stage/features/action/schema.h"
#include "stage/features/path/schema.h"
#include "stage/vehicle.h"

namespace hitmark {

namespace {

using namespace cutting;

/// A cutaway, and the time from which it is wanted.
struct Wanted {
    Cutaway shot;
    double from = 0;
};

/// How long before something that comes so long after the talk a cut to it can be, and leave the master its time.
double leadAfterMaster(double afterTalk, double least, double most) {
    return std::clamp(std::floor(10 * (afterTalk - 0.6 - shortestShot)) / 10, least, most);
}

/// Whoever has just got in is seen in their seat before it goes.
double leadOfDeparture(const Stage& stage, const StageActor& vehicle, double leaving) {
    double sinceBoarding = infinity;
    for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
        if (const Deed* boarding = finalBoardingOf(stage, actor);
            boarding && &stage.actors[boarding->with] == &vehicle) {
            sinceBoarding = std::min(sinceBoarding, leaving - stage.beats.at(boarding->element));
        }
    }
    return sinceBoarding < 3 ? std::clamp(roundTo(sinceBoarding - 0.2, 1), 0.3, 1.3) : 0.3;
}

/// Of one that drives off after the talk, or near its end and is still going.
std::optional<Wanted> departureOf(const Stage& stage, const StageActor& vehicle, double talkEnd, Scene& scene) {
    const std::vector<MarkTiming>& timings = timingsOf(vehicle);
    for (std::size_t mark = 0; mark + 1 < timings.size(); ++mark) {
        const double leaving = timings[mark].leave;
        const bool wasParked = mark == 0 || leaving > timings[mark].arrive + shortestShot;
        const bool isAtEnd =
            leaving > talkEnd - 0.5 || (leaving > talkEnd - 3 && timings.back().arrive > talkEnd + 0.5 + shortestShot);
        if (wasParked && isAtEnd && metresGone(vehicle, leaving, timings.back().arrive) > shortestWay) {
            const double lead = leadOfDeparture(stage, vehicle, leaving);
            const TimeRef leaves = anchorOf(scene, vehicle.path->markElements[mark], MarkMoment::Departure);
            return Wanted{{vehicle.id, leaves, shiftedTime(leaves, -lead, stage.fps)}, leaving - lead};
        }
    }
    return std::nullopt;
}

/// Of one who is left behind. `start` is at `time`.
Wanted reactionOf(const Stage& stage, const StageActor& stayer, const TimeRef& start, double time) {
    return {{.actor = stayer.id, .framed = shiftedTime(start, 1, stage.fps), .start = start, .size = "medium"}, time};
}

/// Of one who is left behind as the other gets into a vehicle. No door opens, so the cut leaves before they would go
/// through it. The shots on either side of this can then show the vehicle from its two sides.
Wanted reactionTo(const Stage& stage, const Deed& boarding, const StageActor& stayer, double talkEnd, Scene& scene) {
    const double arrival = required(stage.timeOf(boarding.element)).start;
    // They are seen to start down, and for longer where the vehicle is only a step away.
    const double lag = std::max(0.3, std::ceil(10 * (talkEnd + 0.6 + shortestShot - arrival)) / 10);
    return reactionOf(stage, stayer, shiftedTime(anchorOf(scene, boarding.element), lag, stage.fps), arrival + lag);
}

/// One whose exit ends the scene would otherwise be seen to brake.
void driveOn(const Stage& stage, const StageActor& vehicle, Scene& scene) {
    const Uid last = vehicle.path->markElements.back();
    const Element& mark = required(scene.find(last));
    const bool isFree =
        !mark.has(prop::speed) && !mark.has(prop::v0) && !mark.has(prop::arrival) && !mark.has(prop::heading);
    // It gets there sooner for not braking, and must still be the last, or it would be seen to stop dead.
    const PathSpec& spec = vehicle.path->spec;
    const double arrival = timingsOf(vehicle).back().arrive;
    const auto goesOnAfter = [&, sooner = arrival - spec.cruise / (2 * spec.accel)](const StageActor& other) {
        return &other != &vehicle && other.path && !other.path->spec.loop &&
               timingsOf(other).back().arrive > sooner - 0.5;
    };
    if (isFree && arrival > stage.duration - 0.1 && std::ranges::none_of(stage.actors, goesOnAfter) &&
        !scene.root().has(prop::duration)) {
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
    // A closing master stays with whoever remains, so it loses one who goes even this far.
    constexpr double shortestErrand = 2;
    const MarkTiming& timing = timingsOf(actor).back();
    const Uid step = actor.path->markElements.back();
    // Once in a vehicle, they may be out of sight.
    const bool boards = finalBoardingOf(stage, index) != nullptr;
    if (!boards && metresGone(actor, talkEnd, timing.arrive) < shortestErrand) {
        return std::nullopt;
    }
    // With nothing to do there, the walk must fill the shot. Otherwise it can wait until the two have parted.
    const double afterTalk = timing.arrive - talkEnd;
    const double walk = timing.leave > timing.arrive + shortestShot ? leadAfterMaster(afterTalk, 0, 1.5) : 2.5;
    const double least = boards ? leadAfterMaster(afterTalk, shortestShot - 0.2, 2) : walk;
    // A master has nothing to show for long, once they have walked out of it.
    const double lead = std::clamp(roundTo(afterTalk - 4.5, 1), least, 4.0);
    return Wanted{{actor.id, anchorOf(scene, step, boards ? MarkMoment::Arrival : MarkMoment::Departure),
                   shiftedTime(anchorOf(scene, step), -lead, stage.fps)},
                  timing.arrive - lead};
}

/// Of the door that someone leaves by, and then of `stayer`, unless that is null because nobody is left.
void addExit(const Stage& stage, const StageActor& leaver, const DoorExit& exit, const StageActor* stayer, Scene& scene,
             std::vector<Wanted>& wanted) {
    constexpr double lag = 1;
    constexpr double reaction = 2;
    const double lead = leadAfterMaster(exit.afterTalk - exit.handling, 0.8, 1.8) + exit.handling;
    wanted.push_back(
        {{stage.actors[exit.door].id, exit.tie, shiftedTime(exit.tie, -lead, stage.fps)}, exit.time - lead});
    if (stayer && holdUntil(stage, leaver, exit.time + lag + reaction, scene)) {
        wanted.push_back(reactionOf(stage, *stayer, shiftedTime(exit.tie, lag, stage.fps), exit.time + lag));
    }
}

/// Of the vehicle with them in it, after the last of `wanted`. Not if it is shown driving off.
void addSeated(const Stage& stage, const Deed& boarding, Scene& scene, std::vector<Wanted>& wanted) {
    const std::string& vehicle = stage.actors[boarding.with].id;
    const double beat = stage.beats.at(boarding.element);
    const double lag = std::max(-0.4, std::ceil(10 * (wanted.back().from + shortestShot - beat)) / 10 + 0.1);
    const auto showsIt = [&](const Wanted& each) { return each.shot.actor == vehicle; };
    if (std::ranges::any_of(wanted, showsIt)) {
        return;
    }
    if (beat + lag + shortestShot > stage.duration + 0.2) {
        if (scene.root().has(prop::duration) || required(scene.find(boarding.element)).has(prop::hold)) {
            return;
        }
        scene = scene.update(boarding.element,
                             [&](Element& step) { step.set(prop::hold, Duration(roundTo(lag + shortestShot, 1))); });
    }
    const TimeRef seated = anchorOf(scene, boarding.element, MarkMoment::Beat);
    wanted.push_back({{vehicle, seated, shiftedTime(seated, lag, stage.fps)}, beat + lag});
}

/// The errand of one of the two who part, and the other's reaction if it is to get into a vehicle.
void addErrand(const Stage& stage, std::size_t talker, std::size_t other, double talkEnd, Scene& scene,
               std::vector<Wanted>& wanted) {
    const StageActor& actor = stage.actors[talker];
    if (!endsAtThing(stage, scene, talker) || timingsOf(actor).back().arrive < talkEnd) {
        return;
    }
    // The scene would otherwise end on the very frame at which they get there.
    holdUntil(stage, actor, timingsOf(actor).back().arrive + 0.9, scene);
    if (std::optional<Wanted> errand = errandOf(stage, talker, talkEnd, scene)) {
        // A room has no place from which to leave out someone so near, who would be cut off at the neck.
        constexpr double near = 3;
        Evaluator end(stage, stage.duration);
        const Vec3 place = end.worldOf(talker).position;
        if (other != talker && glm::distance(place, end.worldOf(other).position) < near &&
            isIndoors(stage, place + unitY)) {
            errand->shot.with = stage.actors[other].id;
        }
        wanted.push_back(*errand);
    }
    if (const Deed* boarding = finalBoardingOf(stage, talker); boarding && !finalBoardingOf(stage, other)) {
        wanted.push_back(reactionTo(stage, *boarding, stage.actors[other], talkEnd, scene));
        addSeated(stage, *boarding, scene, wanted);
    }
}

/// In order, less any that would leave the one before it too short. The first may leave the closing master no time.
void keepThoseThatFit(std::vector<Wanted> wanted, double talkEnd, CoverageHints& hints) {
    std::ranges::stable_sort(wanted, {}, &Wanted::from);
    const double closingCut = talkEnd + 0.5;
    double lastCut = closingCut;
    for (Wanted& each : wanted) {
        if (each.from > lastCut + shortestShot) {
            lastCut = each.from;
        } else if (hints.closing.empty()) {
            hints.crowdsClosingMaster = true;
            each.shot.start = each.from > closingCut + 0.05 ? each.shot.start : std::nullopt;
        } else {
            continue;
        }
        hints.closing.push_back(each.shot);
    }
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
    const auto tieTo = [&](Uid step, MarkMoment moment, double time) {
        exit.tie = shiftedTime(anchorOf(scene, step, moment), roundTo(exit.time - time, 1), stage.fps);
    };
    // A note can change the way to the door or the way on from it, but not what is done at it.
    for (const Deed& deed : deedsOf(actor)) {
        if (deed.with == exit.door && deed.span.start > talkEnd) {
            exit.handling = roundTo(std::max(exit.time - deed.span.start - 0.4, 0.0), 1);
            const TimeSpan stay = required(stage.timeOf(deed.element));
            if (deed.kind == kinds::open) {
                tieTo(deed.element, MarkMoment::Departure, stay.end);
            } else {
                tieTo(deed.element, MarkMoment::Arrival, stay.start);
            }
            return exit;
        }
    }
    const std::vector<MarkTiming>& timings = timingsOf(actor);
    const auto next =
        std::min(std::ranges::lower_bound(timings, exit.time, {}, &MarkTiming::arrive), timings.end() - 1);
    tieTo(actor.path->markElements[static_cast<std::size_t>(next - timings.begin())], MarkMoment::Arrival,
          next->arrive);
    return exit;
}

void addClosingShots(const Stage& stage, const SpokenLine& last, double talkEnd,
                     const std::vector<const StageActor*>& vehicles, Scene& scene, CoverageHints& hints) {
    std::vector<Wanted> wanted;
    for (const StageActor* vehicle : vehicles) {
        if (const std::optional<Wanted> departure = departureOf(stage, *vehicle, talkEnd, scene)) {
            wanted.push_back(*departure);
            driveOn(stage, *vehicle, scene);
        }
    }
    // In a monologue they are one.
    const std::size_t listener = last.listener.value_or(last.speaker);
    std::map<std::size_t, std::optional<DoorExit>> exits{{last.speaker, {}}, {listener, {}}};
    for (auto& [talker, exit] : exits) {
        exit = doorExitOf(stage, talker, talkEnd, scene);
    }
    for (const auto& [talker, exit] : exits) {
        const std::size_t other = talker == listener ? last.speaker : listener;
        if (exit) {
            addExit(stage, stage.actors[talker], *exit, exits.at(other) ? nullptr : &stage.actors[other], scene,
                    wanted);
        } else {
            addErrand(stage, talker, other, talkEnd, scene, wanted);
        }
    }
    keepThoseThatFit(std::move(wanted), talkEnd, hints);
}

} // namespace hitmark
