// The part of `Shoot` that finds what stands round the subject, for the picture to have or to avoid.

#include "stage/compiler/actors.h"
#include "stage/features/actor/schema.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/frame/addresses.h"
#include "stage/features/frame/shoot.h"
#include "stage/features/set/set.h"
#include "stage/vehicle.h"

namespace hitmark {

namespace {

/// Of a thing that stands on a narrow foot: the box of that, carried up to its top.
std::optional<Bounds> trunkOf(const SetPiece& piece) {
    Bounds foot = piece.bounds;
    foot.max.y = foot.min.y + 0.5;
    Bounds trunk;
    piece.visitWithin(foot, [&](const Triangle& triangle) {
        for (const Vec3& corner : triangle) {
            if (corner.y < foot.max.y) {
                trunk.add(corner);
            }
        }
    });
    if (trunk.empty() || std::max(trunk.size().x, trunk.size().z) > 1.5) {
        return std::nullopt;
    }
    trunk.max.y = piece.bounds.max.y;
    return trunk;
}

} // namespace

void Shoot::findDoorway() {
    const std::vector<Address>& talk = addressesOf(m_view.graph());
    const Opening* opening = openingOf(m_view.actor(intention.cast.subject));
    if (talk.empty() || !opening || !opening->shape.hasLeaf) {
        return;
    }
    Evaluator evaluator = m_view.at(talk.front().span.start);
    const SubjectPose& door = subject(framedSample);
    const Transform frame = evaluator.worldOf(intention.cast.subject);
    const Vec3 handle = (frame * opening->shape.leafAt(0)).apply(opening->shape.handleInLeaf());
    const bool isBehind = glm::dot(evaluator.worldOf(talk.front().speaker).position - door.eyes, door.front) < 0;
    doorway = {isBehind ? -door.front : door.front,
               unitOr(across(horizontal(handle - frame.position), door.front), Vec3(0))};
}

void Shoot::findUprights() {
    for (const SetPiece& piece : groundOf(m_view.graph()).pieces()) {
        const Vec3 size = piece.bounds.size();
        // Its box in the world grows as it is turned.
        const Vec3 own = piece.solid->bounds().size();
        const double width = std::min(std::max(size.x, size.z), std::max(own.x * glm::length(Vec3(piece.toWorld[0])),
                                                                         own.z * glm::length(Vec3(piece.toWorld[2]))));
        if (kindsIn(m_view.graph(), piece.owner).front() != kinds::actor || piece.moves || size.y <= 1.1 ||
            glm::distance(piece.bounds.center(), subject(framedSample).eyes) >= 15) {
            continue;
        }
        if (width < 0.9) {
            uprights.push_back(piece.bounds);
        } else if (const std::optional<Bounds> trunk =
                       size.y > 2.5 && width < 1.5 * size.y ? trunkOf(piece) : std::nullopt) {
            uprights.push_back(*trunk);
        }
    }
}

void Shoot::findLandmarks() {
    if (intention.cast.size > ShotSize::Full || ceiling < infinity || doorway) {
        return;
    }
    Evaluator evaluator = m_view.at(intention.time);
    for (const std::size_t index : visibleActorsOf(m_view.graph())) {
        const StageActor& actor = m_view.actor(index);
        // A shot of a thing is the better for the people who are about.
        if (!actor.model || (isPerson(actor) && !showsLargeThing()) || index == intention.cast.subject) {
            continue;
        }
        Bounds box;
        box.add(actor.model->bounds, evaluator.worldOf(index).matrix());
        if ((box.size().y > 1.2 || isPerson(actor)) &&
            glm::distance(box.center(), subject(framedSample).eyes) < 15 * box.size().y) {
            const auto isItsTrunk = [&](const Bounds& upright) {
                return upright.max.y > box.max.y - 0.3 && upright.meets(box) && upright.size().x < 0.5 * box.size().x;
            };
            const bool drives = actor.path && !isPerson(actor);
            landmarks.push_back({box, drives ? 0.25 : (std::ranges::any_of(uprights, isItsTrunk) ? 0.4 : 1)});
        }
    }
}

void Shoot::findVehicle() {
    constexpr double beside = 1.6;
    if (intention.cast.size != ShotSize::Full || !showsPerson() || intention.cast.over || intention.cast.with ||
        ceiling < infinity || intention.follow == Follow::Track || !isBeforeOrAfterTalk()) {
        return;
    }
    Evaluator evaluator = m_view.at(intention.time);
    const Vec3& eyes = subject(framedSample).eyes;
    for (const std::size_t index : visibleActorsOf(m_view.graph())) {
        const StageActor& actor = m_view.actor(index);
        if (!isVehicle(actor)) {
            continue;
        }
        const Transform frame = evaluator.worldOf(index);
        const Bounds& box = actor.model->bounds;
        const Vec3 way = horizontal(eyes - frame.apply(glm::clamp(frame.unapply(eyes), box.min, box.max)));
        const Vec3 side = sideways(frame.rotation * unitZ);
        if (glm::length(way) < beside) {
            fromVehicle = unitOr(way, glm::dot(eyes - frame.apply(box.center()), side) < 0 ? -side : side);
        }
    }
}

void Shoot::findDressing() {
    constexpr double nearest = 1.5;
    constexpr double farthest = 7;
    if (intention.cast.size != ShotSize::Wide || ceiling == infinity || !showsPerson()) {
        return;
    }
    Evaluator evaluator = m_view.at(intention.time);
    for (const std::size_t index : visibleActorsOf(m_view.graph())) {
        const StageActor& actor = m_view.actor(index);
        const bool isFurniture = actor.kind == kinds::actor && actor.model && !actor.path && !isPerson(actor) &&
                                 actor.model->bounds.radius() > 0.4;
        if (!isFurniture && !openingOf(actor)) {
            continue;
        }
        const Vec3 middle = evaluator.middleOf({index});
        if (const double distance = glm::length(horizontal(middle - subject(framedSample).eyes));
            distance > nearest && distance < farthest) {
            dressing.push_back(middle);
        }
    }
}

} // namespace hitmark
