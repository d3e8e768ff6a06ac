#include "edit/dressing_edits.h"

#include "base/numbers.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/set_edits.h"
#include "scene/references.h"
#include "stage/destination.h"
#include "stage/evaluate.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"
#include "stage/features/set/set.h"
#include "stage/review/seat_review.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// From a thing's edge, for one who stands at it.
constexpr double standingRoom = 0.35;

/// What a thing covers, seen from above.
struct Footprint {
    Transform frame; ///< Level, and with no scale.
    Bounds box;

    Footprint(const Snapshot& from, std::size_t actor) {
        const Transform world = Evaluator(*from.stage, from.time).worldOf(actor);
        frame = {world.position, yawRotation(headingOf(world))};
        box.add(from.stage->actors[actor].model->bounds, (frame.rigidInverse() * world).matrix());
    }

    /// Infinite for a point on another storey.
    double distanceTo(const Vec3& point) const {
        const Vec3 own = frame.unapply(point);
        const bool isLevel = own.y > box.min.y - 1.2 && own.y < box.max.y + 0.05;
        return isLevel ? glm::length(horizontal(own - glm::clamp(own, box.min, box.max))) : infinity;
    }

    /// In its frame: `gap` outside the side that is nearest to `point`, and facing that side.
    Transform beside(const Vec3& point, double gap) const {
        Vec3 own = glm::clamp(frame.unapply(point), box.min, box.max);
        const Vec3 past = glm::abs(frame.unapply(point) - box.center()) - box.size() / 2.0;
        const int axis = past.x > past.z ? 0 : 2;
        const double side = own[axis] < box.center()[axis] ? -1 : 1;
        own[axis] = box.center()[axis] + side * (box.size()[axis] / 2 + gap);
        return {{own.x, box.min.y, own.z}, yawRotation(yawOf(Mat3(1)[axis] * -side))};
    }
};

/// The mark at which a thing with a path stands at the playhead; 0 while it travels, or if it has no path.
Uid parkingOf(const Snapshot& from, const StageActor& thing) {
    for (std::size_t i = 0; thing.path && i < thing.path->markElements.size(); ++i) {
        const MarkTiming& timing = thing.path->trajectory->solved().marks[i];
        const bool isLast = i + 1 == thing.path->markElements.size() && !thing.path->spec.loop;
        if ((i == 0 || from.time > timing.arrive - 0.5) && (isLast || from.time < timing.leave)) {
            return thing.path->markElements[i];
        }
    }
    return 0;
}

/// A thing that one walks up to, rather than on.
bool isProp(const Snapshot& from, std::size_t index) {
    constexpr double largest = 6.5;
    const StageActor& actor = from.stage->actors[index];
    return actor.kind == kinds::actor && actor.model && !actor.skeleton().isHumanoid &&
           (!actor.path || parkingOf(from, actor) != 0) &&
           glm::length(horizontal(Footprint(from, index).box.size())) < largest;
}

bool isHandProp(const StageActor& actor) {
    const Furnishing* furnishing = furnishingOf(actor.asset.get());
    return furnishing && furnishing->isHandProp;
}

/// The nearest of those that `suits`, within `reach`.
std::optional<std::size_t> nearestThing(const Snapshot& from, const Vec3& point, double reach,
                                        const std::function<bool(std::size_t)>& suits) {
    std::optional<std::size_t> nearest;
    for (std::size_t index = 0; index < from.stage->actors.size(); ++index) {
        const double distance =
            from.stage->actors[index].model && suits(index) ? Footprint(from, index).distanceTo(point) : infinity;
        if (distance < reach) {
            reach = distance;
            nearest = index;
        }
    }
    return nearest;
}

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

bool isWallBetween(const Stage& stage, const Vec3& from, const Vec3& to) {
    const Vec3 way = horizontal(to - from);
    const auto isWall = [&](const Ground::Hit& hit) {
        const StageActor* owner = stage.actor(hit.owner);
        return owner && wallOf(*owner);
    };
    return stage.ground.hitBy({from + unitY * 0.5, unitOr(way, unitX)}, glm::length(way), isWall).has_value();
}

