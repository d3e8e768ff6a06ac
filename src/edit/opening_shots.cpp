#include "edit/opening_shots.h"

#include "base/numbers.h"
#include "edit/cutting.h"
#include "edit/mark_edits.h"
#include "edit/tidy_time.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/say/schema.h"

namespace hitmark {

namespace {

using namespace cutting;

/// The least that the master has before the first line.
constexpr double leadIn = 1.2;

/// Of the vehicle again, for a talker who gets out of it before the first line. Its arrival has the set behind it, and
/// so often hides that door. The master is of where they talk, and may have only a corner of it.
void showAlighting(const Stage& stage, const StageActor& vehicle, double arrival, const SpokenLine& first, Scene& scene,
                   CoverageHints& hints) {
    double lastOut = arrival + shortestShot;
    const std::size_t before = hints.opening.size();
    for (const std::size_t talker : {first.speaker, first.listener.value_or(first.speaker)}) {
        const StageActor& actor = stage.actors[talker];
        for (const Deed& deed : deedsOf(actor)) {
            if (deed.kind != kinds::sit || &stage.actors[deed.with] != &vehicle) {
                continue;
            }
            const double rising = required(stage.timeOf(deed.element)).end;
            double out = rising;
            while (out < first.start && isSeatedAt(actor, out)) {
                out += 0.1;
            }
            if (out > lastOut && out < first.start) {
                const double lag = roundTo(std::clamp(first.start - 0.4 - shortestShot - out, 0.3, 1.2), 1);
                const TimeRef stands =
                    shiftedTime(anchorOf(scene, deed.element, MarkMoment::Departure), out - rising, stage.fps);
                hints.opening.resize(before);
                hints.opening.push_back(
                    {vehicle.id, stands, hints.opening.back().end, shiftedTime(stands, lag, stage.fps)});
                hints.leavesLeadIn = out + lag + shortestShot < first.start;
                lastOut = out;
            }
        }
    }
}

struct Arrival {
    const StageActor* vehicle = nullptr;
    double time = 0;
    double shotEnd = 0;
};

/// The scene opens on one that has parked by the time that the talk starts, or soon after.
std::optional<Arrival> openOnArrival(const Stage& stage, const StageActor& vehicle, const SpokenLine& first,
                                     Scene& scene, CoverageHints& hints) {
    constexpr double settling = 0.5;
    constexpr double farthest = 10;
    const double talkStart = first.start;
    const Vec3 talk = Evaluator(stage, talkStart).worldOf(first.speaker).position;
    const std::vector<MarkTiming>& timings = timingsOf(vehicle);
    for (std::size_t mark = 1; mark < timings.size(); ++mark) {
        const double arrival = timings[mark].arrive;
        const bool parks = vehicle.path->stayAt(mark).end > arrival + shortestShot;
        const bool isNear = glm::distance(vehicle.pathTransformAt(arrival).position, talk) < farthest;
        if (parks && isNear && talkStart > shortestShot + leadIn && arrival < talkStart + 1 &&
            metresGone(vehicle, 0, arrival) > shortestWay) {
            const TimeRef parked = anchorOf(scene, vehicle.path->markElements[mark]);
            hints.leavesLeadIn = arrival + settling + shortestShot < talkStart;
            // Where time is short, the master takes over as it slows, for the first line to be seen. A line that is
            // tied to it needs no slack for notes, and then it is seen to come to rest.
            const bool isCue = required(scene.find(first.element)).value(prop::start).owner == vehicle.id;
            const double end =
                std::min(settling, std::floor(10 * (talkStart - (isCue ? 0.25 : leadIn) - arrival)) / 10);
            hints.opening.push_back({vehicle.id, parked, std::nullopt, shiftedTime(parked, end, stage.fps)});
            return Arrival{&vehicle, arrival, arrival + end};
        }
    }
    return std::nullopt;
}

/// Of one who comes in by a door before the talk. The master cannot be relied on to have the door once the furniture
/// moves.
void openOnEntrance(const Stage& stage, const StageActor& actor, double talkStart, Scene& scene, CoverageHints& hints) {
    constexpr double settling = 1;
    for (const Deed& deed : deedsOf(actor)) {
        const auto beat = stage.beats.find(deed.element);
        if (deed.kind != kinds::open || beat == stage.beats.end() || stage.actors[deed.with].id.empty() ||
            !hints.opening.empty()) {
            continue;
        }
        if (const double end = required(stage.timeOf(deed.element)).end + settling; end < talkStart) {
            const TimeRef through = anchorOf(scene, deed.element, MarkMoment::Departure);
            const TimeRef opened = anchorOf(scene, deed.element, MarkMoment::Beat);
            const std::optional<TimeRef> start = beat->second > shortestShot ? std::optional(opened) : std::nullopt;
            hints.opening.push_back(
                {stage.actors[deed.with].id, opened, start, shiftedTime(through, settling, stage.fps)});
            hints.leavesLeadIn = end + shortestShot < talkStart;
        }
    }
}

/// Of one that brings a talker, and is still on its way as the talk starts. Returns when that shot ends.
std::optional<double> openOnApproach(const Stage& stage, const StageActor& vehicle, const SpokenLine& first,
                                     Scene& scene, CoverageHints& hints) {
    const auto isAboard = [&](std::size_t talker) {
        const std::span<const Deed> deeds = deedsOf(stage.actors[talker]);
        return !deeds.empty() && &stage.actors[deeds.front().with] == &vehicle && isSeatedAt(stage.actors[talker], 0);
    };
    const std::vector<MarkTiming>& timings = timingsOf(vehicle);
    const auto stop = std::ranges::find_if(timings.begin() + 1, timings.end(), [&](const MarkTiming& timing) {
        return &timing == &timings.back() || timing.leave > timing.arrive + shortestShot;
    });
    if (!hints.opening.empty() || stop == timings.end() || first.start < shortestShot + 0.2 ||
        !(isAboard(first.speaker) || isAboard(first.listener.value_or(first.speaker))) ||
        metresGone(vehicle, 0, first.start) < shortestWay) {
        return std::nullopt;
    }
    const Uid mark = vehicle.path->markElements[static_cast<std::size_t>(stop - timings.begin())];
    const TimeRef beforeLine = shiftedTime(anchorOf(scene, first.element), -0.2, stage.fps);
    hints.opening.push_back({vehicle.id, anchorOf(scene, mark), std::nullopt, beforeLine});
    return first.start - 0.2;
}

/// Of one who fetches a thing before the talk, or as it starts. A note can move that out of the master, or put what it
/// stands on in the way. It cuts into the shot of a vehicle, if that is the only one so far, which ends at
/// `vehicleEnd`.
void openOnErrand(const Stage& stage, std::size_t talker, const SpokenLine& first, std::optional<double> vehicleEnd,
                  Scene& scene, CoverageHints& hints) {
    constexpr double settling = 0.6;
    const StageActor& actor = stage.actors[talker];
    const auto isTake = [&](const Deed& deed) {
        return deed.kind == kinds::take && stage.beats.contains(deed.element);
    };
    const std::span<const Deed> deeds = deedsOf(actor);
    const auto take = std::ranges::find_if(deeds, isTake);
    if (take == deeds.end() || hints.opening.size() != (vehicleEnd ? 1 : 0)) {
        return;
    }
    const double beat = stage.beats.at(take->element);
    // They may stay there for long after it.
    const double lag = roundTo(std::min(required(stage.timeOf(take->element)).end - beat + settling, afterTake), 1);
    const double end = beat + lag;
    // The first words may run under it once their speaker has been seen.
    const bool fits = end < first.start || (beat < first.start + 0.3 && (talker == first.speaker || vehicleEnd));
    const bool followsVehicle = vehicleEnd && beat > shortestShot + 0.6;
    const bool goesBack = vehicleEnd && *vehicleEnd > end + 1;
    if (!fits || metresGone(actor, 0, beat) < shortestFetch || (vehicleEnd && !followsVehicle && !goesBack)) {
        return;
    }
    const double lead = std::min(roundTo(beat - shortestShot, 1), vehicleEnd ? 1.5 : 2.5);
    const TimeRef taken = anchorOf(scene, take->element, MarkMoment::Beat);
    const TimeRef done = shiftedTime(taken, lag, stage.fps);
    const bool opensScene = vehicleEnd ? !followsVehicle : beat < lead + 2 * shortestShot;
    const std::vector<Cutaway> driving = hints.opening;
    hints.opening.resize(followsVehicle ? 1 : 0);
    hints.opening.push_back(
        {actor.id, taken, opensScene ? std::nullopt : std::optional(shiftedTime(taken, -lead, stage.fps)), done});
    // Where the vehicle has parked by then, going back to it is only for a note that makes it later.
    if (goesBack || (vehicleEnd && required(driving.front().end).owner == driving.front().actor)) {
        hints.opening.emplace_back(driving.front()).start = done;
    }
    if (!goesBack) {
        hints.leavesLeadIn = end + shortestShot < first.start;
        hints.mayLoseMaster = true;
    }
}

} // namespace

void addOpeningShots(const Stage& stage, const SpokenLine& first, const std::vector<const StageActor*>& vehicles,
                     Scene& scene, CoverageHints& hints) {
    std::optional<Arrival> parked;
    for (const StageActor* vehicle : vehicles) {
        parked = parked ? parked : openOnArrival(stage, *vehicle, first, scene, hints);
    }
    std::optional<double> vehicleEnd = parked ? std::optional(parked->shotEnd) : std::nullopt;
    const std::array talkers{first.speaker, first.listener.value_or(first.speaker)};
    for (const std::size_t talker : talkers) {
        openOnEntrance(stage, stage.actors[talker], first.start, scene, hints);
    }
    for (const StageActor* vehicle : vehicles) {
        vehicleEnd = vehicleEnd ? vehicleEnd : openOnApproach(stage, *vehicle, first, scene, hints);
    }
    for (const std::size_t talker : talkers) {
        openOnErrand(stage, talker, first, vehicleEnd, scene, hints);
    }
    if (parked && hints.opening.back().actor == parked->vehicle->id) {
        showAlighting(stage, *parked->vehicle, parked->time, first, scene, hints);
    }
    for (const StageActor* vehicle : vehicles) {
        // One that is on its way as the scene opens cannot be made to wait.
        if (!hints.opening.empty() && hints.opening.front().actor == vehicle->id &&
            glm::length(vehicle->path->trajectory->stateAt(0).velocity) < 0.1) {
            hints.settingOff = anchorOf(scene, vehicle->path->markElements.front(), MarkMoment::Departure);
        }
    }
}

} // namespace hitmark
