#include "stage/features/frame/sightlines.h"

#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/set/set.h"

#include <unordered_set>

namespace hitmark {

namespace {

constexpr double faintestOccluder = 0.5;
constexpr double smallestOccluder = 0.2; ///< Its radius.

Vec3 inVolume(const Volume& volume, const Vec3& point) {
    return glm::conjugate(volume.rotation) * (point - volume.center);
}

std::optional<double> entryInto(const Sightlines::Body& body, const Ray& ray, double length, double margin) {
    if (ray.hitBox(body.bounds.grownBy(margin)).value_or(infinity) > length) {
        return std::nullopt;
    }
    double nearest = infinity;
    for (const Volume& volume : body.volumes) {
        const Ray own{inVolume(volume, ray.origin), glm::conjugate(volume.rotation) * ray.direction};
        nearest = std::min(nearest, own.hitBox({-volume.half - margin, volume.half + margin}).value_or(infinity));
    }
    return nearest <= length ? std::optional(nearest) : std::nullopt;
}

bool isNearAny(const std::vector<Sightlines::Body>& bodies, const Vec3& point, double radius) {
    return std::ranges::any_of(bodies, [&](const Sightlines::Body& body) {
        return body.bounds.grownBy(radius).meets({point, point}) &&
               std::ranges::any_of(body.volumes, [&](const Volume& volume) {
                   return glm::length(glm::max(glm::abs(inVolume(volume, point)) - volume.half, 0.0)) < radius;
               });
    });
}

Sightlines::Body volumesOf(const StageActor& actor, std::size_t index, const ActorFrame& frame) {
    Sightlines::Body body{index};
    const auto add = [&](const Volume& volume, BoneIndex bone) {
        body.bounds.add(
            body.volumes.emplace_back(volume.placedBy(frame.world * frameOfBone(frame.posture, bone))).bounds());
    };
    if (actor.kind == kinds::window) {
        add(Volume::box(actor.model->bounds.center(), actor.model->bounds.size()), noBone);
        return body;
    }
    if (const Opening* door = openingOf(actor)) {
        add(Volume::box(door->shape.leafBox().center(), door->shape.leafBox().size()), leafBone);
        return body;
    }
    for (const Physique::Part& part : actor.proxies->physique.parts) {
        add(part.volume, part.bone);
    }
    return body;
}

} // namespace

Occluders::Occluders(Evaluator& start, const Ground& ground, const std::vector<std::size_t>& actors,
                     SolidSource solidOf, Windows windows)
    : m_solidOf(std::move(solidOf)) {
    std::unordered_set<Uid> fixtures;
    for (const std::size_t index : actors) {
        const StageActor& actor = start.staged(index);
        if (!actor.model || actor.model->triangleCount() == 0) {
            continue;
        }
        m_actorOfPiece[actor.element] = index;
        const bool isBoarded = actor.kind == kinds::window && windows == Windows::Boarded;
        const Opening* opening = openingOf(actor);
        if (opening ? opening->shape.hasLeaf || isBoarded : !isFixture(actor)) {
            m_movers.push_back(index);
        } else if (start.actor(index).opacity >= faintestOccluder) {
            fixtures.insert(actor.element);
        }
    }
    m_fixtures = ground.filtered([&](const SetPiece& piece) { return fixtures.contains(piece.owner); });
}

Sightlines::Sightlines(const Occluders& occluders, Evaluator& evaluator, std::size_t subject, const Vec3& from,
                       const Vec3& to, double radius)
    : m_occluders(occluders), m_subject(evaluator.staged(subject).element) {
    const auto distanceTo = [&, line = to - from](const Vec3& point) {
        return glm::distance(
            point, from + line * saturate(glm::dot(point - from, line) / std::max(glm::dot(line, line), 1e-30)));
    };
    std::vector<SetPiece> props;
    for (const std::size_t index : occluders.m_movers) {
        const StageActor& actor = evaluator.staged(index);
        const Transform world = evaluator.worldOf(index);
        Bounds bounds;
        bounds.add(actor.model->bounds, world.matrix());
        const std::optional<Anchor> carrier = actor.carrierAt(evaluator.time());
        if (index == subject || (carrier && carrier->actor == subject) || bounds.radius() < smallestOccluder ||
            distanceTo(bounds.center()) > radius + 2 * bounds.radius()) {
            continue;
        }
        const ActorFrame& frame = evaluator.actor(index);
        if (frame.opacity < faintestOccluder || std::abs(world.scale.x * world.scale.y * world.scale.z) < 1e-18) {
            continue;
        }
        if (actor.model->isSkinned() || openingOf(actor)) {
            (openingOf(actor) ? m_openings : m_bodies).push_back(volumesOf(actor, index, frame));
        } else {
            props.emplace_back(actor.element, occluders.m_solidOf(actor.model), world.matrix());
        }
    }
    m_props = Ground(0, std::move(props));
}

std::optional<Sightlines::Block> Sightlines::sceneryBetween(const Vec3& from, const Vec3& to,
                                                            const Filter& counts) const {
    const Ray ray{from, unitOr(to - from, unitY)};
    double length = glm::distance(from, to);
    std::optional<Block> nearest;
    for (const Ground* ground : {&m_occluders.m_fixtures, &m_props}) {
        const auto hides = [&](const Ground::Hit& hit) {
            if (hit.owner == 0) {
                return ground != &m_props;
            }
            return hit.owner != m_subject &&
                   (!counts || counts(m_occluders.m_actorOfPiece.at(hit.owner), ray.at(hit.distance)));
        };
        if (const std::optional<Ground::Hit> hit = ground->hitBy(ray, length, hides)) {
            length = hit->distance;
            nearest = {hit->owner == 0 ? std::nullopt : std::optional(m_occluders.m_actorOfPiece.at(hit->owner)),
                       length};
        }
    }
    for (const Body& door : m_openings) {
        if (const std::optional<double> entry = entryInto(door, ray, length, 0);
            entry && (!counts || counts(door.actor, ray.at(*entry)))) {
            length = *entry;
            nearest = {door.actor, length};
        }
    }
    return nearest;
}

std::optional<Sightlines::Block> Sightlines::bodyBetween(const Vec3& from, const Vec3& to, double margin,
                                                         const Filter& counts) const {
    const Ray ray{from, unitOr(to - from, unitY)};
    for (const Body& body : m_bodies) {
        if (const std::optional<double> entry = entryInto(body, ray, glm::distance(from, to), margin);
            entry && (!counts || counts(body.actor, ray.at(*entry)))) {
            return Block{body.actor, *entry};
        }
    }
    return std::nullopt;
}

bool Sightlines::isNearScenery(const Vec3& point, double radius) const {
    return m_occluders.m_fixtures.ownerNear(point, radius) != 0 || m_props.ownerNear(point, radius) != 0 ||
           isNearAny(m_openings, point, radius);
}

bool Sightlines::isNearBody(const Vec3& point, double radius) const {
    return isNearAny(m_bodies, point, radius);
}

} // namespace hitmark