/// The imported building whose side is nearest. Its own box would take in its lawn.
std::optional<std::size_t> buildingNear(const Stage& stage, const Vec3& point, double reach) {
    constexpr int bearings = 16;
    std::optional<std::size_t> nearest;
    for (int i = 0; i < bearings; ++i) {
        const std::optional<Ground::Hit> hit =
            stage.ground.hitBy({point + unitY, yawRotation(2 * pi * i / bearings) * unitZ}, reach);
        const StageActor* owner = hit ? stage.actor(hit->owner) : nullptr;
        if (hit && owner && isImported(owner->asset) && owner->isFixed() && hit->normal.y < 0.6) {
            reach = hit->distance;
            nearest = stage.indexOf(hit->owner);
        }
    }
    return nearest;
}

/// The thing or the vehicle's mark that a person's mark rides on, if they stand at that thing; otherwise 0.
Uid anchorOfStand(const Snapshot& from, std::size_t actor, std::size_t mark) {
    constexpr double reach = 2;
    const std::optional<std::size_t> thing = thingAtMark(*from.stage, actor, mark, reach);
    if (!thing) {
        return 0;
    }
    const StageActor& ridden = from.stage->actors[*thing];
    const std::string id = from.element(from.stage->actors[actor].path->markElements[mark]).value(prop::at).mark;
    for (std::size_t i = 0; ridden.path && i < ridden.path->markIds.size(); ++i) {
        if (!id.empty() && ridden.path->markIds[i] == id) {
            return ridden.path->markElements[i];
        }
    }
    return ridden.element;
}

/// A mark beside where someone else stands at a thing is most likely for meeting them, and goes with that thing too.
Uid anchorOfNeighbour(const Snapshot& from, const PlacedMark& placed) {
    double least = 2.2;
    Uid anchor = 0;
    const std::vector<StageActor>& actors = from.stage->actors;
    for (std::size_t other = 0; other < actors.size() && actors[placed.actor].skeleton().isHumanoid; ++other) {
        const ActorPath* path =
            other != placed.actor && actors[other].skeleton().isHumanoid ? actors[other].path.get() : nullptr;
        for (std::size_t mark = 0; path && mark < path->markElements.size(); ++mark) {
            const Vec3& position = path->spec.marks[mark].position;
            const double distance = glm::distance(position, placed.position);
            const Uid theirs = distance < least && !isWallBetween(*from.stage, position, placed.position)
                                   ? anchorOfStand(from, other, mark)
                                   : 0;
            if (theirs != 0) {
                least = distance;
                anchor = theirs;
            }
        }
    }
    return anchor;
}

