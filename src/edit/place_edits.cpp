#include "edit/place_edits.h"

#include "base/numbers.h"
#include "edit/element_edits.h"
#include "edit/key_edits.h"
#include "edit/mark_edits.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

/// Leaves out what is the default, so that the file stays short.
void writeTransform(Element& element, const Transform& transform) {
    const Vec3 angles = toEulerDegrees(transform.rotation, unitY * glm::degrees(headingOf(transform)));
    const std::array<Vec3, 3> values{transform.position, angles, transform.scale};
    for (std::size_t i = 0; i < values.size(); ++i) {
        writeValue(element, transformKeyables[i], values[i]);
        if (unkeyedValue(element, transformKeyables[i]) == unkeyedValue({}, transformKeyables[i])) {
            element.unset(*transformKeyables[i]);
        }
    }
}

void reframeKey(Element& key, const Transform& change) {
    if (const std::optional<Vec3> position = key.get(prop::position)) {
        writeValue(key, prop::position, change.apply(*position));
    }
    for (const Property<Vec3>* handle : {&prop::positionIn, &prop::positionOut}) {
        if (const std::optional<Vec3> slope = key.get(*handle)) {
            key.set(*handle, roundTo(change.rotation * (change.scale * *slope), lengthDecimals));
        }
    }
    if (keyHolds(key, prop::euler) && angleBetween(change.rotation, noRotation) > 1e-9) {
        const Vec3 angles = unkeyedValue(key, prop::euler);
        writeValue(key, prop::euler,
                   toEulerDegrees(change.rotation * fromEulerDegrees(angles),
                                  angles + unitY * glm::degrees(headingOf(change))));
    }
    if (const std::optional<Vec3> scale = key.get(prop::scale)) {
        writeValue(key, prop::scale, change.scale * *scale);
    }
}

void reframeProjectile(Element& projectile, const Transform& change) {
    for (const Property<Target>* end : {&prop::origin, &prop::aim}) {
        if (const std::optional<Vec3> point = projectile.value(*end).point) {
            projectile.set(*end, {.point = roundTo(change.apply(*point), lengthDecimals)});
        }
    }
    if (projectile.has(prop::velocity)) {
        projectile.set(prop::velocity, roundTo(change.rotation * projectile.value(prop::velocity), lengthDecimals));
    }
}

/// Writes all that is in its parent's frame in another. `change` takes the old frame to the new.
Scene reframed(const Stage& stage, Scene scene, const StageActor& actor, const Transform& change) {
    if (change.scale != Vec3(1) && !isGroup(required(scene.find(actor.element)))) {
        // It keeps its size by a scale of its own, which unlike a group's is not passed down.
        const std::optional<std::size_t> index = stage.indexOf(actor.element);
        for (const StageActor& child : stage.actors) {
            scene = parentOf(child) == index && child.member == 0 && child.kind->has(prop::parentThing)
                        ? reframed(stage, scene, child, {.scale = change.scale})
                        : scene;
        }
    }
    if (actor.kind == kinds::projectile) {
        return scene.update(actor.element, [&](Element& element) { reframeProjectile(element, change); });
    }
    // A path takes the position and the turn, and the actor's own transform is on top of that.
    const Transform ownChange = actor.path ? Transform{.scale = change.scale} : change;
    UidSet parts;
    visitBelow(required(scene.find(actor.element)), [&](const Element& part) { parts.insert(part.uid); });
    return scene.update(parts, [&](Element& part) {
        if (part.uid == actor.element && ownChange != Transform()) {
            writeTransform(part, ownChange * actor.own);
        } else if (part.kind == kinds::mark && !part.has(prop::at)) {
            reframeMark(part, part.value(prop::p0), change);
        } else if (part.kind == kinds::key && !part.has(prop::bone) && actor.kind->has(prop::position)) {
            reframeKey(part, ownChange);
        }
    });
}

