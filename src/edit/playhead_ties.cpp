#include "edit/playhead_ties.h"

#include "base/numbers.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/tidy_time.h"
#include "stage/features/action/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/schema.h"

namespace hitmark {

namespace {

/// In the order in which they win, where several are on one frame.
enum class TieRank { OwnMark, Cue, LineStart, Beat, OtherMark, LineEnd };

struct TieCandidate {
    TieRank rank = TieRank::OwnMark;
    double distance = 0;
    Uid element = 0;
    MarkMoment moment = MarkMoment::Arrival;
};

std::vector<TieCandidate> candidatesAtPlayhead(const Snapshot& from, Uid owner) {
    std::vector<TieCandidate> found;
    const auto consider = [&](TieRank rank, Uid element, MarkMoment moment, double time) {
        const double distance = std::abs(time - from.time);
        // In a busy scene somebody passes a mark on most frames, so only a jump to it counts.
        if (rank == TieRank::OtherMark ? distance < 1e-6 : from.isAtPlayhead(time)) {
            found.push_back({rank, distance, element, moment});
        }
    };
    for (const StageActor& actor : from.stage->actors) {
        const bool isOwn = actor.element == owner;
        for (std::size_t i = 0; actor.path && !actor.id.empty() && i < actor.path->markElements.size(); ++i) {
            for (const MarkMoment moment : {MarkMoment::Beat, MarkMoment::Arrival, MarkMoment::Departure}) {
                const TieRank others = moment == MarkMoment::Beat ? TieRank::Beat : TieRank::OtherMark;
                if (const std::optional<double> time = actor.path->timeAt(i, moment)) {
                    consider(isOwn ? TieRank::OwnMark : others, actor.path->markElements[i], moment, *time);
                }
            }
        }
    }
    for (const ElementPtr& thing : from.scene.things()) {
        const std::optional<TimeSpan> span = from.stage->timeOf(thing->uid);
        if (span && thing->kind == kinds::cue && !thing->id().empty()) {
            consider(TieRank::Cue, thing->uid, MarkMoment::Arrival, span->start);
        } else if (span && thing->kind == kinds::say) {
            consider(TieRank::LineStart, thing->uid, MarkMoment::Arrival, span->start);
            consider(TieRank::LineEnd, thing->uid, MarkMoment::Departure, span->end);
        }
    }
    std::ranges::stable_sort(found, {},
                             [](const TieCandidate& each) { return std::pair(each.rank, roundTo(each.distance, 6)); });
    return found;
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

std::optional<TimeRef> tieAtPlayhead(Scene& scene, const Snapshot& from, Uid owner) {
    const std::vector<TieCandidate> candidates =
        from.isAtPlayhead(0) ? std::vector<TieCandidate>() : candidatesAtPlayhead(from, owner);
    const bool mayBeAwaited = !candidates.empty() && owner != 0 && othersGoBy(from.scene, owner);
    for (const TieCandidate& each : candidates) {
        const Element* element = scene.find(each.element);
        const bool waitsForNothing = element && each.rank == TieRank::Cue && !element->value(prop::time).isTied();
        if (element && (!mayBeAwaited || waitsForNothing || each.rank == TieRank::OwnMark)) {
            return anchorOf(scene, each.element, each.moment);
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
        const MarkTiming& timing = path->trajectory->solved().marks[i];
        const bool isLast = i + 1 == path->markElements.size() && !path->spec.loop;
        if (from.time >= timing.arrive - 1e-6 && (isLast || from.time <= timing.leave + 1e-6)) {
            const MarkMoment moment = path->actions.contains(i) ? MarkMoment::Beat : MarkMoment::Arrival;
            return tidyTime(anchorOf(scene, path->markElements[i], moment),
                            roundTo(from.time - required(path->timeAt(i, moment)), 2), from.stage->fps);
        }
    }
    return tidyTime({}, from.time, from.stage->fps);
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
