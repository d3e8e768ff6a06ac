#include "edit/staged_coverage.h"

#include "edit/coverage.h"
#include "edit/dressing_edits.h"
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

CoverageHints hintsFrom(const Stage& stage) {
    constexpr double roomForCut = 0.6;
    const std::vector<SpokenLine> lines = linesOf(stage);
    const auto placeOf = [&](std::size_t actor, double time) { return Evaluator(stage, time).worldOf(actor).position; };
    CoverageHints hints{.endsOnMaster = !lines.empty() && stage.duration > lines.back().end + 2};
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const SpokenLine& line = lines[i];
        const std::size_t listener = line.listener.value_or(line.speaker);
        const double lastEnd = hints.endsOnMaster ? line.end : stage.duration;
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

Scene withSidesKept(const Scene& before, Scene scene, const Stage& stage) {
    for (const StageActor& camera : stage.actors) {
        const SolvedFraming* solved = solvedFramingOf(camera);
        if (solved && !solved->side.empty() && !before.find(camera.element) &&
            required(framedCastOf(camera)).size == ShotSize::Wide) {
            scene = scene.update(required(required(scene.find(camera.element)).first(kinds::frame)).uid,
                                 [&](Element& frame) { frame.set(prop::screenSide, std::string(solved->side)); });
        }
    }
    return scene;
}

} // namespace

Result<Edit> coverAsStaged(const Snapshot& from) {
    Result<Edit> covered = coverConversation(from.scene, hintsFrom(*from.stage));
    if (covered) {
        const Scene tied = withStartsTied(from, covered->scene);
        covered->scene = withSidesKept(from.scene, tied, from.compileAside(tied));
    }
    return covered;
}

} // namespace hitmark