/// What a thing gives to its children.
Transform frameGivenBy(const Snapshot& from, Uid parent) {
    if (parent == 0) {
        return {};
    }
    Evaluator evaluator(*from.stage, from.time);
    Transform frame = evaluator.worldOf(from.actorIndex(parent));
    if (!isGroup(from.element(parent))) {
        frame.scale = baseFrameOf(evaluator, from.actorIndex(parent)).scale;
    }
    return frame;
}

Scene putUnder(const Snapshot& from, Scene scene, Uid thing, const std::string& parent, const Transform& frame) {
    Evaluator evaluator(*from.stage, from.time);
    const Transform old = baseFrameOf(evaluator, from.actorIndex(thing));
    const Transform change{frame.unapply(old.position), glm::conjugate(frame.rotation) * old.rotation,
                           Transform{.scale = frame.scale}.unapply(old.scale)};
    return reframed(*from.stage, std::move(scene), from.actor(thing), change).update(thing, [&](Element& element) {
        if (parent.empty()) {
            element.unset(prop::parentThing);
        } else {
            element.set(prop::parentThing, {parent});
        }
    });
}

Uid parentOnStage(const Stage& stage, Uid actor) {
    const std::optional<std::size_t> parent = parentOf(required(stage.actor(actor)));
    return parent ? stage.actors[*parent].element : 0;
}

/// Those that can be given a parent, which a door or a window cannot.
UidSet freeThingsAmong(const Stage& stage, const UidSet& things) {
    UidSet free = topmostOf(stage, things);
    std::erase_if(free, [&](Uid thing) { return !required(stage.actor(thing)).kind->has(prop::parentThing); });
    return free;
}

} // namespace

UidSet familyOf(const Scene& scene, const UidSet& things) {
    if (things.empty()) {
        return {};
    }
    std::multimap<std::string, const Element*> childrenByParent;
    std::vector<const Element*> waiting;
    for (const Element* actor : scene.all(kinds::actor)) {
        if (const std::optional<Spot> parent = actor->get(prop::parentThing)) {
            childrenByParent.emplace(parent->actor, actor);
        }
        if (things.contains(actor->uid)) {
            waiting.push_back(actor);
        }
    }
    UidSet family = things;
    const auto add = [&](const Element* member) {
        if (family.insert(member->uid).second) {
            waiting.push_back(member);
        }
    };
    while (!waiting.empty()) {
        const Element& thing = *waiting.back();
        waiting.pop_back();
        std::ranges::for_each(thing.all(kinds::actor), add);
        for (auto [child, end] = childrenByParent.equal_range(thing.id()); child != end; ++child) {
            add(child->second);
        }
    }
    return family;
}

UidSet topmostOf(const Stage& stage, const UidSet& actors) {
    UidSet topmost;
    for (const StageActor& actor : stage.actors) {
        std::optional<std::size_t> above = parentOf(actor);
        while (above && !actors.contains(stage.actors[*above].element)) {
            above = parentOf(stage.actors[*above]);
        }
        if (!above && actors.contains(actor.element)) {
            topmost.insert(actor.element);
        }
    }
    return topmost;
}

Result<Scene> setParent(const Snapshot& from, const UidSet& things, Uid parent) {
    const UidSet children = freeThingsAmong(*from.stage, things);
    if (children.empty()) {
        return Refusal{"A door or a window stays in its wall"};
    }
    if (familyOf(from.scene, children).contains(parent)) {
        return Refusal{"A thing cannot go under itself, or under one of its own children"};
    }
    if (parent != 0 && (!from.stage->actor(parent) || from.element(parent).kind == kinds::projectile)) {
        return Refusal{"That cannot be a parent"};
    }
    Scene scene = from.scene;
    const std::string id = parent == 0 ? "" : idToUse(scene, parent);
    for (const Uid child : children) {
        if (parentOnStage(*from.stage, child) != parent || from.element(child).value(prop::parentThing).actor != id) {
            scene = putUnder(from, scene, child, id, frameGivenBy(from, parent));
        }
    }
    return scene;
}