/// Out of doors, a mark a few steps on from one that rides on a prop is a way of leaving that prop.
std::optional<std::size_t> propBeingLeft(const Snapshot& from, Uid mark, const PlacedMark& placed) {
    constexpr double farthest = 7;
    const ActorPath& path = *from.stage->actors[placed.actor].path;
    auto step = static_cast<std::size_t>(std::ranges::find(path.markElements, mark) - path.markElements.begin());
    while (step > 0 && path.actions.contains(step - 1)) {
        --step;
    }
    const auto tie = step > 0 ? path.ties.find(step - 1) : path.ties.end();
    const std::optional<std::size_t> thing =
        tie == path.ties.end() ? std::nullopt : from.stage->indexOf(tie->second.thing);
    if (!thing || !isProp(from, *thing) || !from.stage->actors[placed.actor].skeleton().isHumanoid) {
        return std::nullopt;
    }
    const Footprint footprint(from, *thing);
    const bool isOutdoors =
        !isIndoors(*from.stage, placed.position + unitY) && !isIndoors(*from.stage, footprint.frame.position + unitY);
    return isOutdoors && footprint.distanceTo(placed.position) < farthest ? thing : std::nullopt;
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

Edit dropFurnishing(const Snapshot& from, const Furnishing& furnishing, const Touch& touch) {
    const std::string name(furnishing.name);
    const Element thing =
        Element::make(kinds::actor).set(prop::id, freeId(from.scene.root(), name)).set(prop::model, name);
    Vec3 floor = floorFor(from, touch);
    floor = horizontal(roundTo(floor, 2)) + unitY * floor.y;
    if (const std::optional<std::size_t> table = isSeat(&furnishing) ? tableNear(from, floor, 1) : std::nullopt) {
        return addUnder(from, thing, seatAt(Footprint(from, *table), floor), from.stage->actors[*table].element);
    }
    const bool hasBack = name == "sofa" || name == "bed" || name == "shelf" || name == "chair";
    if (const std::optional<WallFace> face =
            hasBack ? wallFaceNear(from, floor, furnishing.size.z / 2 + 0.45) : std::nullopt) {
        const Vec3 against = horizontal(face->foot + face->outward * (furnishing.size.z / 2 + 0.02)) + unitY * floor.y;
        return addUnder(from, thing, {against, yawRotation(yawOf(face->outward))}, 0);
    }
    return addUnder(from, thing, {floor}, holderFor(from, touch));
}

/// What a mark there is most likely meant to go with. The larger a thing is, the farther off it counts.
std::optional<std::size_t> thingBeside(const Snapshot& from, const PlacedMark& placed, Uid touched) {
    constexpr double beside = 0.6;
    constexpr double nearFurniture = 1.2;
    constexpr double nearVehicle = 2;
    const auto canRide = [&](std::size_t index) {
        const StageActor& actor = from.stage->actors[index];
        const bool isPlace = actor.kind == kinds::stairs || actor.kind == kinds::door || isProp(from, index);
        const bool isUnderfoot = actor.kind == kinds::floor &&
                                 Footprint(from, index).distanceTo(placed.position) == 0 &&
                                 placed.position.y > from.stage->ground.level() + 0.01 &&
                                 std::abs(from.stage->ground.clearanceOf(placed.position)) < 0.01;
        return (isPlace || (isUnderfoot && actor.element == touched)) && !isUnder(*from.stage, index, placed.actor);
    };
    const auto isLandmark = [&](std::size_t index) {
        const StageActor& actor = from.stage->actors[index];
        return canRide(index) && (actor.isFixed() || parkingOf(from, actor) != 0) && !isHandProp(actor);
    };
    const auto isNearFurniture = [&](std::size_t index) {
        const StageActor& actor = from.stage->actors[index];
        if (!actor.asset || !isLandmark(index)) {
            return false;
        }
        const Footprint footprint(from, index);
        const bool isLarge = glm::length(horizontal(footprint.box.size())) > 3;
        const bool isFurniture = isLarge || isOfSet(actor) || furnishingOf(actor.asset.get());
        return isFurniture && footprint.distanceTo(placed.position) < (isLarge ? nearVehicle : nearFurniture) &&
               !isWallBetween(*from.stage, placed.position, footprint.frame.position);
    };
    if (const std::optional<std::size_t> thing = nearestThing(from, placed.position, beside, isLandmark)) {
        return thing;
    }
    if (const std::optional<std::size_t> thing = nearestThing(from, placed.position, nearVehicle, isNearFurniture)) {
        return thing;
    }
    const std::optional<std::size_t> building = buildingNear(*from.stage, placed.position, nearVehicle);
    return building && !isUnder(*from.stage, *building, placed.actor) ? building : std::nullopt;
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
        return dropFurnishing(from, *furnishing, touch);
    }
    if (item == kinds::stairs.tag) {
        return dropStairs(from, floorFor(from, touch));
    }
    return dropOpening(from, item == kinds::door.tag ? kinds::door : kinds::window, touch);
}

