#include "edit/dressing_edits.h"

#include "base/numbers.h"
#include "edit/footprint.h"
#include "edit/place_edits.h"
#include "edit/resting_props.h"
#include "edit/set_edits.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/path/spots.h"
#include "stage/features/set/set.h"
#include "stage/review/seat_review.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// From a thing's edge, for one who stands at it.
constexpr double standingRoom = 0.35;
/// From a table's edge, for a chair that belongs to it.
constexpr double farthestDrawnUp = 0.85;

std::optional<std::size_t> tableNear(const Snapshot& from, const Vec3& point, double reach) {
    return nearestThing(from, point, reach, [&](std::size_t index) {
        return furnishingOf(from.stage->actors[index].asset.get()) == furnishingNamed("table");
    });
}

bool isSeat(const Furnishing* furnishing) {
    return furnishing && (furnishing->name == "chair" || furnishing->name == "stool");
}

/// In the world: facing the side of the table that is nearest to `point`, and clear of its corners. A short side has
/// one place, in its middle.
Transform seatAt(const Footprint& table, const Vec3& point) {
    constexpr double halfSeat = 0.3;
    const int along = std::abs((table.beside(point, 0).rotation * unitZ).z) > 0.5 ? 0 : 2;
    const double side = table.box.size()[along];
    Transform seat = table.beside(point, sittingRoomAt(side));
    const double play = side < 4 * halfSeat ? 0 : side / 2 - halfSeat;
    const double middle = table.box.center()[along];
    seat.position[along] = std::clamp(seat.position[along], middle - play, middle + play);
    return table.frame * seat;
}

/// The face of a wall, where it is nearest to some point.
struct WallFace {
    Uid wall = 0;
    Vec3 onLine{0}; ///< In the wall's frame, on its centre line.
    Vec3 foot{0};
    Vec3 outward{0};
    Vec3 toFarEnd{0}; ///< Along the panel, to the farther of its ends.
};

std::optional<WallFace> wallFaceNear(const Snapshot& from, const Vec3& point, double reach) {
    std::optional<WallFace> nearest;
    Evaluator evaluator(*from.stage, from.time);
    for (std::size_t index = 0; index < from.stage->actors.size(); ++index) {
        const Wall* wall = wallOf(from.stage->actors[index]);
        if (!wall) {
            continue;
        }
        const WallShape& shape = wall->shape;
        const Transform world = evaluator.worldOf(index);
        const Vec3 own = world.unapply(point);
        const auto [panel, along] = shape.nearestTo(own);
        const Vec3 onLine = shape.pointOn(panel, along);
        if (const double distance = glm::length(horizontal(own - onLine));
            distance < reach && own.y > onLine.y - 0.3 && own.y < onLine.y + shape.height + 0.01) {
            reach = distance;
            const Vec3 outward =
                shape.inwardOf(panel) * (glm::dot(own - onLine, shape.inwardOf(panel)) < 0 ? -1.0 : 1.0);
            const Vec3 farEnd = along > shape.lengthOf(panel) / 2 ? shape.startOf(panel) : shape.endOf(panel);
            nearest = {from.stage->actors[index].element, onLine, world.apply(onLine + outward * (shape.thickness / 2)),
                       world.rotation * outward, world.apply(farEnd) - world.apply(onLine)};
        }
    }
    return nearest;
}

/// The floor there, or that at the foot of what was touched.
Vec3 floorFor(const Snapshot& from, const Touch& touch) {
    const StageActor* actor = from.stage->actor(touch.thing);
    const bool isInWall = actor && (wallOf(*actor) || openingOf(*actor));
    if (touch.isLevel() && !isInWall) {
        return touch.point;
    }
    const Vec3 outside = touch.point + unitOr(horizontal(touch.normal), Vec3(0)) * standingRoom;
    const std::optional<WallFace> face = isInWall ? wallFaceNear(from, outside, 1) : std::nullopt;
    return from.stage->ground.pointToStandOn(face ? face->foot + face->outward * standingRoom
                                                  : outside - unitY * Ground::highestStep);
}

void standAt(Element& element, const Transform& place) {
    element.set(prop::position, roundTo(place.position, 3));
    if (const double heading = roundTo(glm::degrees(headingOf(place)), 1); heading != 0) {
        element.set(prop::euler, unitY * (heading == -180 ? 180 : heading));
    }
}

/// `place` is in the world.
Edit addUnder(const Snapshot& from, Element thing, const Transform& place, Uid parent) {
    Scene scene = from.scene;
    Transform base;
    if (parent != 0) {
        Evaluator evaluator(*from.stage, from.time);
        base = evaluator.frameOf({from.actorIndex(parent)});
        base.scale = baseFrameOf(evaluator, from.actorIndex(parent)).scale;
        thing.set(prop::parentThing, {idToUse(scene, parent)});
    }
    standAt(thing, {base.unapply(place.position), glm::conjugate(base.rotation) * place.rotation});
    return withThing(scene, thing);
}

