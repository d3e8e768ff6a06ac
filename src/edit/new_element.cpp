#include "edit/new_element.h"

#include "base/numbers.h"
#include "edit/playhead_ties.h"
#include "scene/references.h"
#include "stage/features/action/schema.h"
#include "stage/features/actor/schema.h"

namespace hitmark {

const Element* holderFor(const Scene& scene, Uid around, Kind kind) {
    std::vector<const Element*> candidates = scene.lineage(around);
    candidates.insert(candidates.begin(), &scene.root());
    const auto found = std::find_if(candidates.rbegin(), candidates.rend(),
                                    [&](const Element* candidate) { return candidate->kind->holds(*kind); });
    return found == candidates.rend() ? nullptr : *found;
}

Edit addNewElement(const Snapshot& from, const Element& holder, Kind kind, const Vec3& spot) {
    HITMARK_ASSERT(holder.kind->holds(*kind));
    if (const Element* only = kind->single ? holder.first(kind) : nullptr) {
        return {from.scene, {only->uid}};
    }
    const bool isThing = holder.kind->holdsThings;
    Element made = Element::make(kind);
    if (const PropertyInfo* id = kind->property(prop::id.name); id && id->required) {
        Element namesakes = holder;
        if (isThing) {
            namesakes.children = from.scene.things();
        }
        made.set(prop::id, freeId(namesakes, kind->tag, true));
    }
    const Property<TimeRef>& when = kind->property(prop::start.name) ? prop::start : prop::time;
    Scene scene = from.scene;
    if (kind->property(when.name)) {
        const Element* actor = scene.enclosing(holder.uid, kinds::actor);
        made.set(when, timeAtPlayhead(scene, from, actor ? actor->uid : 0));
    }
    if (isThing && kind->property(prop::position.name)) {
        made.set(prop::position, roundTo(spot, lengthDecimals));
    }
    if (const StageActor* thing = from.stage->actor(holder.uid); kind == kinds::seat && thing && thing->model) {
        made.set(prop::fittingPosition, roundTo(thing->model->bounds.center(), 2));
    }
    return withChild(scene, holder.uid, made);
}

} // namespace hitmark
