#include "edit/cutaways.h"

#include "edit/closing_shots.h"
#include "edit/cutting.h"
#include "edit/mark_edits.h"
#include "edit/opening_shots.h"
#include "stage/evaluate.h"
#include "stage/features/actor/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/features/say/say.h"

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

/// A near shot would be left on someone who has finished speaking, while things go on outside it.
void fillPauses(const Stage& stage, const std::vector<SpokenLine>& lines,
                const std::vector<const StageActor*>& vehicles, Scene& scene, CoverageHints& hints) {
    constexpr double shortestWalk = 1.5;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        const TimeSpan silence{lines[i].end, lines[i + 1].start};
        if (silence.end - silence.start < shortestShot + 0.4) {
            continue;
        }
        for (const std::size_t talker : {lines[i].speaker, lines[i + 1].speaker}) {
            if (const StageActor& actor = stage.actors[talker];
                actor.path && metresGone(actor, silence.start, silence.end) > shortestWalk) {
                hints.pauses.try_emplace(lines[i].element);
            }
        }
        for (const StageActor* vehicle : vehicles) {
            if (std::optional<Cutaway> driving = drivingIn(*vehicle, silence, scene)) {
                hints.pauses[lines[i].element] = std::move(driving);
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
