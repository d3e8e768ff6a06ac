#include "edit/mark_edits.h"

#include "base/numbers.h"
#include "builtin/builtin_models.h"
#include "edit/element_edits.h"
#include "edit/place_edits.h"
#include "edit/tidy_time.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/gait/schema.h"
#include "stage/features/path/paces.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"
#include "stage/features/say/schema.h"
#include "stage/vehicle.h"

namespace hitmark {

namespace {

Element markAt(const Element& path, const Vec3& position) {
    return Element::make(kinds::mark)
        .set(prop::markId, freeId(path, "m", true))
        .set(prop::p0, roundTo(position, lengthDecimals));
}

/// The path takes over where the actor stands and which way it faces, since both would now be added to it.
void startPath(Element& actor, const Transform& base, const Ground* ground) {
    const Element* existing = actor.first(kinds::path);
    Element path = existing ? *existing : Element::make(kinds::path);
    const Vec3 position = actor.value(prop::position);
    const Vec3 under = ground ? base.unapply(ground->pointUnder(base.apply(position))) : position;
    path.add(markAt(path, under));
    if (const double clearance = roundTo(position.y - under.y, lengthDecimals); clearance == 0) {
        actor.unset(prop::position);
    } else {
        actor.set(prop::position, unitY * clearance);
    }
    if (const Vec3 angles = actor.value(prop::euler); angles.x == 0 && angles.z == 0) {
        actor.unset(prop::euler);
    }
    std::erase_if(actor.children, [&](const ElementPtr& child) { return child->uid == path.uid; });
    actor.children.insert(actor.children.begin(), path.share());
}

PlacedMark placeOfMark(Evaluator& evaluator, std::size_t actor, std::size_t mark) {
    const ActorPath& path = *evaluator.staged(actor).path;
    const std::vector<MarkTiming>& times = path.trajectory->solved().marks;
    const Mark& solved = path.spec.marks[mark];
    const Transform frame = pathFrameOf(evaluator, actor);
    const auto tie = path.ties.find(mark);
    return {.actor = actor,
            .position = frame.apply(solved.position),
            .heading = headingOf(frame) + solved.heading.value_or(path.trajectory->yawAt(times[mark].arrive)),
            .frame = frame * path.frameOfMark(mark),
            .ridesOn = tie == path.ties.end() ? 0 : tie->second.thing,
            .takenAt = solved.time || mark == 0 ? times[mark].arrive : times[mark - 1].leave};
}

/// Of those that `wanted` takes.
std::map<Uid, PlacedMark> placedMarks(const Snapshot& from, const std::function<bool(Uid)>& wanted) {
    std::map<Uid, PlacedMark> placed;
    Evaluator evaluator(*from.stage, from.time);
    for (std::size_t actor = 0; actor < from.stage->actors.size(); ++actor) {
        const std::shared_ptr<const ActorPath>& path = from.stage->actors[actor].path;
        for (std::size_t mark = 0; path && mark < path->markElements.size(); ++mark) {
            if (wanted(path->markElements[mark])) {
                placed[path->markElements[mark]] = placeOfMark(evaluator, actor, mark);
            }
        }
    }
    return placed;
}

Uid nearestMarkOfAnother(const Snapshot& from, Uid mark) {
    const std::map<Uid, PlacedMark> all = placedMarks(from, [](Uid /*any*/) { return true; });
    const auto own = all.find(mark);
    std::pair<double, Uid> nearest{infinity, 0};
    for (const auto& [uid, other] : all) {
        if (own != all.end() && other.actor != own->second.actor) {
            nearest = std::min(nearest, {glm::distance(other.position, own->second.position), uid});
        }
    }
    return nearest.second;
}

/// Those who were to meet an actor where it stood now meet it at the start of its new path.
Scene metAtFirstMark(Scene scene, Uid actor) {
    const TimeRef start =
        anchorOf(scene, required(required(required(scene.find(actor)).first(kinds::path)).first(kinds::mark)).uid);
    const auto meetsIt = [&](const Element& element) {
        return isAction(element.kind) && needsPartner(element.kind) && !start.owner.empty() &&
               targetOfAction(element).text() == start.owner;
    };
    return scene.updateWhere(meetsIt, [&](Element& action) { action.set(prop::partner, {start.owner, start.mark}); });
}

/// Whether any time is tied to one of the actor's marks.
bool isTiedTo(const Scene& scene, const std::string& actor) {
    bool found = false;
    scene.visit([&](const Element& element, const Element& /*top*/) {
        for (const Attribute& attribute : element.attributes) {
            found = found || attribute.text.starts_with(actor + ".");
        }
    });
    return found;
}

/// From when the actor reaches the end of its path until it would be free to go on. Nothing if it does not stop there.
std::optional<TimeSpan> lastStayOf(const Snapshot& from, Uid actor) {
    const std::shared_ptr<const ActorPath>& path = from.actor(actor).path;
    if (!path) {
        return TimeSpan{0, 0};
    }
    const Element& last = from.element(path->markElements.back());
    if (path->spec.loop || last.value(prop::speed) > 0 || last.value(prop::v0) != Vec3(0)) {
        return std::nullopt;
    }
    const MarkTiming& timing = path->trajectory->solved().marks.back();
    return TimeSpan{timing.arrive, timing.leave};
}

constexpr SpeedPreset drivingPace{"Drive", 6, 2.5};

/// Keeps the way that a parked vehicle is turned, and has it drive round from there to the mark that was just added.
Scene steeredOff(const Snapshot& from, Uid actor, Scene scene) {
    const std::vector<const Element*> marks = required(required(scene.find(actor)).first(kinds::path)).all(kinds::mark);
    const std::size_t stop = marks.size() - 2;
    if (const Vec3 angles = from.element(actor).value(prop::euler);
        !from.actor(actor).path && !required(scene.find(actor)).has(prop::euler)) {
        scene = scene.update(marks[stop]->uid, [&](Element& mark) { mark.set(prop::heading, angles.y); });
    }
    const Stage stage = from.compileAside(scene);
    const StageActor& vehicle = required(stage.actor(actor));
    for (const Spin& spin : vehicle.path ? spinsOf(scene, vehicle) : std::vector<Spin>()) {
        if (spin.mark == stop && required(spin.steering.insertion).goesAfter) {
            scene = applyFix(scene, spin.steering);
        }
    }
    return scene;
}

/// Those that ride on it, if it is a vehicle that has no path yet.
std::vector<Uid> marksAtParked(const Snapshot& from, Uid actor) {
    std::vector<Uid> riders;
    if (const StageActor* staged = from.stage->actor(actor); staged && !staged->path && mayBeDriven(*staged)) {
        for (const auto& [mark, placed] : placedMarks(from, [](Uid /*any*/) { return true; })) {
            if (placed.ridesOn == actor && from.element(mark).has(prop::at)) {
                riders.push_back(mark);
            }
        }
    }
    return riders;
}

Scene allRidingOn(Snapshot from, const std::vector<Uid>& marks, Uid thingOrMark) {
    for (const Uid mark : marks) {
        from.scene = rideOn(from, mark, thingOrMark);
    }
    return from.scene;
}

/// Has the vehicle wait for whoever gets in last at the stop that it was just given a mark beyond.
Scene waitingForPassengers(const Snapshot& from, Uid vehicle, const Scene& edited) {
    const std::vector<const Element*> marks =
        required(required(edited.find(vehicle)).first(kinds::path)).all(kinds::mark);
    const Element& stop = *marks[marks.size() - 2];
    const std::optional<TimeSpan> stay = lastStayOf(from, vehicle);
    std::pair<double, Uid> last{stay ? stay->start : infinity, 0};
    for (const StageActor& actor : from.stage->actors) {
        for (const Deed& deed : deedsOf(actor)) {
            // One who starts in it has no getting in to do.
            if (deed.kind == kinds::sit && deed.with == from.actorIndex(vehicle) &&
                !(&deed == deedsOf(actor).data() && isSeatedAt(actor, 0))) {
                last = std::max(last, {from.stage->beats.at(deed.element), deed.element});
            }
        }
    }
    if (last.second == 0 || stop.has(prop::until) || stop.has(prop::hold)) {
        return edited;
    }
    Scene scene = edited;
    TimeRef seated = anchorOf(scene, last.second, MarkMoment::Beat);
    seated.seconds = 1.5;
    scene = scene.update(stop.uid, [&](Element& mark) { mark.set(prop::until, seated); });
    return from.bears(scene) ? scene : edited;
}

/// `edit` has added a mark at the end of the actor's path.
Edit withWaitForPlayhead(const Snapshot& from, Uid actor, Edit edit) {
    const bool isIdle = setsOffAtPlayhead(from, actor);
    // A typed tie is kept even where an action holds them for longer, since a note may change that.
    const std::optional<TimeSpan> stay = lastStayOf(from, actor);
    const bool isHeld = stay && from.time > stay->start && from.actor(actor).path &&
                        !from.element(from.actor(actor).path->markElements.back()).has(prop::until);
    if (!isIdle && !isHeld) {
        return edit;
    }
    const StageActor& staged = from.actor(actor);
    const std::vector<const Element*> steps =
        required(edit.scene.enclosing(*edit.made.begin(), kinds::path)).all(kinds::mark);
    const Uid last = steps[steps.size() - 2]->uid;
    // Whoever meets the actor where it stands would be kept waiting by a later arrival.
    const bool startsPath = !staged.path && !othersGoBy(from.scene, actor);
    const auto waiting = [&](const Scene& scene, const TimeRef& time) {
        return scene.update(last, [&](Element& mark) { mark.set(startsPath ? prop::arrival : prop::until, time); });
    };
    if (const std::optional<TimeRef> typed = typedTie(from)) {
        if (const Scene tried = waiting(edit.scene, *typed); from.bears(tried)) {
            return {tried, edit.made};
        }
    }
    if (!isIdle) {
        return edit;
    }
    Snapshot untyped = from;
    untyped.typed.reset();
    // What is timed from this path cannot also time it.
    const std::optional<TimeRef> tied =
        isTiedTo(from.scene, staged.id) ? std::nullopt : tieAtPlayhead(edit.scene, untyped, actor);
    Scene named = edit.scene;
    if (const std::optional<TimeRef> doubtful = tied ? std::nullopt : tieAtPlayhead(named, untyped)) {
        if (const Scene tried = waiting(named, *doubtful); from.bears(tried)) {
            return {tried, edit.made};
        }
    }
    return {waiting(edit.scene, tied.value_or(tidyTime({}, from.time, from.stage->fps))), edit.made};
}

} // namespace

std::optional<PlacedMark> placedMark(const Snapshot& from, Uid mark) {
    const std::map<Uid, PlacedMark> found = placedMarks(from, [&](Uid each) { return each == mark; });
    return found.empty() ? std::nullopt : std::optional(found.begin()->second);
}

Edit addMark(const Snapshot& from, Uid actor, const Vec3& position, Uid before) {
    Evaluator evaluator(*from.stage, from.time);
    const Transform base = baseFrameOf(evaluator, from.actorIndex(actor));
    const std::optional<std::size_t> parent = parentOf(from.actor(actor));
    const bool rides = parent && !from.stage->actors[*parent].isFixed();
    Scene scene = from.scene;
    if (const Element* existing = from.element(actor).first(kinds::path); !existing || !existing->first(kinds::mark)) {
        scene = scene.update(actor, [&](Element& edited) {
            startPath(edited, base, rides ? nullptr : &from.stage->ground);
            giveGait(edited, from.stage->actor(actor));
        });
        if (!from.element(actor).first(kinds::path) && mayBeDriven(from.actor(actor))) {
            scene = scene.update(required(required(scene.find(actor)).first(kinds::path)).uid, [](Element& path) {
                path.set(prop::cruise, drivingPace.speed).set(prop::accel, drivingPace.accel);
            });
        }
        scene = metAtFirstMark(scene, actor);
    }
    const Element& path = required(required(scene.find(actor)).first(kinds::path));
    const Element mark = markAt(path, base.unapply(position));
    const auto insertMark = [&](Element& edited) {
        edited.children.insert(std::ranges::find(edited.children, before, &Element::uid), mark.share());
    };
    return {scene.update(path.uid, insertMark), {mark.uid}};
}

bool setsOffAtPlayhead(const Snapshot& from, Uid actor) {
    const std::optional<TimeSpan> stay = lastStayOf(from, actor);
    return stay && from.time > stay->end && !from.isAtPlayhead(stay->end);
}

Scene waitingForStop(const Snapshot& from, Uid actor, const Scene& edited) {
    const Deed* boarding = finalBoardingOf(*from.stage, from.actorIndex(actor));
    const ActorPath* drive = boarding ? from.stage->actors[boarding->with].path.get() : nullptr;
    if (!drive || required(edited.find(boarding->element)).has(prop::until)) {
        return edited;
    }
    for (std::size_t mark = 1; mark < drive->markElements.size(); ++mark) {
        if (const TimeSpan stay = drive->stayAt(mark);
            stay.end > stay.start + 1 && stay.start > from.stage->beats.at(boarding->element)) {
            Scene scene = edited;
            TimeRef stopped = anchorOf(scene, drive->markElements[mark]);
            stopped.seconds = 0.5;
            scene = scene.update(boarding->element, [&](Element& sit) { sit.set(prop::until, stopped); });
            return from.bears(scene) ? scene : edited;
        }
    }
    return edited;
}

Edit drawMark(const Snapshot& from, Uid actor, const Vec3& position, bool heedsPlayhead) {
    if (const std::vector<Uid> riders = marksAtParked(from, actor); !riders.empty()) {
        // They were at where it is parked, and are not to drive off with it.
        Edit edit = drawMark(restaged(from, allRidingOn(from, riders, 0)), actor, position, heedsPlayhead);
        const Snapshot driven = restaged(from, edit.scene);
        const ActorPath* path = driven.actor(actor).path.get();
        const Scene tied = allRidingOn(driven, riders, path ? path->markElements.front() : 0);
        return {driven.bears(tied) ? tied : edit.scene, edit.made};
    }
    Edit edit = addMark(from, actor, position);
    if (heedsPlayhead) {
        edit = withWaitForPlayhead(from, actor, edit);
    }
    if (!mayBeDriven(from.actor(actor))) {
        return {waitingForStop(from, actor, edit.scene), edit.made};
    }
    const Scene waiting = waitingForPassengers(from, actor, edit.scene);
    if ((heedsPlayhead && setsOffAtPlayhead(from, actor)) || !waiting.isSameAs(edit.scene)) {
        edit.scene = steeredOff(from, actor, waiting);
    }
    return edit;
}

Scene moveMarks(const Snapshot& from, const UidSet& marks, const std::function<Vec3(const Vec3&)>& move, double turn) {
    const std::map<Uid, PlacedMark> placed =
        placedMarks(from, [&](Uid mark) { return marks.contains(mark) && !from.stage->beats.contains(mark); });
    return from.scene.updateWhere([&](const Element& element) { return placed.contains(element.uid); },
                                  [&](Element& mark) {
                                      const PlacedMark& was = placed.at(mark.uid);
                                      Vec3 position = move(was.position);
                                      if (from.stage->actors[was.actor].path->isRouted &&
                                          std::abs(position.y - was.position.y) < 1e-9) {
                                          position = from.stage->ground.pointReached(was.position, position);
                                      }
                                      reframeMark(mark, Vec3(0), {was.frame.unapply(position), yawRotation(turn)});
                                  });
}

Scene putMark(const Snapshot& from, Uid mark, const Vec3& position) {
    const Transform frame = required(placedMark(from, mark)).frame;
    return from.scene.update(mark, [&](Element& element) { reframeMark(element, frame.unapply(position), {}); });
}

void reframeMark(Element& mark, const Vec3& p0, const Transform& change) {
    mark.set(prop::p0, roundTo(change.apply(p0), lengthDecimals));
    const double turn = headingOf(change);
    if (const std::optional<double> heading = mark.get(prop::heading); heading && std::abs(turn) > 1e-9) {
        mark.set(prop::heading, roundTo(glm::degrees(wrapAngle(glm::radians(*heading) + turn)), 2));
    }
    if (const std::optional<Vec3> velocity = mark.get(prop::v0);
        velocity && angleBetween(change.rotation, noRotation) > 1e-9) {
        mark.set(prop::v0, roundTo(change.rotation * *velocity, lengthDecimals));
    }
}

Scene setMarkSpeed(const Scene& scene, const UidSet& marks, double speed) {
    return scene.update(marks, [&](Element& mark) {
        if (isAction(mark.kind)) {
            return;
        }
        const Vec3 direction = unitOr(mark.value(prop::v0), Vec3(0));
        if (direction != Vec3(0) && speed > 0) {
            mark.unset(prop::speed).set(prop::v0, roundTo(direction * speed, lengthDecimals));
        } else {
            mark.unset(prop::v0).set(prop::speed, speed);
        }
        if (speed > 0) {
            mark.unset(prop::hold).unset(prop::until);
        }
    });
}

Scene setMarkPace(const Snapshot& from, const UidSet& marks, const SpeedPreset& pace) {
    const double speed = pace.speed;
    UidSet quick;
    UidSet onStairs;
    for (const auto& [mark, placed] : placedMarks(from, [&](Uid each) { return marks.contains(each); })) {
        const std::optional<Ground::Hit> tread = from.stage->ground.hitBy({placed.position + unitY * 0.2, -unitY}, 0.5);
        const StageActor* owner = tread ? from.stage->actor(tread->owner) : nullptr;
        if (owner && owner->kind == kinds::stairs) {
            onStairs.insert(mark);
        } else if (const ActorPath& path = *from.stage->actors[placed.actor].path;
                   pace.accel > path.spec.accel && path.spec.solver == Solver::Natural &&
                   (path.spec.loop || mark != path.markElements.front())) {
            quick.insert(mark);
        }
    }
    // The same effort goes a little over half as fast on stairs.
    const double onFlight = std::min(roundTo(0.56 * speed, 1), 1.8);
    Scene scene = setMarkSpeed(setMarkSpeed(from.scene, marks, speed), onStairs, onFlight);
    scene = scene.update(marks, [&](Element& mark) {
        if (quick.contains(mark.uid) && !isAction(mark.kind)) {
            mark.set(prop::markAccel, pace.accel);
        } else {
            mark.unset(prop::markAccel);
        }
    });
    // A warning's fix leaves a margin, and so could make a run slower than a jog. Each gets the most that it can take.
    constexpr double step = 0.05;
    for (int steps = 1; !onStairs.empty() && onFlight - steps * step > 0.3; ++steps) {
        UidSet skidding;
        for (const Diagnostic& problem : from.compileAside(scene).diagnostics) {
            if (problem.code == "sharp-corner" && onStairs.contains(problem.element)) {
                skidding.insert(problem.element);
            }
        }
        if (skidding.empty()) {
            break;
        }
        scene = setMarkSpeed(scene, skidding, roundTo(onFlight - steps * step, 2));
    }
    return scene;
}

Scene setMarkHold(const Scene& scene, const UidSet& marks, double seconds) {
    return scene.update(marks, [&](Element& mark) {
        mark.set(prop::hold, seconds);
        if (seconds > 0) {
            mark.unset(prop::speed).unset(prop::v0);
        }
    });
}

Scene setMarkDirection(const Scene& scene, Uid mark, double yaw, double speed) {
    return scene.update(mark, [&](Element& edited) {
        if (speed == 0) {
            edited.unset(prop::toward).set(prop::heading, roundTo(glm::degrees(yaw), 1));
        } else {
            edited.unset(prop::speed).set(prop::v0, roundTo(yawRotation(yaw) * unitZ * speed, lengthDecimals));
        }
    });
}

Scene freeMarkDirection(const Scene& scene, const UidSet& marks) {
    return scene.update(marks, [](Element& mark) {
        if (const std::optional<Vec3> velocity = mark.get(prop::v0)) {
            mark.set(prop::speed, roundTo(glm::length(*velocity), 2));
        }
        mark.unset(prop::v0).unset(prop::heading).unset(prop::toward);
    });
}

Uid markStoodAt(const StageActor& actor, double time, double early) {
    const std::optional<std::size_t> mark = actor.path ? actor.path->markStoodAt(time, early) : std::nullopt;
    return mark ? actor.path->markElements[*mark] : 0;
}

TimeRef anchorOf(Scene& scene, Uid markOrCue, MarkMoment moment) {
    const Element& element = required(scene.find(markOrCue));
    if (element.kind == kinds::say) {
        const std::string id = element.id().empty() ? freeId(scene.root(), "line", true) : element.id();
        scene = scene.update(markOrCue, [&](Element& line) { line.set(prop::markId, id); });
        return {id, moment == MarkMoment::Departure ? "end" : ""};
    }
    if (!isKindOf(element.kind, kinds::mark)) {
        return {element.id()};
    }
    const std::string id =
        element.id().empty() ? freeId(required(scene.enclosing(markOrCue, kinds::path)), "m", true) : element.id();
    scene = scene.update(markOrCue, [&](Element& mark) { mark.set(prop::markId, id); });
    return {required(scene.enclosing(markOrCue, kinds::actor)).id(), id, moment};
}

Result<Scene> arriveTogether(const Snapshot& from, const UidSet& marks) {
    UidSet group = marks;
    if (marks.size() == 1) {
        group.insert(nearestMarkOfAnother(from, *marks.begin()));
    }
    std::erase_if(group, [&](Uid mark) { return !from.stage->timeOf(mark); });
    UidSet actors;
    for (const Uid mark : group) {
        actors.insert(required(from.scene.enclosing(mark, kinds::actor)).uid);
    }
    if (group.size() < 2 || actors.size() < group.size()) {
        return Refusal{"Select one mark for each of the actors that should arrive together"};
    }
    const auto isFree = [&](Uid mark) { return !from.element(mark).has(prop::arrival); };
    const Uid leader = std::ranges::max(
        group, {}, [&](Uid mark) { return std::pair(roundTo(from.stage->times.at(mark).start, 6), isFree(mark)); });
    group.erase(leader);
    Scene scene = from.scene;
    const TimeRef arrival = anchorOf(scene, leader);
    return scene.update(group, [&](Element& mark) { mark.set(prop::arrival, arrival); });
}

} // namespace hitmark