Result<Edit> groupThings(const Snapshot& from, const UidSet& things) {
    const UidSet members = freeThingsAmong(*from.stage, things);
    if (members.empty()) {
        return Refusal{"Select the things to group"};
    }
    Evaluator evaluator(*from.stage, from.time);
    Uid shared = parentOnStage(*from.stage, *members.begin());
    Bounds middles;
    double lowest = infinity;
    for (const Uid member : members) {
        shared = parentOnStage(*from.stage, member) == shared ? shared : 0;
        middles.add(evaluator.middleOf({from.actorIndex(member)}));
        lowest = std::min(lowest, evaluator.worldOf(from.actorIndex(member)).position.y);
    }
    const Transform base = frameGivenBy(from, shared);
    const Transform own{roundTo(base.unapply(horizontal(middles.center()) + unitY * lowest), 2)};
    Element group = Element::make(kinds::actor).set(prop::id, freeId(from.scene.root(), "group", true));
    writeTransform(group, own);
    if (shared != 0) {
        group.set(prop::parentThing, {from.element(shared).id()});
    }
    Scene scene = from.scene.add(group);
    for (const Uid member : members) {
        scene = putUnder(from, scene, member, group.id(), base * own);
    }
    return Edit(scene, {group.uid});
}

Edit ungroup(const Snapshot& from, const UidSet& groups) {
    UidSet doomed;
    UidSet members;
    for (const StageActor& actor : from.stage->actors) {
        if (const Uid parent = parentOnStage(*from.stage, actor.element);
            parent != 0 && groups.contains(parent) && isGroup(from.element(parent))) {
            doomed.insert(parent);
            members.insert(actor.element);
        }
    }
    std::erase_if(members, [&](Uid member) { return doomed.contains(member); });
    return {deleteAlone(from, doomed), members};
}

Scene rideOn(const Snapshot& from, Uid mark, Uid thingOrMark) {
    // An action finds its own place.
    if (from.stage->beats.contains(mark)) {
        return from.scene;
    }
    const std::optional<PlacedMark> placed = placedMark(from, mark);
    if (!placed) {
        return from.scene;
    }
    Scene scene = from.scene;
    Evaluator evaluator(*from.stage, from.time);
    Transform frame = baseFrameOf(evaluator, placed->actor);
    std::optional<Spot> spot;
    if (const std::optional<PlacedMark> other = placedMark(from, thingOrMark)) {
        const TimeRef anchor = anchorOf(scene, thingOrMark);
        spot = {anchor.owner, anchor.mark};
        frame = {other->position, yawRotation(other->heading)};
    } else if (thingOrMark != 0) {
        spot = {idToUse(scene, thingOrMark)};
        const Transform world = evaluator.at(placed->takenAt).worldOf(from.actorIndex(thingOrMark));
        frame = {world.position, yawRotation(headingOf(world))};
    }
    return scene.update(mark, [&](Element& element) {
        reframeMark(element, Vec3(0),
                    {frame.unapply(placed->position), glm::conjugate(frame.rotation) * placed->frame.rotation});
        if (spot) {
            element.set(prop::at, *spot);
        } else {
            element.unset(prop::at);
        }
    });
}