Result<Edit> dropOpening(const Snapshot& from, Kind kind, const Touch& touch) {
    const std::optional<WallFace> face = wallFaceNear(from, touch.point, 1.5);
    if (!face) {
        return Refusal{fmt::format("Drop a {} on a wall; D draws one", kind->tag)};
    }
    return withChild(from.scene, face->wall,
                     Element::make(kind)
                         .set(prop::markId, freeId(from.scene.root(), kind->tag))
                         .set(prop::openingPosition, roundTo(face->onLine, 2)));
}

/// Beside a wall they run along it, and stop a landing short of its end.
Edit dropStairs(const Snapshot& from, const Vec3& floor) {
    Element stairs = Element::make(kinds::stairs).set(prop::markId, freeId(from.scene.root(), "stairs"));
    const StairShape shape = stairShapeOf(stairs);
    Transform place{roundTo(floor, 2)};
    if (const std::optional<WallFace> face = wallFaceNear(from, floor, shape.width)) {
        place = {horizontal(face->foot + face->outward * (shape.width / 2)) + unitY * floor.y,
                 yawRotation(yawOf(face->toFarEnd))};
        stairs.set(prop::steps, std::clamp(std::floor((glm::length(face->toFarEnd) - shape.width - 0.1) / shape.run),
                                           2.0, prop::steps.max));
        stairs.set(prop::steps, std::min<double>(stairs.value(prop::steps), shape.steps));
    }
    Edit edit = addUnder(from, stairs, place, 0);
    edit.scene = withHeadroom(from, edit.scene, place, stairShapeOf(stairs));
    return edit;
}

/// The prop on which something comes to rest; 0 for the floor. From a steep spot it may slide to a lower part of that.
Uid holderFor(const Snapshot& from, const Touch& touch) {
    Uid under = touch.thing;
    if (!touch.isLevel()) {
        const std::optional<Ground::Hit> hit =
            from.stage->ground.hitBy({floorFor(from, touch) + unitY * 0.02, -unitY}, 0.05);
        under = hit ? hit->owner : 0;
    }
    const std::optional<std::size_t> index = from.stage->indexOf(under);
    return index && isProp(from, *index) ? under : 0;
}

/// How far a thing that has that box in that frame must slide for its corners to be out of the walls.
Vec3 wayOutOfWalls(const Stage& stage, const Transform& frame, const Bounds& box) {
    constexpr double gap = 0.02;
    // Under any window.
    const Vec3 middle = frame.apply(horizontal(box.center())) + unitY * 0.2;
    Vec3 way(0);
    for (const Vec3& corner : {Vec3(1, 0, 1), Vec3(1, 0, -1), Vec3(-1, 0, 1), Vec3(-1, 0, -1)}) {
        const Vec3 toCorner = frame.rotation * (corner * (box.size() / 2.0 + gap));
        // In the corner of a room, it is past two walls.
        for (int wall = 0; wall < 2; ++wall) {
            const Ray ray{middle + way, unitOr(toCorner, unitX)};
            if (const std::optional<Ground::Hit> hit = wallHitBy(stage, ray, glm::length(toCorner) - 1e-4)) {
                way += horizontal(hit->normal) * glm::dot(ray.direction * hit->distance - toCorner, hit->normal);
            }
        }
    }
    return way;
}

/// What is under the hand prop that was touched, if one was.
Touch pastHandProp(const Snapshot& from, const Touch& touch) {
    const StageActor* prop = from.stage->actor(touch.thing);
    if (!prop || !isHandProp(*prop)) {
        return touch;
    }
    const Vec3 foot = footOf(*prop, Evaluator(*from.stage, from.time).worldOf(from.actorIndex(touch.thing)));
    const std::optional<Ground::Hit> hit = from.stage->ground.hitBy({foot + unitY * 0.05, -unitY}, 0.1);
    return {.point = from.stage->ground.pointUnder(foot + unitY * 0.05), .thing = hit ? hit->owner : 0};
}

Edit dropFurnishing(const Snapshot& from, const Furnishing& furnishing, const Touch& touch) {
    const std::string name(furnishing.name);
    const Element thing =
        Element::make(kinds::actor).set(prop::id, freeId(from.scene.root(), name)).set(prop::model, name);
    Vec3 floor = floorFor(from, touch);
    floor = horizontal(roundTo(floor, 2)) + unitY * floor.y;
    if (const std::optional<std::size_t> table =
            isSeat(&furnishing) ? tableNear(from, floor, farthestDrawnUp) : std::nullopt) {
        return addUnder(from, thing, seatAt(Footprint(from, *table), floor), from.stage->actors[*table].element);
    }
    const bool hasBack = name == "sofa" || name == "bed" || name == "shelf" || name == "chair";
    if (const std::optional<WallFace> face =
            hasBack ? wallFaceNear(from, floor, furnishing.size.z / 2 + 0.45) : std::nullopt) {
        Vec3 against = horizontal(face->foot + face->outward * (furnishing.size.z / 2 + 0.02)) + unitY * floor.y;
        const Quat facing = yawRotation(yawOf(face->outward));
        against += wayOutOfWalls(*from.stage, {against, facing}, {-furnishing.size / 2.0, furnishing.size / 2.0});
        return addUnder(from, thing, {against, facing}, 0);
    }
    return addUnder(from, thing, {floor}, holderFor(from, touch));
}

} // namespace

