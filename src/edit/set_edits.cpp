#include "edit/set_edits.h"

#include "base/numbers.h"
#include "edit/landing_outline.h"
#include "edit/place_edits.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/rooms.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

/// In `frame`, to the millimetre.
std::vector<Vec3> writtenIn(const Transform& frame, std::vector<Vec3> points) {
    for (Vec3& point : points) {
        point = roundTo(frame.unapply(point), 3);
    }
    return points;
}

Element floorThrough(const Scene& scene, const char* stem, const std::vector<Vec3>& points) {
    return Element::make(kinds::floor)
        .set(prop::markId, freeId(scene.root(), stem, true))
        .set(prop::floorPoints, writtenIn({}, points));
}

Transform worldFrameOf(const Snapshot& from, Uid thing) {
    return Evaluator(*from.stage, from.time).worldOf(from.actorIndex(thing));
}

std::vector<const StageActor*> childrenOnStage(const Snapshot& from, Uid parent) {
    std::vector<const StageActor*> children;
    for (const StageActor& actor : from.stage->actors) {
        if (parentOf(actor) == from.actorIndex(parent)) {
            children.push_back(&actor);
        }
    }
    return children;
}

/// A landing is no storey.
bool bearsStorey(const Stage& stage, const Interior& room) {
    const Bounds within = room.bounds.grownBy(-0.25);
    const Bounds top{{within.min.x, room.bounds.max.y - 0.05, within.min.z},
                     {within.max.x, room.bounds.max.y + 0.5, within.max.z}};
    return std::ranges::any_of(stage.ground.pieces(), [&](const SetPiece& piece) {
        const StageActor& owner = required(stage.actor(piece.owner));
        const std::optional<std::size_t> parent = parentOf(owner);
        return owner.kind == kinds::floor && piece.bounds.meets(top) &&
               (!parent || stage.actors[*parent].kind != kinds::stairs);
    });
}

} // namespace

Scene withHeadroom(const Snapshot& from, Scene scene, const Transform& place, const StairShape& shape) {
    constexpr double adult = 1.75;
    const Vec3 tread = place.apply(shape.top() - unitZ * (shape.run / 2));
    const double level = tread.y + adult + spaceOverHead;
    for (const Interior& room : roomsOf(*from.stage, evaluate(*from.stage, from.time))) {
        const Uid wall = from.stage->actors[room.wall].element;
        if (room.contains(tread + unitY * 0.01) && level > room.bounds.max.y && !bearsStorey(*from.stage, room) &&
            !from.element(wall).value(prop::lock)) {
            scene = scene.update(wall, [&](Element& raised) {
                raised.set(prop::wallHeight,
                           std::max(raised.value(prop::wallHeight), wallHeightUpTo(*from.stage, room, level)));
            });
        }
    }
    return scene;
}

Edit addWall(const Scene& scene, const std::vector<Vec3>& points, bool isClosed) {
    Element wall = Element::make(kinds::wall)
                       .set(prop::markId, freeId(scene.root(), isClosed ? "room" : "wall", true))
                       .set(prop::wallPoints, writtenIn({}, points));
    if (!isClosed) {
        return withThing(scene, wall);
    }
    Edit edit = withThing(scene, wall.set(prop::closedWall, true));
    if (problemWithFloor(points).empty()) {
        edit.scene = edit.scene.add(floorThrough(edit.scene, "floor", points).set(prop::parentThing, {wall.id()}));
    }
    if (!scene.first(kinds::environment)) {
        // Without that, its shots would have the sky for a ceiling.
        edit.scene = edit.scene.add(Element::make(kinds::environment).set(prop::preset, "day"));
    }
    return edit;
}

Result<Edit> addFloor(const Scene& scene, const std::vector<Vec3>& points) {
    if (std::string problem = problemWithFloor(points); !problem.empty()) {
        return Refusal{std::move(problem)};
    }
    return withThing(scene, floorThrough(scene, "floor", points));
}

Edit addLanding(const Snapshot& from, Uid stairs) {
    const StairShape shape = stairShapeOf(from.element(stairs));
    const Transform frame = worldFrameOf(from, stairs);
    Scene scene = withHeadroom(from, from.scene, frame, shape);
    const std::string id = idToUse(scene, stairs);
    return withThing(scene, floorThrough(scene, "landing", landingCornersOf(from, frame, shape))
                                .set(prop::floorThickness, roundTo(shape.top().y, 3))
                                .set(prop::parentThing, {id}));
}

