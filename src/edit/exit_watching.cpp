#include "edit/exit_watching.h"

#include "edit/closing_shots.h"
#include "edit/link_edits.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/tidy_time.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/path/schema.h"
#include "stage/vehicle.h"

namespace hitmark {

namespace {

/// In metres.
constexpr double shortestExit = 3;

/// The leaver's last stop beside that place.
std::optional<std::size_t> partingMarkOf(const StageActor& leaver, const Vec3& place) {
    const std::vector<MarkTiming>& timings = leaver.path->trajectory->solved().marks;
    std::optional<std::size_t> parting;
    for (std::size_t mark = 0; mark + 1 < timings.size(); ++mark) {
        const bool isNear = glm::distance(leaver.pathTransformAt(timings[mark].leave).position, place) < shortestExit;
        parting = isNear && (mark == 0 || timings[mark].leave > timings[mark].arrive) ? mark : parting;
    }
    return parting;
}

/// From `start`, until they are past that place, and are seen from it the way that they will end up.
double secondsToPass(const StageActor& leaver, double start, const Vec3& place, const Vec3& way) {
    constexpr double clear = 1.3;
    constexpr int mostQuarters = 16;
    for (int quarters = 4; quarters <= mostQuarters; ++quarters) {
        const Vec3 offset = horizontal(leaver.pathTransformAt(start + 0.25 * quarters).position - place);
        if (glm::length(offset) > clear && angleBetween(offset, way) < glm::radians(45.0)) {
            return 0.25 * quarters;
        }
    }
    return infinity;
}

/// Two who have talked, of whom one may be going.
struct Parting {
    std::size_t stayer = 0;
    std::size_t leaver = 0;
    double talkEnd = 0;
    std::optional<DoorExit> exit; ///< The leaver's.
};

/// When one who stays should turn, and to what.
struct Watching {
    TimeRef from;
    Spot toward;
    Vec3 place{0};
    double time = 0;
    bool isAlwaysDue = true; ///< Even where it is hardly a turn now, since a note may make it one.
};

/// Soon after they part. Out of doors there is little that could send the leaver another way first.
std::optional<Watching> watchingVehicle(const Stage& stage, std::size_t leaver, const Vec3& place, Scene& scene) {
    constexpr double delay = 1;
    const Deed* boarding = finalBoardingOf(stage, leaver);
    const StageActor& leaving = stage.actors[leaver];
    const std::optional<std::size_t> parting = partingMarkOf(leaving, place);
    if (!boarding || !parting) {
        return std::nullopt;
    }
    const TimeRef boards = anchorOf(scene, boarding->element);
    const TimeRef parts = anchorOf(scene, leaving.path->markElements[*parting], MarkMoment::Departure);
    return Watching{shiftedTime(parts, delay, stage.fps),
                    {boards.owner, boards.mark},
                    leaving.pathTransformAt(required(stage.timeOf(boarding->element)).start).position,
                    leaving.path->stayAt(*parting).end + delay};
}

/// Once the leaver is nearly at the door, since a note can send them the long way round the furniture, and an earlier
/// turn would then be a snub.
Watching watchingDoor(const Stage& stage, const DoorExit& exit) {
    const double lead = 2.5 + exit.handling;
    return {shiftedTime(exit.tie, -lead, stage.fps),
            {stage.actors[exit.door].id},
            Evaluator(stage, 0).worldOf(exit.door).position,
            exit.time - lead};
}

/// Once the leaver has gone past `place`.
std::optional<Watching> watchingWalk(const Stage& stage, std::size_t leaver, const Vec3& place, Scene& scene) {
    const StageActor& leaving = stage.actors[leaver];
    const MarkTiming& end = leaving.path->trajectory->solved().marks.back();
    const Vec3 goal = leaving.pathTransformAt(end.arrive).position;
    const std::optional<std::size_t> parting = partingMarkOf(leaving, place);
    // Indoors, a plain last mark is most likely beyond a wall.
    const bool goesToThing = leaving.path->actions.contains(leaving.path->markElements.size() - 1);
    if (!parting || glm::distance(goal, place) < (goesToThing ? 1.5 : shortestExit) ||
        (isIndoors(stage, place + unitY) && !goesToThing)) {
        return std::nullopt;
    }
    const double left = leaving.path->stayAt(*parting).end;
    const double delay = secondsToPass(leaving, left, place, horizontal(goal - place));
    if (isSeatedAt(leaving, left) || end.leave < left + delay + 1.5) {
        return std::nullopt;
    }
    const TimeRef passed =
        shiftedTime(anchorOf(scene, leaving.path->markElements[*parting], MarkMoment::Departure), delay, stage.fps);
    const TimeRef last = anchorOf(scene, leaving.path->markElements.back());
    return Watching{passed, {last.owner, last.mark}, goal, left, goesToThing};
}

/// A small step round from `own`, which is where they stand at that step. It takes over the step's wait.
Scene withTurnAfter(const Snapshot& from, const StageActor& actor, std::size_t index, const Transform& own,
                    const Watching& watching) {
    const std::vector<Uid>& steps = actor.path->markElements;
    const Vec3 front = own.rotation * unitZ;
    const Vec3 way = unitOr(horizontal(watching.place - own.position), front);
    const Edit added = addMark(from, actor.element, own.position + glm::normalize(way + 0.9 * front) * 0.12,
                               index + 1 < steps.size() ? steps[index + 1] : 0);
    const Uid mark = *added.made.begin();
    const Scene scene = added.scene.update(steps[index], [&](Element& step) { step.set(prop::until, watching.from); })
                            .update(mark, [&](Element& stop) {
                                if (const std::optional<TimeRef> until = from.element(steps[index]).get(prop::until)) {
                                    stop.set(prop::until, *until);
                                }
                                stop.set(prop::toward, watching.toward);
                            });
    // It is only a turn, so no note may part it from where they stood.
    return rideOn(restaged(from, scene), mark, steps[index]);
}

/// One who stays turns to watch the other go, where a turn of the head could not.
Scene turnedToWatch(Snapshot from, const Parting& parting) {
    const auto& [stayer, leaver, talkEnd, exit] = parting;
    Scene written = from.scene;
    const Stage& stage = *from.stage;
    const StageActor& staying = stage.actors[stayer];
    const StageActor& leaving = stage.actors[leaver];
    if (!staying.path || !leaving.path || leaving.path->spec.loop || isSeatedAt(staying, stage.duration) ||
        from.element(staying.path->markElements.back()).has(prop::until)) {
        return written;
    }
    const Transform own = Evaluator(stage, stage.duration).worldOf(stayer);
    const Vec3 front = own.rotation * unitZ;
    std::optional<Watching> watching =
        exit ? watchingDoor(stage, *exit) : watchingVehicle(stage, leaver, own.position, from.scene);
    watching = watching ? watching : watchingWalk(stage, leaver, own.position, from.scene);
    if (!watching || watching->time < talkEnd - 0.5 ||
        staying.path->trajectory->solved().marks.back().arrive > watching->time) {
        return written;
    }
    const Vec3 way = horizontal(watching->place - own.position);
    const bool watchesAlready =
        from.element(staying.path->markElements.back()).value(prop::toward).text() == watching->toward.text();
    if (watchesAlready || (!watching->isAlwaysDue && angleBetween(way, front) < glm::radians(80.0))) {
        return written;
    }
    return withTurnAfter(from, staying, staying.path->markElements.size() - 1, own, *watching);
}

/// Whether someone meets the actor after `time`, or waits for them to leave that step.
bool isNeededAt(const Snapshot& from, const StageActor& actor, const Element& step, double time) {
    const std::string leaving = actor.id + "." + step.id() + ".leave";
    bool found = false;
    from.scene.visit([&](const Element& element, const Element& /*top*/) {
        const auto beat = from.stage->beats.find(element.uid);
        const bool meets = needsPartner(element.kind) && targetOfAction(element).actor == actor.id &&
                           beat != from.stage->beats.end() && beat->second > time;
        const auto waits = [&](const Attribute& each) { return each.text.starts_with(leaving); };
        found = found || meets || std::ranges::any_of(element.attributes, waits);
    });
    return found;
}

/// One who stands through that line turns to where the other has gone since the talk began, even if that is hardly a
/// turn now, since a note may make it one.
Scene turnedToTalkOn(Snapshot from, const StageActor& stayer, const StageActor& goer, double talkStart,
                     const TimeSpan& line) {
    constexpr double shortestWalk = 1.5;
    constexpr double lead = 1;
    if (!stayer.path || !goer.path || isSeatedAt(stayer, line.start)) {
        return from.scene;
    }
    const std::optional<std::size_t> own = stayer.path->markStoodAt(line.start);
    const std::optional<std::size_t> theirs = goer.path->markStoodAt(line.start, lead);
    if (!own || !theirs) {
        return from.scene;
    }
    const Element step = from.element(stayer.path->markElements[*own]);
    const double settled = stayer.path->timeAt(*own, MarkMoment::Beat).value_or(stayer.path->stayAt(*own).start);
    const Vec3 goal = goer.pathTransformAt(line.end).position;
    // They may have done something there first.
    std::size_t reached = *theirs;
    while (reached > 1 &&
           glm::distance(goer.pathTransformAt(goer.path->stayAt(reached - 1).start).position, goal) < 0.7) {
        --reached;
    }
    const double turning = goer.path->stayAt(reached).start - lead;
    const double since = std::max(settled, talkStart);
    const bool hasGone = turning > since && glm::distance(goer.pathTransformAt(since).position, goal) > shortestWalk;
    const bool isFree = (*own + 1 == stayer.path->markElements.size() || step.has(prop::until)) &&
                        stayer.path->stayAt(*own).end > line.end - 0.5 && !step.has(prop::heading) &&
                        !step.has(prop::facing);
    if (!hasGone || !isFree || isNeededAt(from, stayer, step, turning)) {
        return from.scene;
    }
    const TimeRef there = anchorOf(from.scene, goer.path->markElements[reached]);
    const Watching watching{shiftedTime(there, -lead, from.stage->fps), {there.owner, there.mark}, goal};
    return step.value(prop::toward).text() == watching.toward.text()
               ? from.scene
               : withTurnAfter(from, stayer, *own, stayer.pathTransformAt(line.start), watching);
}

/// The talk's own looks let go after a few seconds, and a vehicle takes longer than that to leave.
std::optional<Element> lookAtVehicle(const Stage& stage, const Parting& parting, Scene& scene) {
    const StageActor& staying = stage.actors[parting.stayer];
    const Deed* boarding = finalBoardingOf(stage, parting.leaver);
    if (!boarding || finalBoardingOf(stage, parting.stayer) || !staying.path ||
        staying.path->trajectory->solved().marks.back().arrive > boarding->span.end) {
        return std::nullopt;
    }
    return Element::make(kinds::look)
        .set(prop::target, {stage.actors[boarding->with].id})
        .set(prop::start, shiftedTime(anchorOf(scene, boarding->element), -1, stage.fps));
}

/// The body turns only when the leaver is nearly at the door, so until then the head follows them.
std::optional<Element> lookAtLeaver(const Stage& stage, const Parting& parting, Scene& scene) {
    const auto& [stayer, leaver, talkEnd, exit] = parting;
    const StageActor& leaving = stage.actors[leaver];
    const std::optional<std::size_t> mark =
        exit ? partingMarkOf(leaving, Evaluator(stage, stage.duration).worldOf(stayer).position) : std::nullopt;
    if (!mark || leaving.path->stayAt(*mark).end < talkEnd - 0.5 || leaving.path->stayAt(*mark).end > exit->time - 1) {
        return std::nullopt;
    }
    return Element::make(kinds::look)
        .set(prop::target, {leaving.id, humanoidBoneOf(leaving, "head")})
        .set(prop::start, anchorOf(scene, leaving.path->markElements[*mark], MarkMoment::Departure))
        .set(prop::end, exit->tie);
}

/// Unless the author has given the stayer a look.
Scene lookingAfter(const Snapshot& from, const Parting& parting) {
    const StageActor& staying = from.stage->actors[parting.stayer];
    const std::string head = humanoidBoneOf(staying, "head");
    if (head.empty() || from.element(staying.element).first(kinds::look)) {
        return from.scene;
    }
    Scene scene = from.scene;
    std::optional<Element> look = lookAtVehicle(*from.stage, parting, scene);
    look = look ? look : lookAtLeaver(*from.stage, parting, scene);
    return look ? scene.add(staying.element, look->set(prop::bone, head)) : from.scene;
}

} // namespace

Snapshot withGoersFaced(Snapshot from) {
    const std::vector<SpokenLine> lines = linesOf(*from.stage);
    for (const SpokenLine& line : lines) {
        const std::size_t listener = line.listener.value_or(line.speaker);
        for (const auto& [stayer, goer] : {std::pair(line.speaker, listener), {listener, line.speaker}}) {
            const Stage& stage = *from.stage;
            adoptIfSound(from, turnedToTalkOn(from, stage.actors[stayer], stage.actors[goer], lines.front().start,
                                              required(stage.timeOf(line.element))));
        }
    }
    return from;
}

Snapshot withExitWatched(Snapshot from) {
    const std::vector<SpokenLine> lines = linesOf(*from.stage);
    if (const std::optional<std::size_t> listener = lines.empty() ? std::nullopt : lines.back().listener) {
        for (const auto& [stayer, leaver] :
             {std::pair(lines.back().speaker, *listener), {*listener, lines.back().speaker}}) {
            const double talkEnd = lines.back().end;
            const Parting parting{stayer, leaver, talkEnd, doorExitOf(*from.stage, leaver, talkEnd, from.scene)};
            adoptIfSound(from, turnedToWatch(from, parting));
            adoptIfSound(from, lookingAfter(from, parting));
        }
    }
    return from;
}

} // namespace hitmark
