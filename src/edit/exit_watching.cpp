#include "edit/exit_watching.h"

#include "edit/closing_shots.h"
#include "edit/link_edits.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/tidy_time.h"
#include "stage/evaluate.h"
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
    if (!parting || glm::distance(goal, place) < shortestExit || isIndoors(stage, place + unitY)) {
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
    return Watching{passed, {last.owner, last.mark}, goal, left, false};
}

/// One who stays takes a small step round, to watch the other go where a turn of the head could not.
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
    const Edit added =
        addMark(from, staying.element, own.position + glm::normalize(unitOr(way, front) + 0.9 * front) * 0.12);
    const Uid mark = *added.made.begin();
    const Scene scene =
        added.scene
            .update(staying.path->markElements.back(), [&](Element& step) { step.set(prop::until, watching->from); })
            .update(mark, [&](Element& stop) { stop.set(prop::toward, watching->toward); });
    // It is only a turn, so no note may part it from where they stood.
    return rideOn(restaged(from, scene), mark, staying.path->markElements.back());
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
