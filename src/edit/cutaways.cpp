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
#include "stage/features/say/say.h"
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
                mayBeDriven(stage.actors[deed.with]) ? std::optional(shiftedTime(there, 1.2, stage.fps)) : std::nullopt;
            return away;
        }
    }
    return std::nullopt;
}

/// Of a talker who gets out of a vehicle or fetches a thing between those times, far from the other.
std::vector<Cutaway> doingsApart(const Stage& stage, const StageActor& talker, const SpokenLine& line, double end,
                                 Scene& scene) {
    constexpr double gettingOut = 2.9;
    constexpr double afterTake = 1.9;
    std::vector<Cutaway> shots;
    for (const Deed& deed : deedsOf(talker)) {
        const StageActor& thing = stage.actors[deed.with];
        const double rising = deed.span.end;
        // The speaker is seen first, and the rest of their line may run under it.
        if (deed.kind == kinds::sit && mayBeDriven(thing) && &talker != &stage.actors[line.speaker] &&
            rising + 1 > line.start + 0.6 && rising + gettingOut < end) {
            const TimeRef rises = anchorOf(scene, deed.element, MarkMoment::Departure);
            const auto after = [&](double seconds) { return shiftedTime(rises, roundTo(seconds, 1), stage.fps); };
            const double cut = std::max(0.5, line.start + shortestShot - rising);
            shots.push_back({thing.id, after(1.7), after(cut), after(std::max(gettingOut, cut + shortestShot))});
        } else if (const double beat = deed.kind == kinds::take ? stage.beats.at(deed.element) : -infinity;
                   beat > line.end + shortestShot && beat + 1 < end) {
            const TimeRef taken = anchorOf(scene, deed.element, MarkMoment::Beat);
            shots.push_back({talker.id, taken, shiftedTime(taken, -shortestShot, stage.fps)});
            if (beat + afterTake + shortestShot < end) {
                shots.back().end = shiftedTime(taken, afterTake, stage.fps);
            }
        }
    }
    return shots;
}

/// A near shot would be left on someone who has finished speaking, while things go on outside it.
void fillPauses(const Stage& stage, const std::vector<SpokenLine>& lines,
                const std::vector<const StageActor*>& vehicles, Scene& scene, CoverageHints& hints) {
    constexpr double shortestWalk = 1.5;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        const TimeSpan silence{lines[i].end, lines[i + 1].start};
        if (silence.end - silence.start < shortestShot + 0.4) {
            continue;
        }
        const std::size_t listener = lines[i].listener.value_or(lines[i + 1].speaker);
        Evaluator evaluator(stage, lines[i].start);
        const bool areApart = glm::distance(evaluator.worldOf(lines[i].speaker).position,
                                            evaluator.worldOf(listener).position) > widestTwoShot;
        for (const std::size_t talker : {lines[i].speaker, lines[i + 1].speaker, listener}) {
            const StageActor& actor = stage.actors[talker];
            if (!actor.path || metresGone(actor, silence.start, silence.end) <= shortestWalk) {
                continue;
            }
            std::vector<Cutaway>& shots = hints.pauses[lines[i].element];
            if (shots.empty() && areApart) {
                shots = doingsApart(stage, actor, lines[i], silence.end, scene);
            }
            if (const std::optional<Cutaway> going =
                    shots.empty() ? goingToSeat(stage, actor, silence, scene) : std::nullopt) {
                shots.push_back(*going);
            }
        }
        for (const StageActor* vehicle : vehicles) {
            if (std::optional<Cutaway> driving = drivingIn(*vehicle, silence, scene)) {
                hints.pauses[lines[i].element] = {*driving};
            }
        }
    }
}

} // namespace

void addCutaways(const Stage& stage, double talkEnd, Scene& scene, CoverageHints& hints) {
    const std::vector<SpokenLine> lines = linesOf(stage);
    const std::vector<const StageActor*> vehicles = vehiclesOf(stage, lines);
    addOpeningShots(stage, lines.front(), vehicles, scene, hints);
    fillPauses(stage, lines, vehicles, scene, hints);
    addClosingShots(stage, lines.back(), talkEnd, vehicles, scene, hints);
}

} // namespace hitmark
