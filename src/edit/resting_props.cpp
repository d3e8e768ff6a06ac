#include "edit/resting_props.h"

#include "edit/footprint.h"
#include "edit/place_edits.h"
#include "stage/evaluate.h"
#include "stage/features/keys/keys.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

/// As the scene starts; null if it is on the floor or in the air.
const StageActor* supportOf(const Snapshot& from, std::size_t prop) {
    // A typed height is seldom exact, and a lid may be domed.
    constexpr double leeway = 0.08;
    const Vec3 foot = footOf(from.stage->actors[prop], Evaluator(*from.stage, 0).worldOf(prop));
    const std::optional<Ground::Hit> hit = from.stage->ground.hitBy({foot + unitY * leeway, -unitY}, 2 * leeway);
    const std::optional<std::size_t> owner = hit ? from.stage->indexOf(hit->owner) : std::nullopt;
    return owner && isProp(from, *owner) ? &from.stage->actors[*owner] : nullptr;
}

bool hasBeenMoved(const Snapshot& before, const Snapshot& after, Uid thing) {
    const auto frameIn = [&](const Snapshot& each) {
        return Evaluator(*each.stage, 0).worldOf(each.actorIndex(thing));
    };
    if (const StageActor* now = after.stage->actor(thing); !now || !now->isFixed()) {
        return false;
    }
    const Transform was = frameIn(before);
    const Transform is = frameIn(after);
    return glm::distance(was.position, is.position) > 1e-4 ||
           glm::distance(was.rotation * unitZ, is.rotation * unitZ) > 1e-4;
}

} // namespace

bool isLooseProp(const StageActor& actor, double time) {
    return isHandProp(actor) && !actor.path && keyTracksOf(actor).own.position.empty() && !actor.carrierAt(time);
}

Vec3 footOf(const StageActor& actor, const Transform& world) {
    Bounds box;
    box.add(actor.model->bounds, world.matrix());
    return horizontal(box.center()) + unitY * box.min.y;
}

Scene withRestingPropsCarried(const Snapshot& before, const Snapshot& after) {
    Scene scene = after.scene;
    for (std::size_t index = 0; index < before.stage->actors.size(); ++index) {
        const StageActor& prop = before.stage->actors[index];
        const StageActor* support = isLooseProp(prop, 0) && !parentOf(prop) ? supportOf(before, index) : nullptr;
        if (!support || support->id.empty() || !hasBeenMoved(before, after, support->element) ||
            before.scene.find(prop.element) != after.scene.find(prop.element)) {
            continue;
        }
        if (const Result<Scene> adopted = setParent(before, {prop.element}, support->element)) {
            scene =
                scene.update(prop.element, [&](Element& element) { element = required(adopted->find(prop.element)); });
        }
    }
    return scene;
}

} // namespace hitmark
