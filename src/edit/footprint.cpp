#include "edit/footprint.h"

#include "edit/mark_edits.h"
#include "stage/evaluate.h"
#include "stage/features/actor/schema.h"
#include "stage/features/path/spots.h"
#include "stage/features/set/set.h"

namespace hitmark {

Footprint::Footprint(const Snapshot& from, std::size_t actor) {
    const Transform world = Evaluator(*from.stage, from.time).worldOf(actor);
    frame = {world.position, yawRotation(headingOf(world))};
    box.add(from.stage->actors[actor].model->bounds, (frame.rigidInverse() * world).matrix());
}

double Footprint::distanceTo(const Vec3& point) const {
    const Vec3 own = frame.unapply(point);
    const bool isLevel = own.y > box.min.y - 1.2 && own.y < box.max.y + 0.05;
    return isLevel ? glm::length(horizontal(own - glm::clamp(own, box.min, box.max))) : infinity;
}

Transform Footprint::beside(const Vec3& point, double gap) const {
    Vec3 own = glm::clamp(frame.unapply(point), box.min, box.max);
    const Vec3 past = glm::abs(frame.unapply(point) - box.center()) - box.size() / 2.0;
    const int axis = past.x > past.z ? 0 : 2;
    const double side = own[axis] < box.center()[axis] ? -1 : 1;
    own[axis] = box.center()[axis] + side * (box.size()[axis] / 2 + gap);
    return {{own.x, box.min.y, own.z}, yawRotation(yawOf(Mat3(1)[axis] * -side))};
}

Uid parkingOf(const Snapshot& from, const StageActor& thing) {
    return markStoodAt(thing, from.time, 0.5);
}

bool isProp(const Snapshot& from, std::size_t index) {
    constexpr double largest = 6.5;
    const StageActor& actor = from.stage->actors[index];
    return actor.kind == kinds::actor && actor.model && !actor.skeleton().isHumanoid &&
           (!actor.path || parkingOf(from, actor) != 0) &&
           glm::length(horizontal(Footprint(from, index).box.size())) < largest;
}

bool isSizeOfHandProp(const Vec3& size) {
    return std::min(size.x, size.z) < 0.7 && std::max({size.x, size.y, size.z}) < 1.3 && size.x * size.y * size.z < 0.2;
}

bool isHandProp(const StageActor& actor) {
    if (const Furnishing* furnishing = furnishingOf(actor.asset.get())) {
        return furnishing->isHandProp;
    }
    return actor.kind == kinds::actor && actor.model && isImported(actor.asset) && !isOfSet(actor) &&
           !actor.model->isSkinned() && isSizeOfHandProp(glm::abs(actor.model->bounds.size() * actor.own.scale));
}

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

} // namespace hitmark
