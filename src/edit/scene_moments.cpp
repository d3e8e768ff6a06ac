#include "edit/scene_moments.h"

#include "stage/features/cue/schema.h"
#include "stage/features/say/schema.h"

namespace hitmark {

MarkMoment SceneMoment::ofElement() const {
    if (sort == Sort::Beat) {
        return MarkMoment::Beat;
    }
    return sort == Sort::Departure || sort == Sort::LineEnd ? MarkMoment::Departure : MarkMoment::Arrival;
}

std::vector<SceneMoment> momentsToTieTo(const Snapshot& from) {
    using Sort = SceneMoment::Sort;
    std::vector<SceneMoment> moments;
    for (const StageActor& actor : from.stage->actors) {
        for (std::size_t i = 0; actor.path && !actor.id.empty() && i < actor.path->markElements.size(); ++i) {
            for (const Sort sort : {Sort::Beat, Sort::Arrival, Sort::Departure}) {
                SceneMoment moment{.sort = sort, .element = actor.path->markElements[i], .actor = &actor};
                if (const std::optional<double> time = actor.path->timeAt(i, moment.ofElement())) {
                    moment.time = *time;
                    moments.push_back(moment);
                }
            }
        }
    }
    for (const ElementPtr& thing : from.scene.things()) {
        const std::optional<TimeSpan> span = from.stage->timeOf(thing->uid);
        if (span && thing->kind == kinds::cue && !thing->id().empty()) {
            moments.push_back({Sort::Cue, span->start, thing->uid});
        } else if (span && thing->kind == kinds::say) {
            moments.push_back({Sort::LineStart, span->start, thing->uid});
            moments.push_back({Sort::LineEnd, span->end, thing->uid});
        }
    }
    return moments;
}

} // namespace hitmark