std::vector<Vec3> worldCornersOf(const Snapshot& from, Uid wallOrFloor) {
    std::vector<Vec3> corners = cornersOf(from.element(wallOrFloor));
    const Transform frame = worldFrameOf(from, wallOrFloor);
    for (Vec3& corner : corners) {
        corner = frame.apply(corner);
    }
    return corners;
}

Scene moveCorners(const Snapshot& from, Uid wallOrFloor, const std::vector<Vec3>& corners) {
    const std::vector<Vec3> own = writtenIn(worldFrameOf(from, wallOrFloor), corners);
    const Wall* wall = wallOf(from.actor(wallOrFloor));
    if (!wall && !problemWithFloor(own).empty()) {
        return from.scene;
    }
    Snapshot next = from;
    next.scene = from.scene.update(wallOrFloor, [&](Element& element) {
        element.set(prop::wallPoints, own);
        if (wall && wall->shape.isClosed) {
            element.set(prop::closedWall, true);
        }
    });
    const std::vector<Vec3> old = worldCornersOf(from, wallOrFloor);
    for (const StageActor* child : wall ? childrenOnStage(from, wallOrFloor) : std::vector<const StageActor*>()) {
        if (const Opening* opening = openingOf(*child)) {
            const std::size_t panel = opening->panel;
            const double share =
                glm::length(horizontal(child->own.position - wall->shape.startOf(panel))) / wall->shape.lengthOf(panel);
            next.scene = next.scene.update(child->element, [&](Element& element) {
                element.set(prop::openingPosition,
                            roundTo(glm::mix(own[panel], own[(panel + 1) % own.size()], share), 3));
            });
        } else if (child->kind == kinds::floor) {
            std::vector<Vec3> edge = worldCornersOf(from, child->element);
            for (Vec3& corner : edge) {
                const auto shared =
                    std::ranges::find_if(old, [&](const Vec3& each) { return glm::distance(each, corner) < 0.01; });
                corner = shared == old.end() ? corner : corners[static_cast<std::size_t>(shared - old.begin())];
            }
            next.scene = moveCorners(next, child->element, edge);
        }
    }
    return next.scene;
}

Scene slideOpening(const Snapshot& from, Uid doorOrWindow, const Vec3& point) {
    const std::optional<std::size_t> holder = parentOf(from.actor(doorOrWindow));
    const Wall* wall = holder ? wallOf(from.stage->actors[*holder]) : nullptr;
    if (!wall) {
        return from.scene;
    }
    const auto [panel, along] =
        wall->shape.nearestTo(worldFrameOf(from, from.stage->actors[*holder].element).unapply(point));
    const Vec3 position = roundTo(wall->shape.pointOn(panel, roundTo(along, 2)), 3);
    return from.scene.update(doorOrWindow, [&](Element& element) { element.set(prop::openingPosition, position); });
}

Scene setSteps(const Snapshot& from, Uid stairs, int steps) {
    const Element& element = from.element(stairs);
    StairShape shape = stairShapeOf(element);
    const Vec3 oldTop = shape.top();
    shape.steps = std::clamp(steps, 1, static_cast<int>(prop::steps.max));
    const Vec3 shift = shape.top() - oldTop;
    const auto isAtTop = [&](const Vec3& point) { return std::abs(point.y - oldTop.y) < 0.01; };
    return withHeadroom(from, from.scene, worldFrameOf(from, stairs), shape)
        .updateWhere(anyElement, [&](Element& each) {
            const auto names = [&](const Property<Spot>& link) {
                return each.has(link) && each.value(link).text() == element.id();
            };
            if (each.uid == stairs) {
                each.set(prop::steps, shape.steps);
            } else if (each.kind == kinds::mark && names(prop::at) && isAtTop(each.value(prop::p0))) {
                each.set(prop::p0, roundTo(each.value(prop::p0) + shift, lengthDecimals));
            } else if (each.kind == kinds::floor && names(prop::parentThing) && !cornersOf(each).empty() &&
                       isAtTop(each.value(prop::position) + cornersOf(each).front())) {
                each.set(prop::position, roundTo(each.value(prop::position) + shift, lengthDecimals));
                // A landing that stood on the floor goes on doing so.
                if (std::abs(each.value(prop::floorThickness) - oldTop.y) < 0.01) {
                    each.set(prop::floorThickness, roundTo(shape.top().y, 3));
                }
            }
        });
}

} // namespace hitmark
