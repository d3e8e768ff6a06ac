#include "sim/physics/scenery.h"

#include "base/contract.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/collider/collider.h"
#include "stage/features/projectile/flight.h"

#include <utility>

namespace hitmark {

Vec3 Scenery::Piece::velocityAt(const Vec3& point) const {
    return velocity() +
           glm::cross(toRotationVector(now.rotation * glm::conjugate(before.rotation)), point - now.center) /
               RigidWorld::stepSeconds;
}

Scenery::Scenery(const Stage& stage, RigidWorld& world)
    : m_stage(stage), m_world(world), m_propOf(stage.actors.size()), m_removed(stage.actors.size()) {
    Evaluator evaluator(stage, 0);
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        const Opening* door = openingOf(actor);
        const bool hasLeaf = door && door->shape.hasLeaf;
        if (collidersOf(actor).empty() && !hasLeaf) {
            continue;
        }
        const bool hasBones = actor.skeleton().size() > 0 && !hasLeaf;
        Prop& prop = m_props.emplace_back(Prop{.filter = {index}, .moves = hasBones || hasLeaf || !actor.isFixed()});
        m_propOf[index] = &prop;
        if (hasLeaf) {
            prop.pieces.push_back(
                {{0, leafBone, Volume::box(door->shape.leafBox().center(), door->shape.leafBox().size())}});
        }
        for (const Collider& collider : collidersOf(actor)) {
            if (!hasBones || collider.element != 0) {
                prop.pieces.push_back({collider, prop.moves});
            }
        }
        // A character is hit on its limbs, unless it was given a shape for the whole of it.
        if (hasBones &&
            std::ranges::none_of(prop.pieces, [](const Piece& piece) { return piece.collider.bone == noBone; })) {
            for (const Physique::Part& part : required(actor.proxies).physique.parts) {
                prop.pieces.push_back({{0, part.bone, part.volume}});
            }
        }
        for (Piece& piece : prop.pieces) {
            piece.before = piece.now = volumeOf(evaluator, index, piece.collider);
            prop.bounds.add(piece.now.bounds());
        }
    }
}

void Scenery::remove(Owner actor) {
    m_removed[actor] = true;
    if (Prop* prop = m_propOf[actor]) {
        prop->bounds = {};
        showToBullet(*prop, false);
    }
}

bool Scenery::isGone(std::size_t actor, double time) const {
    const std::optional<Anchor> carrier = m_stage.actors[actor].carrierAt(time);
    return m_removed[actor] || (carrier && (flightOf(m_stage.actors[carrier->actor]) || isGone(carrier->actor, time)));
}

void Scenery::moveTo(double time, const std::vector<Bounds>& bodies) {
    Evaluator evaluator(m_stage, time);
    for (Prop& prop : m_props) {
        if (isGone(prop.filter.owner, time)) {
            prop.bounds = {};
        } else if (prop.moves) {
            prop.bounds = {};
            for (Piece& piece : prop.pieces) {
                piece.before = std::exchange(piece.now, volumeOf(evaluator, prop.filter.owner, piece.collider));
                prop.bounds.add(piece.before.bounds());
                prop.bounds.add(piece.now.bounds());
            }
        }
        showToBullet(prop, std::ranges::any_of(bodies, [&](const Bounds& body) { return body.meets(prop.bounds); }));
    }
}

void Scenery::showToBullet(Prop& prop, bool isNear) {
    for (Piece& piece : prop.pieces) {
        // Bullet's shapes keep their size, so one that has changed is made anew.
        if (!isNear ||
            (piece.rigidBody && glm::distance(piece.rigidBody->volumes().front().half, piece.now.half) > 1e-3)) {
            piece.rigidBody.reset();
        }
        if (!isNear) {
            continue;
        }
        if (!piece.rigidBody) {
            piece.rigidBody = std::make_unique<RigidBody>(m_world, prop.filter, std::vector{piece.before}, 0);
        }
        // Bullet works out the velocity of what is moved by hand; while that is awake, so is all that it touches.
        btRigidBody& rigid = piece.rigidBody->bullet();
        const bool moved = piece.now.center != piece.before.center || piece.now.rotation != piece.before.rotation;
        rigid.setWorldTransform(toBullet(Transform{piece.now.center, piece.now.rotation}));
        rigid.forceActivationState(moved ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
        if (!moved) {
            piece.rigidBody->setMotion(Vec3(0), Vec3(0));
        }
    }
}

std::vector<Obstacle> Scenery::obstaclesAt(double time) const {
    std::vector<Obstacle> obstacles;
    Evaluator now(m_stage, time);
    Evaluator soon(m_stage, time + RigidWorld::stepSeconds);
    for (const Prop& prop : m_props) {
        const std::size_t actor = prop.filter.owner;
        for (std::size_t i = 0; !isGone(actor, time) && i < collidersOf(m_stage.actors[actor]).size(); ++i) {
            const Collider& collider = collidersOf(m_stage.actors[actor])[i];
            const Volume volume = volumeOf(now, actor, collider);
            const Vec3 velocity =
                prop.moves ? (volumeOf(soon, actor, collider).center - volume.center) / RigidWorld::stepSeconds
                           : Vec3(0);
            // What comes this fast knocks agents down before they can get out of its way.
            if (glm::length(velocity) < strikingSpeed ||
                (collider.element == 0 && m_stage.actors[actor].skeleton().size() > 0)) {
                obstacles.push_back(Obstacle::under(volume, velocity));
            }
        }
    }
    return obstacles;
}

} // namespace hitmark