Names setItemNames() {
    Names names{std::string(kinds::door.tag), std::string(kinds::window.tag), std::string(kinds::stairs.tag)};
    for (const Furnishing& each : furnishings()) {
        names.emplace_back(each.name);
    }
    return names;
}

Result<Edit> dropItem(const Snapshot& from, const std::string& item, const Touch& touch) {
    if (const Furnishing* furnishing = furnishingNamed(item)) {
        return dropFurnishing(from, *furnishing, furnishing->isHandProp ? touch : pastHandProp(from, touch));
    }
    if (item == kinds::stairs.tag) {
        return dropStairs(from, floorFor(from, touch));
    }
    return dropOpening(from, item == kinds::door.tag ? kinds::door : kinds::window, touch);
}

Scene restOn(const Snapshot& from, Uid prop, const Touch& touch) {
    const Uid parent = holderFor(from, touch);
    const Transform world = Evaluator(*from.stage, from.time).worldOf(from.actorIndex(prop));
    // An import's origin may be anywhere.
    const Vec3 toOrigin =
        isImported(from.actor(prop).asset) ? world.position - footOf(from.actor(prop), world) : Vec3(0);
    const Edit fresh =
        addUnder(from, Element::make(kinds::actor), {floorFor(from, touch) + toOrigin, world.rotation}, parent);
    const Vec3 position = required(fresh.scene.find(*fresh.made.begin())).value(prop::position);
    return setParent(from, {prop}, parent).value_or(from.scene).update(prop, [&](Element& element) {
        element.set(prop::position, position);
    });
}

Vec3 slideStoppedAtWalls(const Snapshot& from, Uid thing, const Vec3& by) {
    const StageActor& actor = from.actor(thing);
    if (!furnishingOf(actor.asset.get()) || isHandProp(actor) || !actor.isFixed() || parentOf(actor)) {
        return by;
    }
    const Footprint footprint(from, from.actorIndex(thing));
    const Vec3 way = wayOutOfWalls(*from.stage, Transform{by} * footprint.frame, footprint.box);
    return glm::length(way) < 0.025 ? by : roundTo(by + way, 3);
}

Scene drawUpToTable(const Snapshot& from, Uid seat) {
    constexpr double snapReach = 0.6;
    const StageActor& actor = from.actor(seat);
    if (!isSeat(furnishingOf(actor.asset.get())) || actor.path || from.element(seat).first(kinds::key)) {
        return from.scene;
    }
    const Vec3 place = Evaluator(*from.stage, from.time).worldOf(from.actorIndex(seat)).position;
    const std::optional<std::size_t> parent = parentOf(actor);
    const bool isOfTable = parent && furnishingOf(from.stage->actors[*parent].asset.get()) == furnishingNamed("table");
    // One that its author has put in a group stays there.
    if (parent && !isOfTable) {
        return from.scene;
    }
    const std::optional<std::size_t> table = tableNear(from, place, isOfTable ? farthestDrawnUp : snapReach);
    if (!table) {
        return parent ? setParent(from, {seat}, 0).value_or(from.scene) : from.scene;
    }
    const Footprint top(from, *table);
    Transform seated = seatAt(top, place);
    seated.position = top.distanceTo(place) < snapReach ? horizontal(seated.position) + unitY * place.y : place;
    const Uid holder = from.stage->actors[*table].element;
    const Edit fresh = addUnder(from, Element::make(kinds::actor), seated, holder);
    const Element& model = required(fresh.scene.find(*fresh.made.begin()));
    return setParent(from, {seat}, holder).value_or(from.scene).update(seat, [&](Element& element) {
        element.unset(prop::rotation).set(prop::position, model.value(prop::position));
        element.set(prop::euler, model.value(prop::euler));
    });
}

Vec3 standingPointFor(const Snapshot& from, const Touch& touch) {
    std::optional<std::size_t> thing = from.stage->indexOf(touch.thing);
    if (!thing || !isProp(from, *thing)) {
        return floorFor(from, touch);
    }
    // To get to a mug, one goes to its table.
    for (std::optional<std::size_t> above = parentOf(from.stage->actors[*thing]);
         above && isHandProp(from.stage->actors[*thing]) && isProp(from, *above);
         above = parentOf(from.stage->actors[*above])) {
        thing = above;
    }
    const Footprint footprint(from, *thing);
    return from.stage->ground.pointUnder(footprint.frame.apply(footprint.beside(touch.point, standingRoom).position));
}

} // namespace hitmark
