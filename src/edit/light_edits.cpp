#include "edit/light_edits.h"

#include "base/numbers.h"
#include "base/rotation.h"
#include "edit/action_edits.h"
#include "edit/place_edits.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/extent.h"
#include "stage/features/architecture/rooms.h"
#include "stage/features/light/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

/// Under the ceiling of a wall of the usual height.
constexpr double hangingHeight = 2.2;

/// Over the floor that is under `point`; above `top` if there is room for that.
Vec3 hangingPoint(const Stage& stage, const Frame& frame, const Vec3& point, double top = -infinity) {
    constexpr double clearance = 0.3;
    const Vec3 foot = floorsOf(stage).pointUnder(point);
    double height = std::max(foot.y + hangingHeight, top + clearance);
    for (const Interior& room : roomsOf(stage, frame)) {
        if (room.contains(foot + unitY * clearance)) {
            height = std::min(height, room.bounds.max.y - clearance);
        }
    }
    return {foot.x, height, foot.z};
}

} // namespace

Edit addPointLight(const Snapshot& from, const Vec3& spot, Uid subject) {
    Scene scene = from.scene;
    Element light = Element::make(kinds::light).set(prop::id, freeId(scene.root(), "light", true));
    const Frame frame = evaluate(*from.stage, from.time);
    const std::optional<std::size_t> index = from.stage->indexOf(subject);
    if (!index) {
        return withThing(scene, light.set(prop::position, roundTo(hangingPoint(*from.stage, frame, spot), 3)));
    }
    const StageActor& actor = from.stage->actors[*index];
    Vec3 position = hangingPoint(*from.stage, frame, frame.actors[*index].world.position,
                                 extentOf(actor, frame.actors[*index]).max.y);
    if (!canAct(actor)) {
        Evaluator evaluator(*from.stage, from.time);
        Transform base = evaluator.frameOf({*index});
        base.scale = baseFrameOf(evaluator, *index).scale;
        position = base.unapply(position);
        light.set(prop::parentThing, {idToUse(scene, subject)});
    }
    return withThing(scene, light.set(prop::position, roundTo(position, 3)));
}

Edit addSpotLight(const Snapshot& from, const Vec3& spot, Uid subject) {
    constexpr double lumensForItsThrow = 150;
    Element light = Element::make(kinds::light)
                        .set(prop::id, freeId(from.scene.root(), "spot", true))
                        .set(prop::lightType, "spot")
                        .set(prop::lumens, lumensForItsThrow);
    const std::optional<std::size_t> actor = from.stage->indexOf(subject);
    const Transform base = actor ? Evaluator(*from.stage, from.time).frameOf({*actor}) : Transform{spot};
    const Vec3 foot = from.stage->ground.pointUnder(base.position);
    const Vec3 head = hangingPoint(*from.stage, evaluate(*from.stage, from.time), foot);
    const Vec3 away = yawRotation(yawOf(base.rotation * unitZ) + pi / 4) * unitZ;
    // It stays on this side of a wall.
    const std::optional<Ground::Hit> wall = from.stage->ground.hitBy({head, away}, 2);
    const Vec3 position = head + away * std::max(wall ? wall->distance - 0.2 : 1.8, 0.0);
    light.set(prop::position, roundTo(position, 3));
    if (actor) {
        light.add(Element::make(kinds::look).set(prop::target, {from.element(subject).id()}));
    } else {
        light.set(prop::euler, roundTo(toEulerDegrees(facing(glm::normalize(position - foot)), unitY * 45.0), 2));
    }
    return withThing(from.scene, light);
}

} // namespace hitmark
