#include "edit/talk_blocking.h"

#include "edit/dressing_edits.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/say/say.h"

namespace hitmark {

namespace {

/// In metres.
constexpr double shortestExit = 3;

/// Takes up the edited scene, unless it has more problems.
void adoptIfSound(Snapshot& from, const Scene& edited) {
    if (edited.isSameAs(from.scene)) {
        return;
    }
    if (Snapshot next = restaged(from, edited); next.stage->diagnostics.size() <= from.stage->diagnostics.size()) {
        from = std::move(next);
    }
}

/// 0 if the actor is on the move just then, or has no path.
Uid markStoodAt(const StageActor& actor, double time) {
    for (std::size_t i = 0; actor.path && i < actor.path->markElements.size(); ++i) {
        const MarkTiming& timing = actor.path->trajectory->solved().marks[i];
        const bool isLast = i + 1 == actor.path->markElements.size() && !actor.path->spec.loop;
        if ((i == 0 || time >= timing.arrive) && (isLast || time < timing.leave)) {
            return actor.path->markElements[i];
        }
    }
    return 0;
}

/// The action after which the actor is still standing at a thing just then; 0 if there is none.
Uid actionLingeredAt(const Snapshot& from, const StageActor& actor, double time) {
    for (std::size_t i = 0; actor.path && i < actor.path->markElements.size(); ++i) {
        const Element& step = from.element(actor.path->markElements[i]);
        const bool isAtThing = step.kind == kinds::take || step.kind == kinds::put || step.kind == kinds::close;
        const bool isLast = i + 1 == actor.path->markElements.size();
        if (isAtThing && actor.path->timeAt(i, MarkMoment::Beat).value_or(infinity) + 1 < time &&
            (isLast || (step.has(prop::until) && time < actor.path->timeAt(i, MarkMoment::Departure).value_or(0)))) {
            return step.uid;
        }
    }
    return 0;
}

/// Whether anyone meets the actor at that step, or waits for them to leave it.
bool isAwaited(const Scene& scene, const std::string& step) {
    bool found = false;
    scene.visit([&](const Element& element, const Element& /*top*/) {
        found = found || (needsPartner(element.kind) && targetOfAction(element).text() == step) ||
                std::ranges::any_of(element.attributes,
                                    [&](const Attribute& each) { return each.text.starts_with(step + ".leave"); });
    });
    return found;
}

/// Gives the action's wait to a mark after it, half a step toward `other`, and facing them.
Scene turnedAfter(const Snapshot& from, const StageActor& actor, Uid action, const std::string& other,
                  const Vec3& place) {
    const std::vector<Uid>& steps = actor.path->markElements;
    const auto next = std::ranges::find(steps, action) + 1;
    const Edit added = addMark(from, actor.element, place, next == steps.end() ? 0 : *next);
    const Uid mark = *added.made.begin();
    const std::optional<TimeRef> until = from.element(action).get(prop::until);
    const Scene turned =
        added.scene.update(action, [](Element& step) { step.unset(prop::until); }).update(mark, [&](Element& stop) {
            if (until) {
                stop.set(prop::until, *until);
            }
            stop.set(prop::toward, {other});
        });
    return tieToNearest(restaged(from, turned), mark, 0);
}

/// Someone who has picked a thing up, and then stays to talk, would go on facing where it was.
Snapshot withTalkersTurned(Snapshot from) {
    constexpr double halfStep = 0.35;
    UidSet tried;
    for (const SpokenLine& written : linesOf(*from.stage)) {
        for (const auto& [one, other] : {std::pair(written.speaker, written.listener.value_or(written.speaker)),
                                         {written.listener.value_or(written.speaker), written.speaker}}) {
            const TimeSpan span = required(from.stage->timeOf(written.element));
            const double time = (span.start + span.end) / 2;
            const StageActor& actor = from.stage->actors[one];
            const Uid action = one == other ? 0 : actionLingeredAt(from, actor, time);
            if (action == 0 || isAwaited(from.scene, actor.id + "." + from.element(action).id())) {
                continue;
            }
            Evaluator evaluator(*from.stage, time);
            const Transform own = evaluator.worldOf(one);
            const Vec3 way = horizontal(evaluator.worldOf(other).position - own.position);
            if (angleBetween(way, own.rotation * unitZ) < glm::radians(50.0)) {
                continue;
            }
            if (!tried.insert(action).second) {
                continue;
            }
            // Back from the thing as well, to have room to turn.
            const Vec3 step =
                unitOr(way, Vec3(0)) * (glm::length(way) > 1.3 ? halfStep : 0) - own.rotation * unitZ * (halfStep / 2);
            adoptIfSound(from, turnedAfter(from, actor, action, from.stage->actors[other].id, own.position + step));
        }
    }
    return from;
}

Snapshot withTalkersTied(Snapshot from) {
    for (const auto& [one, other] : talkingMarksOf(*from.stage)) {
        const auto isPlain = [&](Uid mark) { return mark != 0 && from.element(mark).kind == kinds::mark; };
        if (isPlain(one) && isPlain(other)) {
            adoptIfSound(from, tieTogether(from, one, other));
        }
    }
    return from;
}

/// The leaver's last stop beside that place.
std::optional<std::size_t> partingMarkOf(const StageActor& leaver, const Vec3& place) {
    const std::vector<MarkTiming>& timings = leaver.path->trajectory->solved().marks;
    std::optional<std::size_t> parting;
    for (std::size_t mark = 0; mark + 1 < timings.size(); ++mark) {
        const bool isNear = glm::distance(leaver.pathTransformAt(timings[mark].leave).position, place) < shortestExit;
        parting = isNear && timings[mark].leave > timings[mark].arrive ? mark : parting;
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

/// One who stays takes a small step round, to watch the other go where a turn of the head could not.
Scene turnedToWatch(const Snapshot& from, std::size_t stayer, std::size_t leaver, double talkEnd) {
    const StageActor& staying = from.stage->actors[stayer];
    const StageActor& leaving = from.stage->actors[leaver];
    if (!staying.path || !leaving.path || leaving.path->spec.loop || isSeatedAt(staying, from.stage->duration)) {
        return from.scene;
    }
    Evaluator end(*from.stage, from.stage->duration);
    const Transform own = end.worldOf(stayer);
    const Vec3 front = own.rotation * unitZ;
    const Vec3 way = horizontal(end.worldOf(leaver).position - own.position);
    const std::optional<std::size_t> parting = partingMarkOf(leaving, own.position);
    if (!parting || glm::length(way) < shortestExit || angleBetween(way, front) < glm::radians(80.0)) {
        return from.scene;
    }
    const std::vector<MarkTiming>& exit = leaving.path->trajectory->solved().marks;
    const double left = exit[*parting].leave;
    const double delay = secondsToPass(leaving, left, own.position, way);
    // Indoors, a note can send them the long way round the furniture, and the turn would then be a snub.
    if (isIndoors(*from.stage, own.position + unitY) || isSeatedAt(leaving, left) || left < talkEnd - 0.5 ||
        exit.back().arrive < left + delay + 1.5 || staying.path->trajectory->solved().marks.back().arrive > left) {
        return from.scene;
    }
    const Edit added =
        addMark(from, staying.element, own.position + glm::normalize(glm::normalize(way) + 0.9 * front) * 0.25);
    const Uid mark = *added.made.begin();
    Scene scene = added.scene;
    TimeRef passed = anchorOf(scene, leaving.path->markElements[*parting], MarkMoment::Departure);
    passed.seconds += delay;
    const TimeRef goal = anchorOf(scene, leaving.path->markElements.back());
    scene = scene.update(staying.path->markElements.back(), [&](Element& step) { step.set(prop::until, passed); })
                .update(mark, [&](Element& stop) { stop.set(prop::toward, {goal.owner, goal.mark}); });
    return tieToNearest(restaged(from, scene), mark, 0);
}

} // namespace

std::set<std::pair<Uid, Uid>> talkingMarksOf(const Stage& stage) {
    constexpr double farthest = 4;
    std::set<std::pair<Uid, Uid>> marks;
    for (const SpokenLine& line : linesOf(stage)) {
        const std::size_t listener = line.listener.value_or(line.speaker);
        const double time = (line.start + line.end) / 2;
        Evaluator evaluator(stage, time);
        if (glm::distance(evaluator.worldOf(line.speaker).position, evaluator.worldOf(listener).position) < farthest) {
            marks.insert(std::minmax(
                {markStoodAt(stage.actors[line.speaker], time), markStoodAt(stage.actors[listener], time)}));
        }
    }
    return marks;
}

Snapshot withTalkersPlaced(const Snapshot& from) {
    return withTalkersTied(withTalkersTurned(from));
}

Snapshot withExitWatched(Snapshot from) {
    const std::vector<SpokenLine> lines = linesOf(*from.stage);
    if (const std::optional<std::size_t> listener = lines.empty() ? std::nullopt : lines.back().listener) {
        adoptIfSound(from, turnedToWatch(from, lines.back().speaker, *listener, lines.back().end));
        adoptIfSound(from, turnedToWatch(from, *listener, lines.back().speaker, lines.back().end));
    }
    return from;
}

} // namespace hitmark