Scene restOn(const Snapshot& from, Uid prop, const Touch& touch) {
    const Uid parent = holderFor(from, touch);
    const Transform world = Evaluator(*from.stage, from.time).worldOf(from.actorIndex(prop));
    const Edit fresh = addUnder(from, Element::make(kinds::actor), {floorFor(from, touch), world.rotation}, parent);
    const Vec3 position = required(fresh.scene.find(*fresh.made.begin())).value(prop::position);
    return setParent(from, {prop}, parent).value_or(from.scene).update(prop, [&](Element& element) {
        element.set(prop::position, position);
    });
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
    const std::optional<std::size_t> table = tableNear(from, place, isOfTable ? 1.5 : snapReach);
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

Scene tieToNearest(const Snapshot& from, Uid mark, Uid touched) {
    constexpr double farBehind = 2;
    const std::optional<PlacedMark> placed = placedMark(from, mark);
    if (!placed) {
        return from.scene;
    }
    const std::optional<std::size_t> clicked = from.stage->indexOf(touched);
    const bool isAimed = clicked && from.stage->actors[*clicked].model && isProp(from, *clicked) &&
                         !isUnder(*from.stage, *clicked, placed->actor);
    std::optional<std::size_t> thing = isAimed ? clicked : thingBeside(from, *placed, touched);
    const bool isBeside = thing.has_value();
    const Uid shared = isBeside ? 0 : anchorOfNeighbour(from, *placed);
    thing = isBeside || shared != 0 ? thing : propBeingLeft(from, mark, *placed);
    const Element& element = from.element(mark);
    const bool facesItsProp =
        element.has(prop::toward) && element.value(prop::toward).text() == element.value(prop::at).text();
    if (!thing && shared == 0 &&
        (!element.has(prop::at) || glm::length(horizontal(element.value(prop::p0))) < farBehind)) {
        return from.scene;
    }
    // One that has driven up is ridden by its mark, so it does not matter when they set off for it.
    Uid ridden = shared;
    if (const StageActor* staged = thing ? &from.stage->actors[*thing] : nullptr) {
        ridden = staged->path ? parkingOf(from, *staged) : staged->element;
    }
    return rideOn(from, mark, ridden).update(mark, [&](Element& tied) {
        if (isBeside && (facesItsProp || (isAimed && !tied.has(prop::heading)))) {
            // Whoever is sent to a thing stops at it.
            if (!facesItsProp && !tied.has(prop::speed) && !tied.has(prop::v0)) {
                tied.set(prop::speed, 0);
            }
            tied.set(prop::toward, tied.value(prop::at));
        } else if (facesItsProp) {
            tied.unset(prop::toward);
        }
    });
}

Scene tieTogether(const Snapshot& from, Uid oneMark, Uid otherMark) {
    const auto anchorOfMark = [&](Uid mark) {
        const std::size_t actor = required(placedMark(from, mark)).actor;
        const std::vector<Uid>& marks = from.stage->actors[actor].path->markElements;
        return anchorOfStand(from, actor, static_cast<std::size_t>(std::ranges::find(marks, mark) - marks.begin()));
    };
    const Uid one = anchorOfMark(oneMark);
    const Uid other = anchorOfMark(otherMark);
    const Uid loose = one == 0 ? oneMark : otherMark;
    const StageActor* ridden = from.stage->actor(required(placedMark(from, loose)).ridesOn);
    const Uid anchor = one == 0 ? other : one;
    const bool isTiedWell =
        (ridden && ridden->skeleton().isHumanoid) ||
        from.element(oneMark).value(prop::at).text() == from.element(otherMark).value(prop::at).text();
    return (one == 0) == (other == 0) || isTiedWell ? from.scene : rideOn(from, loose, anchor);
}

Scene withStartsTied(const Snapshot& from, const Scene& edited) {
    std::vector<Uid> starts;
    for (const Element* actor : edited.all(kinds::actor)) {
        const StageActor* staged = from.stage->actor(actor->uid);
        const Element* path = actor->first(kinds::path);
        const Element* first = path ? path->first(kinds::mark) : nullptr;
        if (first && first->kind == kinds::mark && staged && !staged->path && staged->skeleton().isHumanoid &&
            !parentOf(*staged)) {
            starts.push_back(first->uid);
        }
    }
    if (starts.empty()) {
        return edited;
    }
    Snapshot next = restaged(from, edited);
    for (const Uid mark : starts) {
        next.scene = tieToNearest(next, mark, 0);
    }
    return from.bears(next.scene) ? next.scene : edited;
}

} // namespace hitmark
