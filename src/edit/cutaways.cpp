#include "edit/cutaways.h"

#include "base/numbers.h"
#include "edit/closing_shots.h"
#include "edit/cutting.h"
#include "edit/mark_edits.h"
#include "edit/opening_shots.h"
#include "edit/tidy_time.h"
#include "stage/evaluate.h"
#include "stage/features/action/schema.h"
#include "stage/features/actor/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/vehicle.h"

namespace hitmark {

namespace {

using namespace cutting;

/// Whatever is large, goes along a path and says nothing.
std::vector<const StageActor*> vehiclesOf(const Stage& stage, const std::vector<SpokenLine>& lines) {
    std::vector<const StageActor*> vehicles;
    Evaluator start(stage, 0);
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        if (actor.kind == kinds::actor && actor.model && actor.path && !actor.path->spec.loop && !actor.id.empty() &&
            !isPerson(actor) && std::ranges::count(lines, index, &SpokenLine::speaker) == 0 &&
            isLarge(subjectPoseOf(start, index))) {
            vehicles.push_back(&actor);
        }
    }
    return vehicles;
}

/// Of a vehicle that pulls up or drives off in that silence.
std::optional<Cutaway> drivingIn(const StageActor& vehicle, const TimeSpan& silence, Scene& scene) {
    if (metresGone(vehicle, silence.start, silence.end) < shortestWay) {
        return std::nullopt;
    }
    const std::optional<std::size_t> reached = vehicle.path->markStoodAt(silence.end, 0.5);
    const std::optional<std::size_t> mark = reached ? reached : vehicle.path->markStoodAt(silence.start - 0.5);
    if (!mark) {
        return std::nullopt;
    }
    const MarkMoment moment = reached ? MarkMoment::Arrival : MarkMoment::Departure;
    Cutaway away{vehicle.id, anchorOf(scene, vehicle.path->markElements[*mark], moment)};
    // The rest of a long silence is for whoever gets out, or goes to meet it.
    if (reached && timingsOf(vehicle)[*mark].arrive + 2 * shortestShot < silence.end) {
        away.end = away.framed;
        away.end->seconds = 1;
    }
    return away;
}

/// Of a talker who goes some way in that silence to sit down. The master may not have the seat.
std::optional<Cutaway> goingToSeat(const Stage& stage, const StageActor& talker, const TimeSpan& silence,
                                   Scene& scene) {
    constexpr double lead = 2;
    for (const Deed& deed : deedsOf(talker)) {
        const double arrival = deed.span.start;
        if (deed.kind == kinds::sit && arrival > silence.start + lead && arrival + 0.5 < silence.end &&
            metresGone(talker, silence.start, arrival) > shortestWay) {
            const TimeRef there = anchorOf(scene, deed.element);
            Cutaway away{talker.id, there, shiftedTime(there, -lead, stage.fps)};
            // No door opens, so the cut leaves before they would go through it.
            away.end =
                isVehicle(stage.actors[deed.with]) ? std::optional(shiftedTime(there, 1.2, stage.fps)) : std::nullopt;
            return away;
        }
    }
    return std::nullopt;
}

/// Of a listener who gets out of a vehicle between the start of that line and `end`.
std::vector<Cutaway> gettingsOut(const Stage& stage, const StageActor& talker, const SpokenLine& line, double end,
                                 Scene& scene) {
    constexpr double gettingOut = 2.9;
    std::vector<Cutaway> shots;
    for (const Deed& deed : deedsOf(talker)) {
        const StageActor& thing = stage.actors[deed.with];
        const double rising = deed.span.end;
        // The speaker is seen first, and the rest of their line may run under it.
        if (deed.kind == kinds::sit && isVehicle(thing) && &talker != &stage.actors[line.speaker] &&
            rising + 1 > line.start + 0.6 && rising + gettingOut < end) {
            const TimeRef rises = anchorOf(scene, deed.element, MarkMoment::Departure);
            const auto after = [&](double seconds) { return shiftedTime(rises, roundTo(seconds, 1), stage.fps); };
            const double cut = std::max(0.5, line.start + shortestShot - rising);
            shots.push_back({thing.id, after(1.7), after(cut), after(std::max(gettingOut, cut + shortestShot))});
        }
    }
    return shots;
}

/// Of each thing that a talker goes to take or to put down in that silence. A note can move that out of the master.
std::vector<Cutaway> fetchesIn(const Stage& stage, const StageActor& talker, const TimeSpan& silence, Scene& scene) {
    std::vector<Cutaway> shots;
    for (const Deed& deed : deedsOf(talker)) {
        const double beat = isHandling(deed) ? stage.beats.at(deed.element) : -infinity;
        if (beat > silence.start + shortestShot && beat < silence.end + roundBeat &&
            metresGone(talker, silence.start, beat) > shortestFetch) {
            const TimeRef taken = anchorOf(scene, deed.element, MarkMoment::Beat);
            shots.push_back({talker.id, taken, shiftedTime(taken, -shortestShot, stage.fps)});
            if (beat + afterTake + shortestShot < silence.end) {
                shots.back().end = shiftedTime(taken, afterTake, stage.fps);
            }
        }
    }
    return shots;
}

/// Nothing if they stay where they are in that silence after the line, which the master then need not show either.
CoverageHints::Pause goingsOf(const Stage& stage, const StageActor& talker, const SpokenLine& line,
                              const TimeSpan& silence, bool isApart, Scene& scene) {
    constexpr double shortestWalk = 1.5;
    if (!talker.path) {
        return std::nullopt;
    }
    const bool walks = metresGone(talker, silence.start, silence.end) > shortestWalk;
    std::vector<Cutaway> shots = walks && isApart && silence.start == line.end
                                     ? gettingsOut(stage, talker, line, silence.end, scene)
                                     : std::vector<Cutaway>();
    std::ranges::move(fetchesIn(stage, talker, silence, scene), std::back_inserter(shots));
    if (const std::optional<Cutaway> going =
            walks && shots.empty() ? goingToSeat(stage, talker, silence, scene) : std::nullopt) {
        shots.push_back(*going);
    }
    const bool getsUp = isSeatedAt(talker, silence.start - 0.5) && !isSeatedAt(talker, silence.end);
    return walks || getsUp || !shots.empty() ? std::optional(shots) : std::nullopt;
}

} // namespace

