#include "edit/talk_blocking.h"

#include "edit/mark_edits.h"
#include "edit/mark_ties.h"
#include "edit/place_edits.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/say/say.h"
#include "stage/features/say/schema.h"

namespace hitmark {

namespace {

/// The action after which the actor is still standing at a thing just then; 0 if there is none.
Uid actionLingeredAt(const Snapshot& from, const StageActor& actor, double time) {
    for (std::size_t i = 0; actor.path && i < actor.path->markElements.size(); ++i) {
        const Element& step = from.element(actor.path->markElements[i]);
        const bool isAtThing = step.kind == kinds::take || step.kind == kinds::put || step.kind == kinds::close;
        const bool isLast = i + 1 == actor.path->markElements.size();
        if (isAtThing && actor.path->timeAt(i, MarkMoment::Beat).value_or(infinity) < time &&
            (isLast || (step.has(prop::until) && time < actor.path->timeAt(i, MarkMoment::Departure).value_or(0)))) {
            return step.uid;
        }
    }
    return 0;
}

/// Whether anyone meets the actor at that step, or waits for them to leave it.
bool isAwaited(const Scene& scene, const std::string& actor, const Element& action) {
    const std::string step = actor + "." + action.id();
    // Only a wait that goes to another mark changes when it is left.
    const auto waits = [&](const Attribute& each) {
        return action.has(prop::until) && each.text.starts_with(step + ".leave");
    };
    bool found = false;
    scene.visit([&](const Element& element, const Element& /*top*/) {
        found = found || (needsPartner(element.kind) && targetOfAction(element).text() == step) ||
                std::ranges::any_of(element.attributes, waits);
    });
    return found;
}

/// Gives the action's wait to a mark at `place`, which faces `other`. It rides on the action, wherever that is done.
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
    return rideOn(restaged(from, turned), mark, action);
}

/// Someone who has picked a thing up, and then stays to talk, would go on facing where it was.
Snapshot withTalkersTurned(Snapshot from) {
    constexpr double smallStep = 0.14;
    UidSet tried;
    for (const SpokenLine& written : linesOf(*from.stage)) {
        for (const auto& [one, other] : {std::pair(written.speaker, written.listener.value_or(written.speaker)),
                                         {written.listener.value_or(written.speaker), written.speaker}}) {
            const TimeSpan span = required(from.stage->timeOf(written.element));
            const double time = (span.start + span.end) / 2;
            const StageActor& actor = from.stage->actors[one];
            const Uid action = one == other || isSeatedAt(actor, time) ? 0 : actionLingeredAt(from, actor, time);
            if (action == 0 || isAwaited(from.scene, actor.id, from.element(action))) {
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
            // Never toward the thing.
            const Vec3 front = own.rotation * unitZ;
            const Vec3 toOther = unitOr(way, front);
            const double backward = std::max(glm::dot(toOther, front), 0.0) + 0.5;
            const Vec3 step = unitOr(toOther - front * backward, -front) * smallStep;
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

/// The first line can be tied to only one arrival, and a note may make the other the later.
Snapshot withTalkAwaited(Snapshot from) {
    constexpr double lastStep = 0.7;
    const std::vector<SpokenLine> lines = linesOf(*from.stage);
    if (lines.empty() || !lines.front().listener || from.element(lines.front().element).has(prop::notBefore)) {
        return from;
    }
    const SpokenLine& line = lines.front();
    const std::optional<TimeRef> start = from.element(line.element).get(prop::lineStart);
    for (const std::size_t talker : {line.speaker, line.listener.value_or(line.speaker)}) {
        const StageActor& actor = from.stage->actors[talker];
        const std::size_t mark = actor.path ? actor.path->markStoodAt(line.start, lastStep).value_or(0) : 0;
        // A plain time is the author's to keep, and so is a tie to someone's own steps.
        if (mark == 0 || !start || !start->isTied() || start->owner == actor.id ||
            actor.path->stayAt(mark).end < line.end) {
            continue;
        }
        Scene scene = from.scene;
        TimeRef arrival = anchorOf(scene, actor.path->markElements[mark]);
        // It does not move the line now.
        arrival.seconds = std::min(std::floor(10 * (line.start - actor.path->stayAt(mark).start)) / 10, 0.0);
        adoptIfSound(from, scene.update(line.element, [&](Element& said) { said.set(prop::notBefore, arrival); }));
        break;
    }
    return from;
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
    return withTalkAwaited(withTalkersTied(withTalkersTurned(from)));
}

} // namespace hitmark