Scene freedFrom(const Snapshot& from, const UidSet& doomed) {
    const auto isLost = [&](const std::optional<Spot>& spot) {
        const Element* actor = spot ? from.scene.withId(kinds::actor, spot->actor) : nullptr;
        const Element* path = actor && !spot->mark.empty() ? actor->first(kinds::path) : nullptr;
        const Element* mark = path ? path->withId(kinds::mark, spot->mark) : nullptr;
        return actor &&
               (doomed.contains(actor->uid) || (mark && (doomed.contains(path->uid) || doomed.contains(mark->uid))));
    };
    Snapshot next = from;
    for (const StageActor& actor : from.stage->actors) {
        if (doomed.contains(actor.element) || actor.member > 0) {
            continue;
        }
        const std::optional<std::size_t> parent = parentOf(actor);
        if (Uid heir = parent ? from.stage->actors[*parent].element : 0; parent && doomed.contains(heir)) {
            while (heir != 0 && doomed.contains(heir)) {
                heir = parentOnStage(*from.stage, heir);
            }
            const std::string id = heir == 0 ? "" : idToUse(next.scene, heir);
            next.scene = putUnder(from, next.scene, actor.element, id, frameGivenBy(from, heir));
        }
    }
    from.scene.visit([&](const Element& element, const Element& top) {
        const bool isFreed = element.kind == kinds::mark && !doomed.contains(top.uid);
        if (isFreed && isLost(element.get(prop::facing))) {
            next.scene = next.scene.update(element.uid, [](Element& mark) { mark.unset(prop::facing); });
        }
        if (const std::optional<PlacedMark> placed =
                isFreed && isLost(element.get(prop::toward)) ? placedMark(from, element.uid) : std::nullopt) {
            next.scene = next.scene.update(element.uid, [&](Element& mark) {
                mark.unset(prop::toward)
                    .set(prop::heading,
                         roundTo(glm::degrees(wrapAngle(placed->heading - headingOf(placed->frame))), 1));
            });
        }
        if (const std::optional<PlacedMark> placed =
                isFreed && isLost(element.get(prop::at)) ? placedMark(from, element.uid) : std::nullopt) {
            const Element* parent =
                next.scene.withId(kinds::actor, next.element(top.uid).value(prop::parentThing).actor);
            const Transform base = frameGivenBy(from, top.has(prop::parentThing) && parent ? parent->uid : 0);
            next.scene = next.scene.update(element.uid, [&](Element& mark) {
                reframeMark(mark.unset(prop::at), Vec3(0),
                            {base.unapply(placed->position), glm::conjugate(base.rotation) * placed->frame.rotation});
            });
        }
    });
    return next.scene;
}

Ground floorsOf(const Stage& stage) {
    // An imported thing that is no larger is taken for furniture, rather than for a platform or a hill.
    constexpr double largestFurniture = 3;
    UidSet furniture;
    UidSet imported;
    for (const StageActor& actor : stage.actors) {
        if (furnishingOf(actor.asset.get())) {
            furniture.insert(actor.element);
        } else if (actor.kind == kinds::actor && isImported(actor.asset)) {
            imported.insert(actor.element);
        }
    }
    return stage.ground.filtered([&](const SetPiece& piece) {
        const Vec3 size = piece.bounds.size();
        const bool isBulky = size.y > Ground::highestStep && std::max(size.x, size.z) < largestFurniture;
        return !furniture.contains(piece.owner) && !(isBulky && imported.contains(piece.owner));
    });
}

std::optional<Ground::Hit> wallHitBy(const Stage& stage, const Ray& ray, double reach) {
    const auto isWall = [&](const Ground::Hit& hit) {
        const StageActor* owner = stage.actor(hit.owner);
        return owner && wallOf(*owner);
    };
    return stage.ground.hitBy(ray, reach, isWall);
}

bool isIndoors(const Stage& stage, const Vec3& place) {
    return std::ranges::any_of(stage.ground.pieces(), [&](const SetPiece& piece) {
        return wallOf(required(stage.actor(piece.owner))) && piece.bounds.meets({place, place});
    });
}

std::string idToUse(Scene& scene, Uid thing) {
    const Element& element = required(scene.find(thing));
    const std::string id = element.id().empty() ? freeId(scene.root(), element.tag(), true) : element.id();
    scene = scene.update(thing, [&](Element& named) { named.set(prop::markId, id); });
    return id;
}

} // namespace hitmark
