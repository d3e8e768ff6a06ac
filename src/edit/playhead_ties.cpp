#include "edit/playhead_ties.h"

#include "base/numbers.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/scene_moments.h"
#include "edit/tidy_time.h"
#include "stage/features/action/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"

namespace hitmark {

namespace {

bool isOwnMoment(const SceneMoment& moment, Uid owner) {
    return moment.actor && moment.actor->element == owner;
}

/// The best first.
std::vector<SceneMoment> momentsAtPlayhead(const Snapshot& from, Uid owner) {
    using Sort = SceneMoment::Sort;
    const auto isOthersMark = [&](const SceneMoment& moment) {
        return (moment.sort == Sort::Arrival || moment.sort == Sort::Departure) && !isOwnMoment(moment, owner);
    };
    std::vector<SceneMoment> moments = momentsToTieTo(from);
    std::erase_if(moments, [&](const SceneMoment& moment) {
        // In a busy scene somebody passes a mark on most frames, so only a jump to it counts.
        return isOthersMark(moment) ? std::abs(moment.time - from.time) >= 1e-6 : !from.isAtPlayhead(moment.time);
    });
    std::ranges::stable_sort(moments, {}, [&](const SceneMoment& moment) {
        // Among the owner's own, only nearness counts.
        const std::optional<Sort> rank = isOwnMoment(moment, owner) ? std::nullopt : std::optional(moment.sort);
        return std::pair(rank, roundTo(std::abs(moment.time - from.time), 6));
    });
    return moments;
}

/// Nothing that an actor is given can close more circles than a key that places it.
bool mayTimeActor(const Snapshot& from, const TimeRef& tie, Uid actor) {
    const Element* owner = from.scene.find(actor);
    if (!owner || !othersGoBy(from.scene, actor)) {
        return true;
    }
    const Element key =
        Element::make(kinds::key).set(prop::time, tie).set(prop::position, owner->value(prop::position));
    return from.bears(from.scene.add(actor, key));
}

} // namespace

bool othersGoBy(const Scene& scene, Uid actor) {
    const UidSet family = familyOf(scene, {actor});
    const std::vector<const Element*> actors = scene.all(kinds::actor);
    std::set<std::string> ids;
    for (const Element* each : actors) {
        if (family.contains(each->uid) && !each->id().empty()) {
            ids.insert(each->id());
        }
    }
    const auto namesIt = [&](const Element* step) {
        return isAction(step->kind)
                   ? ids.contains(targetOfAction(*step).actor) || ids.contains(step->value(prop::item).actor)
                   : ids.contains(step->value(prop::at).actor) || ids.contains(step->value(prop::toward).actor);
    };
    return std::ranges::any_of(actors, [&](const Element* other) {
        const Element* path = other->uid == actor ? nullptr : other->first(kinds::path);
        return path && (family.contains(other->uid) || std::ranges::any_of(path->all(kinds::mark), namesIt));
    });
}

std::optional<TimeRef> typedTie(const Snapshot& from) {
    const std::optional<double> time = from.typed ? from.stage->resolve(*from.typed) : std::nullopt;
    return time && from.isAtPlayhead(*time) ? from.typed : std::nullopt;
}

std::optional<TimeRef> tieAtPlayhead(Scene& scene, const Snapshot& from, Uid owner) {
    if (std::optional<TimeRef> typed = typedTie(from); typed && mayTimeActor(from, *typed, owner)) {
        return typed;
    }
    const std::vector<SceneMoment> candidates =
        from.isAtPlayhead(0) ? std::vector<SceneMoment>() : momentsAtPlayhead(from, owner);
    const bool mayBeAwaited = !candidates.empty() && owner != 0 && othersGoBy(from.scene, owner);
    for (const SceneMoment& each : candidates) {
        const Element* element = scene.find(each.element);
        const bool waitsForNothing = element && element->kind == kinds::cue && !element->value(prop::time).isTied();
        if (element && (!mayBeAwaited || waitsForNothing || isOwnMoment(each, owner))) {
            return anchorOf(scene, each.element, each.ofElement());
        }
    }
    return std::nullopt;
}

TimeRef timeAtPlayhead(Scene& scene, const Snapshot& from, Uid owner) {
    if (const std::optional<TimeRef> tied = tieAtPlayhead(scene, from, owner)) {
        return *tied;
    }
    const StageActor* actor = from.stage->actor(owner);
    const ActorPath* path = actor ? actor->path.get() : nullptr;
    for (std::size_t i = 1; path && i < path->markElements.size(); ++i) {
        if (const TimeSpan stay = path->stayAt(i); from.time >= stay.start - 1e-6 && from.time <= stay.end + 1e-6) {
            const MarkMoment moment = path->actions.contains(i) ? MarkMoment::Beat : MarkMoment::Arrival;
            return tidyTime(anchorOf(scene, path->markElements[i], moment),
                            roundTo(from.time - required(path->timeAt(i, moment)), 2), from.stage->fps);
        }
    }
    return tidyTime({}, from.time, from.stage->fps);
}

bool Snapshot::bears(const Scene& tried) const {
    const auto errorsIn = [](const Stage& compiled) {
        return std::ranges::count(compiled.diagnostics, Severity::Error, &Diagnostic::severity);
    };
    return errorsIn(compileAside(tried)) <= errorsIn(*stage);
}

TimeRef Snapshot::playhead(Uid owner) const {
    if (!isInteractive) {
        return TimeRef().withOffset(time, stage->fps);
    }
    Scene named = scene;
    const Element* actor = scene.enclosing(owner, kinds::actor);
    const std::optional<TimeRef> tied = tieAtPlayhead(named, *this, actor ? actor->uid : 0);
    return tied && named.isSameAs(scene) ? *tied : tidyTime({}, time, stage->fps);
}

} // namespace hitmark
