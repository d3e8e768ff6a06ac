#include "edit/time_edits.h"

#include "base/numbers.h"
#include "edit/dialogue_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/tidy_time.h"
#include "scene/references.h"
#include "stage/features/action/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"

namespace hitmark {

namespace {

bool hasSpan(const Element& element) {
    return element.kind->property(prop::start.name) != nullptr;
}

const Property<TimeRef>& startProperty(const Element& element) {
    if (isAction(element.kind) && !element.has(prop::arrival)) {
        return prop::beat;
    }
    return hasSpan(element) ? prop::start : prop::time;
}

const Property<TimeRef>& endProperty(const Element& element) {
    return element.kind == kinds::projectile ? prop::hit : prop::end;
}

TimeRef movedTo(const TimeRef& time, double seconds, const Stage& stage) {
    return shiftedTime(time, seconds - stage.resolve(time).value_or(seconds), stage.fps);
}

/// Where the end of a line gets to. Unless that is written, it keeps its distance from the start.
double mappedEndOf(const Element& line, const TimeSpan& span, const TimeMap& map) {
    return line.has(prop::end) ? map(span.end) : map(span.start) + span.end - span.start;
}

void mapTimes(Element& element, const Snapshot& from, const TimeMap& map,
              const std::function<bool(const TimeRef&)>& anchorMoves) {
    const Stage& stage = *from.stage;
    rewriteAttributes<TimeRef>(element, {ValueType::Time}, [&](const TimeRef& time) -> std::optional<TimeRef> {
        const std::optional<double> now = stage.resolve(time);
        if (!now) {
            return std::nullopt;
        }
        const double offset = time.offset(stage.fps);
        const double anchor = *now - offset;
        double newAnchor = anchor;
        if (time.isTied() && anchorMoves(time)) {
            const Element* line = time.mark == "end" ? from.scene.withId(kinds::say, time.owner) : nullptr;
            newAnchor = line ? mappedEndOf(*line, stage.times.at(line->uid), map) : map(anchor);
        }
        const double wanted = map(*now) - newAnchor;
        if (std::abs(wanted - offset) < 1e-9) {
            return std::nullopt;
        }
        return tidyTime(time, wanted, stage.fps);
    });
}

/// Makes a path take the inserted time: in a hold if it stands there, and otherwise by pinning the marks around it.
Scene fitPathTo(Scene scene, const Stage& stage, const ActorPath& path, const TimeSpan& cut, const TimeMap& map) {
    const std::vector<MarkTiming>& marks = path.trajectory->solved().marks;
    const auto firstFrom = [&](double time) {
        return static_cast<std::size_t>(std::ranges::lower_bound(marks, time, {}, &MarkTiming::arrive) - marks.begin());
    };
    const auto pin = [&](std::size_t mark) {
        const double speed = glm::length(path.trajectory->stateAt(marks[mark].arrive).velocity);
        scene = scene.update(path.markElements[mark], [&](Element& element) {
            spellOutStart(element, stage);
            // Otherwise the solver would choose another speed here, and the legs after it would change too.
            if (mark > 0 && !isAction(element.kind) && !element.has(prop::speed) && !element.has(prop::v0)) {
                element.set(prop::speed, roundTo(speed, lengthDecimals));
            }
        });
    };
    const std::size_t inside = firstFrom(cut.start);
    const std::size_t next = std::max<std::size_t>(firstFrom(cut.end + 1e-9), 1);
    if (inside == 0) {
        pin(0);
    }
    const std::size_t previous = std::max<std::size_t>(inside, 1) - 1;
    double absorbed = map(marks[previous].arrive) - marks[previous].arrive;
    for (std::size_t mark = previous; mark < next; ++mark) {
        const double hold = path.spec.marks[mark].hold;
        const double held = path.timeAt(mark, MarkMoment::Beat).value_or(marks[mark].arrive);
        const double newHold = map(held + hold) - map(held);
        absorbed += newHold - hold;
        scene = scene.update(path.markElements[mark], [&](Element& element) {
            if (std::abs(newHold - hold) > 1e-9) {
                element.set(prop::hold, tidyDuration(newHold, stage.fps));
            }
            if (mark > previous) {
                element.unset(prop::arrival);
            }
        });
    }
    if (next < marks.size() && path.spec.solver == Solver::Natural &&
        std::abs(map(marks[next].arrive) - marks[next].arrive - absorbed) > 1e-9) {
        if (previous > 0) {
            pin(previous);
        }
        pin(next);
    }
    return scene;
}

/// Ties each line that would not follow to its new time by itself, and deletes those that are `swallowed`.
Scene fitLinesTo(Snapshot from, const UidSet& swallowed, const TimeMap& map) {
    const Scene before = from.scene;
    UidSet doomed;
    const Element* previous = nullptr;
    bool isAfterGap = false;
    for (const Element* line : before.all(kinds::say)) {
        if (swallowed.contains(line->uid)) {
            doomed.insert(line->uid);
            isAfterGap = true;
            continue;
        }
        const double start = from.stage->times.at(line->uid).start;
        const TimeSpan last = previous ? from.stage->times.at(previous->uid) : TimeSpan();
        const double shift = previous ? mappedEndOf(*previous, last, map) - last.end : 0;
        if (!line->has(prop::start) && (isAfterGap || std::abs(map(start) - start - shift) > 1e-9)) {
            // The stage knows a line by the id that it had.
            from.scene = tieToLine(from, line->uid, previous && !previous->id().empty() ? previous->uid : 0);
        }
        previous = line;
        isAfterGap = false;
    }
    for (const Element* shot : before.all(kinds::shot)) {
        // It would go with its line, though some of it is outside the cut.
        const Element* line = before.withId(kinds::say, shot->value(prop::start).owner);
        if (line && !line->id().empty() && doomed.contains(line->uid) && !swallowed.contains(shot->uid)) {
            from.scene = from.scene.update(shot->uid, [&](Element& edited) { makeTimesPlain(edited, *from.stage, 0); });
        }
    }
    return doomed.empty() ? from.scene : deleteAlone(from, doomed);
}

/// A dragged line that had no start goes on following the one before it, at another distance.
Scene retimeFollowers(Snapshot from, const UidSet& elements, const TimeMap& map, UidSet& followers) {
    const Scene before = from.scene;
    Uid previous = 0;
    for (const Element* line : before.all(kinds::say)) {
        const double start = from.stage->times.at(line->uid).start;
        const bool follows = !line->has(prop::start);
        const bool isCarried = follows && (elements.contains(previous) || followers.contains(previous));
        if (isCarried || (follows && elements.contains(line->uid))) {
            followers.insert(line->uid);
        }
        if (follows && !isCarried && elements.contains(line->uid) && map(start) != start) {
            from.scene = tieToLine(from, line->uid, previous).update(line->uid, [&](Element& tied) {
                tied.set(prop::start, shiftedTime(tied.value(prop::start), map(start) - start, from.stage->fps));
            });
        }
        previous = line->uid;
    }
    return from.scene;
}

Scene trimStripStart(const Snapshot& from, const Element& play, const TimeSpan& span, double time) {
    const StageActor& actor = from.actor(required(from.scene.enclosing(play.uid, kinds::actor)).uid);
    const ClipPtr clip = actor.asset ? actor.asset->clip(play.value(prop::clip)) : nullptr;
    const double rate = play.value(prop::rate);
    // A loop, or a clip that is not played forwards by time, has no first frames to give up.
    const bool losesFrames = clip && rate > 0 && play.value(prop::loop) == "false" && play.value(prop::sync) == "time";
    const double skipped = losesFrames ? play.value(prop::from).offset(clip->animation().frameRate) : 0;
    if (losesFrames) {
        time = std::clamp(time, span.start - skipped / rate,
                          std::max(span.start, span.start + (clip->duration() - skipped) / rate - 1 / from.stage->fps));
    }
    return from.scene.update(play.uid, [&](Element& edited) {
        edited.set(prop::start, movedTo(edited.value(prop::start), time, *from.stage));
        if (!losesFrames) {
            return;
        }
        if (const double newSkip = roundTo(skipped + (time - span.start) * rate, 3); newSkip > 0) {
            edited.set(prop::from, {.seconds = newSkip});
        } else {
            edited.unset(prop::from);
        }
    });
}

} // namespace

Scene retime(const Snapshot& from, const UidSet& elements, const TimeMap& map) {
    UidSet followers;
    const Scene scene = retimeFollowers(from, elements, map, followers);
    std::set<std::string> movingAnchors;
    UidSet moving = elements;
    moving.insert(followers.begin(), followers.end());
    from.scene.visit(moving, [&](const Element& element, const Element& top) {
        if (isKindOf(element.kind, kinds::mark) || element.kind == kinds::cue) {
            movingAnchors.insert(&element == &top ? top.id() : top.id() + "." + element.id());
        } else if (element.kind == kinds::say) {
            movingAnchors.insert({element.id(), element.id() + ".end"});
        }
    });
    const auto anchorMoves = [&](const TimeRef& time) {
        return movingAnchors.contains(TimeRef{time.owner, time.mark}.anchor());
    };
    return scene.update(elements, [&](Element& element) {
        const std::optional<TimeSpan> span = from.stage->timeOf(element.uid);
        const bool isFollower = followers.contains(element.uid);
        if (span && map(span->start) != span->start && !isFollower) {
            spellOutStart(element, *from.stage);
        }
        const std::optional<TimeRef> settled = isFollower ? element.get(prop::start) : std::nullopt;
        const std::optional<TimeRef> awaited = element.kind->has(prop::until) ? element.get(prop::until) : std::nullopt;
        mapTimes(element, from, map, anchorMoves);
        if (settled) {
            element.set(prop::start, *settled);
        }
        // One who comes later still waits for the same thing, which may well have waited for them.
        if (awaited && awaited->isTied() && !anchorMoves(*awaited)) {
            element.set(prop::until, *awaited);
        }
    });
}

Scene tie(const Snapshot& from, Uid element, Uid markOrCue, MarkMoment moment, double offset) {
    Scene scene = from.scene;
    const TimeRef anchor = anchorOf(scene, markOrCue, moment);
    const TimeSpan span = required(from.stage->timeOf(element));
    return scene.update(element, [&](Element& tied) {
        tied.unset(prop::notBefore).set(startProperty(tied), tidyTime(anchor, offset, from.stage->fps));
        if (const Property<TimeRef>& end = endProperty(tied); tied.has(end) && span.end < infinity) {
            tied.set(end, tidyTime(anchor, offset + span.end - span.start, from.stage->fps));
        }
    });
}

Scene waitFor(const Snapshot& from, Uid mark, Uid markOrCue, MarkMoment moment) {
    Scene scene = from.scene;
    const TimeRef anchor = anchorOf(scene, markOrCue, moment);
    return scene.update(mark, [&](Element& waiting) { waiting.unset(prop::hold).set(prop::until, anchor); });
}

Scene untie(const Snapshot& from, const UidSet& elements) {
    return from.scene.update(elements, [&](Element& element) {
        if (isKindOf(element.kind, kinds::mark)) {
            element.unset(prop::arrival).unset(prop::beat);
        } else if (element.kind == kinds::say) {
            spellOutStart(element, *from.stage);
        }
        makeTimesPlain(element, *from.stage);
    });
}

Scene trim(const Snapshot& from, Uid element, bool atEnd, double time) {
    const Element& trimmed = from.element(element);
    const TimeSpan span = required(from.stage->timeOf(element));
    if (isKindOf(trimmed.kind, kinds::mark) && trimmed.get(prop::until) && time > span.start) {
        return from.scene.update(element, [&](Element& mark) {
            mark.set(prop::until, movedTo(mark.value(prop::until), time, *from.stage));
        });
    }
    if (isKindOf(trimmed.kind, kinds::mark)) {
        return setMarkSpeed(from.scene, {element}, 0).update(element, [&](Element& mark) {
            const double held = isAction(mark.kind) ? from.stage->beats.at(element) : span.start;
            if (time > held + 1e-3) {
                mark.set(prop::hold, roundTo(time - held, 3));
            } else {
                mark.unset(prop::hold);
            }
        });
    }
    if (trimmed.kind == kinds::projectile && !trimmed.has(prop::aim)) {
        return from.scene;
    }
    const double frame = 1 / from.stage->fps;
    time = atEnd ? std::max(time, span.start + frame) : std::min(time, span.end - frame);
    if (trimmed.kind == kinds::shot) {
        // Only the last has an end of its own, which is the scene's.
        const TimeRef end = shiftedTime(trimmed.value(prop::start), time - span.start, from.stage->fps);
        return from.scene.update(from.scene.root().uid, [&](Element& scene) { scene.set(prop::duration, end); });
    }
    if (!atEnd && trimmed.kind == kinds::play) {
        return trimStripStart(from, trimmed, span, time);
    }
    if (atEnd && trimmed.kind == kinds::say && !trimmed.has(prop::end)) {
        Scene scene = from.scene;
        const TimeRef end = tidyTime(anchorOf(scene, element), time - span.start, from.stage->fps);
        return scene.update(element, [&](Element& line) { line.set(prop::end, end); });
    }
    return from.scene.update(element, [&](Element& edited) {
        const Property<TimeRef>& start = edited.kind == kinds::projectile ? prop::launchTime : prop::start;
        const Property<TimeRef>& side = atEnd ? endProperty(edited) : start;
        // A new end takes the start's tie, so that the two move together.
        edited.set(side, movedTo(edited.get(side).value_or(edited.value(start)), time, *from.stage));
        if (!atEnd && from.stage->resolve(edited.get(prop::notBefore).value_or(edited.value(side))) > time) {
            edited.unset(prop::notBefore);
        }
    });
}

Scene insertTime(const Snapshot& from, double at, double seconds) {
    const TimeSpan cut{at, at - std::min(seconds, 0.0)};
    const TimeMap map = [&](double time) { return time < at ? time : std::max(at, time + seconds); };
    UidSet swallowed;
    from.scene.visit([&](const Element& element, const Element& /*top*/) {
        const std::optional<TimeSpan> span = from.stage->timeOf(element.uid);
        if (span && !isKindOf(element.kind, kinds::mark) && element.kind != kinds::cue && span->start >= cut.start &&
            span->end < cut.end) {
            swallowed.insert(element.uid);
        }
    });
    // A shot lasts until the next, so the one that is live as the cut ends is only trimmed.
    if (const Shot* live = from.stage->shotAt(cut.end)) {
        swallowed.erase(live->element);
    }
    Scene scene = fitLinesTo(from, swallowed, map).remove(swallowed);
    for (const StageActor& actor : from.stage->actors) {
        if (actor.path) {
            scene = fitPathTo(scene, *from.stage, *actor.path, cut, map);
        }
    }
    return scene.updateWhere(anyElement, [&](Element& element) {
        if (element.kind == kinds::play && at <= 0) {
            spellOutStart(element, *from.stage);
        }
        mapTimes(element, from, map, [](const TimeRef& /*time*/) { return true; });
    });
}

void spellOutStart(Element& element, const Stage& stage) {
    const std::optional<TimeSpan> span = stage.timeOf(element.uid);
    if (span && !element.has(startProperty(element))) {
        element.set(startProperty(element),
                    tidyTime({}, isAction(element.kind) ? stage.beats.at(element.uid) : span->start, stage.fps));
    }
}

void makeTimesPlain(Element& element, const Stage& stage, double shift) {
    rewriteAttributes<TimeRef>(element, {ValueType::Time}, [&](const TimeRef& time) {
        const std::optional<double> seconds = stage.resolve(time);
        return seconds ? std::optional(tidyTime({}, *seconds + shift, stage.fps)) : std::nullopt;
    });
}

} // namespace hitmark
