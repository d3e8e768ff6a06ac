#include "edit/light_edits.h"

#include "base/numbers.h"
#include "base/rotation.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/light/schema.h"
#include "stage/features/look/schema.h"

namespace hitmark {

namespace {

/// Under the ceiling of a wall of the usual height.
constexpr double hangingHeight = 2.2;

} // namespace

Edit addPointLight(const Snapshot& from, const Vec3& spot) {
    return withThing(from.scene, Element::make(kinds::light)
                                     .set(prop::id, freeId(from.scene.root(), "light", true))
                                     .set(prop::position, roundTo(spot + unitY * hangingHeight, 3)));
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
    const Vec3 head = foot + unitY * hangingHeight;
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
