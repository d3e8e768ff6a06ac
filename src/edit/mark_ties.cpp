#include "edit/mark_ties.h"

#include "edit/footprint.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "stage/destination.h"
#include "stage/evaluate.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

bool isWallBetween(const Stage& stage, const Vec3& from, const Vec3& to) {
    const Vec3 way = horizontal(to - from);
    return wallHitBy(stage, {from + unitY * 0.5, unitOr(way, unitX)}, glm::length(way)).has_value();
}

/// The imported building whose side is nearest. Its own box would take in its lawn.
std::optional<std::size_t> buildingNear(const Stage& stage, const Vec3& point, double reach) {
    constexpr int bearings = 16;
    std::optional<std::size_t> nearest;
    for (int i = 0; i < 2 * bearings; ++i) {
        // The second round finds a porch or a plinth.
        const std::optional<Ground::Hit> hit = stage.ground.hitBy(
            {point + unitY * (i < bearings ? 1 : 0.2), yawRotation(2 * pi * i / bearings) * unitZ}, reach);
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
    // One who sets off from it as the scene opens is on their way to something else.
    const bool hasStayed = step > 1 || (step == 1 && path.stayAt(0).end > 0);
    const auto tie = hasStayed ? path.ties.find(step - 1) : path.ties.end();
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
    const StageActor* stoodOn = from.stage->actor(touched);
    const bool isOnPorch = stoodOn && isImported(stoodOn->asset) && stoodOn->isFixed() &&
                           placed.position.y > from.stage->ground.level() + 0.1;
    const std::optional<std::size_t> building =
        isOnPorch ? from.stage->indexOf(touched) : buildingNear(*from.stage, placed.position, nearVehicle);
    return building && !isUnder(*from.stage, *building, placed.actor) ? building : std::nullopt;
}

} // namespace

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