void addOuterShots(const Stage& stage, double talkEnd, Scene& scene, CoverageHints& hints) {
    const std::vector<SpokenLine> lines = linesOf(stage);
    const std::vector<const StageActor*> vehicles = vehiclesOf(stage, lines);
    addOpeningShots(stage, lines.front(), vehicles, scene, hints);
    addClosingShots(stage, lines.back(), talkEnd, vehicles, scene, hints);
}

CoverageHints::Pause pauseAfter(const Stage& stage, const std::vector<SpokenLine>& lines, std::size_t index,
                                const TimeSpan& silence, Scene& scene) {
    if (silence.end - silence.start < shortestShot + 0.4) {
        return std::nullopt;
    }
    const SpokenLine& line = lines[index];
    const bool isLast = index + 1 == lines.size();
    for (const StageActor* vehicle : vehiclesOf(stage, lines)) {
        if (const std::optional<Cutaway> driving = isLast ? std::nullopt : drivingIn(*vehicle, silence, scene)) {
            return std::vector{*driving};
        }
    }
    const std::size_t next = lines[isLast ? index : index + 1].speaker;
    const std::size_t listener = line.listener.value_or(next);
    Evaluator evaluator(stage, line.start);
    const bool areApart =
        glm::distance(evaluator.worldOf(line.speaker).position, evaluator.worldOf(listener).position) > widestTwoShot;
    CoverageHints::Pause pause;
    for (const std::size_t talker : {line.speaker, next, listener}) {
        if (CoverageHints::Pause own = goingsOf(stage, stage.actors[talker], line, silence, areApart, scene)) {
            pause = std::move(own);
        }
        if (pause && !pause->empty()) {
            break;
        }
    }
    return pause;
}

} // namespace hitmark
