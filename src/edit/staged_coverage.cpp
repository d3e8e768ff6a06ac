#include "edit/staged_coverage.h"

#include "edit/coverage.h"
#include "edit/cutaways.h"
#include "edit/dressing_edits.h"
#include "edit/mark_edits.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/schema.h"
#include "stage/features/say/say.h"

namespace hitmark {

namespace {

/// Whether the actor does something with the hands in that time, which a close shot would leave below the picture.
bool hasBusinessIn(const Stage& stage, std::size_t actor, const TimeSpan& span) {
    constexpr double roundBeat = 0.4;
    return std::ranges::any_of(deedsOf(stage.actors[actor]), [&](const Deed& deed) {
        const auto beat = stage.beats.find(deed.element);
        const bool isByHand = deed.kind == kinds::take || deed.kind == kinds::put || needsPartner(deed.kind);
        return isByHand && beat != stage.beats.end() && beat->second + roundBeat > span.start &&
               beat->second - roundBeat < span.end;
    });
}

/// The last hand-over or greeting that comes soon after the line, by its speaker or its listener; 0 if there is none.
Uid meetingAfter(const Stage& stage, const SpokenLine& line) {
    constexpr double longestSilence = 8;
    std::pair<double, Uid> last{line.end, 0};
    for (const Deed& deed : deedsOf(stage.actors[line.speaker])) {
        const auto beat = stage.beats.find(deed.element);
        if (needsPartner(deed.kind) && deed.with == line.listener && beat != stage.beats.end() &&
            beat->second < line.end + longestSilence) {
            last = std::max(last, {beat->second, deed.element});
        }
    }
    return last.second;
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

/// Takes up the edited scene, unless it has more problems.
void adoptIfSound(Snapshot& from, const Scene& edited) {
    if (edited.isSameAs(from.scene)) {
        return;
    }
    if (Stage stage = from.compileAside(edited); stage.diagnostics.size() <= from.stage->diagnostics.size()) {
        from.scene = edited;
        from.stage = std::make_shared<const Stage>(std::move(stage));
    }
}

/// Of the speaker and the listener, at each line at which they are near each other. One who is walking has 0.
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

Snapshot withTalkersTied(Snapshot from) {
    for (const auto& [one, other] : talkingMarksOf(*from.stage)) {
        const auto isPlain = [&](Uid mark) { return mark != 0 && from.element(mark).kind == kinds::mark; };
        if (isPlain(one) && isPlain(other)) {
            adoptIfSound(from, tieTogether(from, one, other));
        }
    }
    return from;
}

/// It gives an id in `scene` to an action that a cut is tied to.
CoverageHints hintsFrom(const Stage& stage, Scene& scene) {
    constexpr double roomForCut = 0.6;
    const std::vector<SpokenLine> lines = linesOf(stage);
    const auto placeOf = [&](std::size_t actor, double time) { return Evaluator(stage, time).worldOf(actor).position; };
    CoverageHints hints{.endsOnMaster = !lines.empty() && stage.duration > lines.back().end + 2};
    double lastEnd = hints.endsOnMaster ? lines.back().end : stage.duration;
    if (const Uid meeting = hints.endsOnMaster ? meetingAfter(stage, lines.back()) : 0) {
        lastEnd = required(stage.timeOf(meeting)).end;
        hints.endsOnMaster = stage.duration > lastEnd + 1.5;
        hints.closingCut = anchorOf(scene, meeting, MarkMoment::Departure);
    }
    if (!lines.empty()) {
        for (const auto& [one, other] : talkingMarksOf(stage)) {
            hints.talkingMarks.insert({one, other});
        }
        addCutaways(stage, lastEnd, scene, hints);
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const SpokenLine& line = lines[i];
        const std::size_t listener = line.listener.value_or(line.speaker);
        const TimeSpan shot{line.start, i + 1 < lines.size() ? lines[i + 1].start : lastEnd};
        for (const std::size_t actor : {line.speaker, listener}) {
            if (i == 0) {
                hints.metresToGo[stage.actors[actor].id] = glm::distance(placeOf(actor, 0), placeOf(actor, line.start));
            }
            if (hasBusinessIn(stage, actor, shot)) {
                const auto apartAt = [&](double time) {
                    return glm::distance(placeOf(line.speaker, time), placeOf(listener, time));
                };
                const TimeSpan spoken{line.start, line.end + roomForCut};
                const bool followsLine = shot.end > spoken.end + roomForCut &&
                                         !hasBusinessIn(stage, line.speaker, spoken) &&
                                         !hasBusinessIn(stage, listener, spoken);
                hints.business[line.element] = {std::max(apartAt(shot.start), apartAt(shot.end)), followsLine};
            }
        }
    }
    return hints;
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
    Snapshot turned = from;
    turned.scene =
        added.scene.update(action, [](Element& step) { step.unset(prop::until); }).update(mark, [&](Element& stop) {
            if (until) {
                stop.set(prop::until, *until);
            }
            stop.set(prop::toward, {other});
        });
    turned.stage = std::make_shared<const Stage>(from.compileAside(turned.scene));
    return tieToNearest(turned, mark, 0);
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

/// Null if the scene had one before.
const StageActor* newMasterIn(const Stage& stage, const Scene& before) {
    const auto found = std::ranges::find_if(stage.actors, [&](const StageActor& camera) {
        return solvedFramingOf(camera) && !before.find(camera.element) &&
               required(framedCastOf(camera)).size == ShotSize::Wide;
    });
    return found == stage.actors.end() ? nullptr : &*found;
}

/// Gives a new master a wider lens if it finds no room, as inside an imported house, and writes the side that it takes.
Scene withMasterSettled(const Snapshot& from, Scene scene) {
    constexpr double enoughRoom = 0.75;
    Stage stage = from.compileAside(scene);
    const StageActor* master = newMasterIn(stage, from.scene);
    if (master && required(solvedFramingOf(*master)).room < enoughRoom &&
        required(scene.find(master->element)).value(prop::lens) > indoorLens) {
        scene = scene.update(master->element, [](Element& camera) { camera.set(prop::lens, indoorLens); });
        stage = from.compileAside(scene);
        master = newMasterIn(stage, from.scene);
    }
    const std::string side(master ? required(solvedFramingOf(*master)).side : "");
    if (side.empty()) {
        return scene;
    }
    return scene.update(required(required(scene.find(master->element)).first(kinds::frame)).uid,
                        [&](Element& frame) { frame.set(prop::screenSide, side); });
}

} // namespace

Result<Edit> coverAsStaged(const Snapshot& written) {
    const Snapshot from = withTalkersTied(withTalkersTurned(written));
    Scene named = from.scene;
    const CoverageHints hints = hintsFrom(*from.stage, named);
    Result<Edit> covered = coverConversation(named, hints);
    if (covered) {
        covered->scene = withMasterSettled(from, withStartsTied(from, covered->scene));
    }
    return covered;
}

} // namespace hitmark
