#include "sim/physics/scenery.h"

#include "base/contract.h"
#include "stage/features/action/action.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/collider/collider.h"
#include "stage/features/keys/keys.h"
#include "stage/features/play/play.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/tentacle/tentacle.h"
#include "stage/roaming.h"

#include <utility>

namespace hitmark {

namespace {

/// About the farthest that any point of it has moved.
double shiftBetween(const Volume& a, const Volume& b) {
    const double turn = std::sqrt(std::max(0.0, 8 * (1 - std::abs(glm::dot(a.rotation, b.rotation)))));
    return glm::distance(a.center, b.center) + glm::distance(a.half, b.half) + turn * a.boundingRadius();
}

/// Motion is shared between the halves of a span, and a jump stays whole in one of them however short that is.
bool colliderJumps(const Stage& stage, std::size_t actor, const Collider& collider, TimeSpan span, Volume first,
                   Volume last) {
    const double whole = shiftBetween(first, last);
    while (span.end - span.start > 1e-7) {
        Evaluator evaluator(stage, (span.start + span.end) / 2);
        const Volume middle = volumeOf(evaluator, actor, collider);
        if (shiftBetween(first, middle) > shiftBetween(middle, last)) {
            span.end = evaluator.time();
            last = middle;
        } else {
            span.start = evaluator.time();
            first = middle;
        }
        if (shiftBetween(first, last) < 0.6 * whole) {
            return false;
        }
    }
    return true;
}

constexpr double slightestJump = 0.005;

/// Keys and guides can put a bone anywhere from one moment to the next.
bool keepsItsShape(const StageActor& actor) {
    const Keys& keys = keyTracksOf(actor);
    return keys.offsets.empty() && tentaclesOf(actor).empty() && std::ranges::all_of(keys.bones, [](const auto& bone) {
               return bone.second.position.empty() && bone.second.scale.empty();
           });
}

} // namespace

bool jumpsBetween(const Stage& stage, std::size_t actor, const TimeSpan& span) {
    const Collider box{.volume = Volume::box(Vec3(0), Vec3(1))};
    const Volume first = box.volume.placedBy(Evaluator(stage, span.start).worldOf(actor));
    const Volume last = box.volume.placedBy(Evaluator(stage, span.end).worldOf(actor));
    return shiftBetween(first, last) > slightestJump && colliderJumps(stage, actor, box, span, first, last);
}

Vec3 Scenery::Piece::velocityAt(const Vec3& point) const {
    return velocity() +
           glm::cross(toRotationVector(now.rotation * glm::conjugate(before.rotation)), point - now.center) /
               RigidWorld::stepSeconds;
}

Scenery::Scenery(const Stage& stage, RigidWorld& world)
    : m_stage(stage), m_world(world), m_propOf(stage.actors.size()), m_removed(stage.actors.size()) {
    Evaluator& evaluator = m_now.emplace(stage, 0);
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
        prop.isPosedOnDemand = hasBones && keepsItsShape(actor) && std::ranges::none_of(prop.pieces, &Piece::strikes);
    }
}

const std::deque<Scenery::Prop>& Scenery::propsFor(const Bounds& bounds) {
    for (Prop& prop : m_props) {
        if (prop.isStale && vicinityOf(prop).meets(bounds)) {
            pose(prop);
        }
    }
    return m_props;
}

const Scenery::Prop* Scenery::propOf(Owner actor) {
    Prop* prop = actor < m_propOf.size() ? m_propOf[actor] : nullptr;
    if (prop && prop->isStale) {
        pose(*prop);
    }
    return prop;
}

void Scenery::remove(Owner actor) {
    m_removed[actor] = true;
    if (propOf(actor)) {
        Prop* prop = m_propOf[actor];
        prop->bounds = {};
        showToBullet(*prop, false);
    }
}

bool Scenery::isGone(std::size_t actor, double time) const {
    const std::optional<Anchor> carrier = m_stage.actors[actor].carrierAt(time);
    return m_removed[actor] || (carrier && (flightOf(m_stage.actors[carrier->actor]) || isGone(carrier->actor, time)));
}

void Scenery::moveTo(double time, const std::vector<Bounds>& bodies) {
    m_before = m_now->time();
    m_now.emplace(m_stage, time);
    const auto isNearBody = [&](const Bounds& bounds) {
        return std::ranges::any_of(bodies, [&](const Bounds& body) { return body.meets(bounds); });
    };
    for (Prop& prop : m_props) {
        if (isGone(prop.filter.owner, time)) {
            prop.bounds = {};
            prop.isStale = false;
        } else if (prop.isPosedOnDemand && (bodies.empty() || !isNearBody(vicinityOf(prop)))) {
            prop.bounds = {};
            prop.isStale = true;
        } else if (prop.moves) {
            pose(prop);
        }
        showToBullet(prop, isNearBody(prop.bounds));
    }
}

void Scenery::pose(Prop& prop) {
    const Owner actor = prop.filter.owner;
    std::optional<Evaluator> before;
    if (prop.posedAt != m_before) {
        before.emplace(m_stage, m_before);
    }
    for (Piece& piece : prop.pieces) {
        piece.before = before ? volumeOf(*before, actor, piece.collider) : piece.now;
        piece.now = volumeOf(*m_now, actor, piece.collider);
    }
    prop.posedAt = m_now->time();
    prop.isStale = false;
    if (hasJumped(prop)) {
        // It was never in between. Bullet would work out a speed from where it last saw it.
        for (Piece& piece : prop.pieces) {
            piece.before = piece.now;
            piece.rigidBody.reset();
        }
    }
    prop.bounds = {};
    for (const Piece& piece : prop.pieces) {
        for (const Bounds& bounds : {piece.before.bounds(), piece.now.bounds()}) {
            prop.bounds.add(bounds.min);
            prop.bounds.add(bounds.max);
        }
    }
}

bool Scenery::hasJumped(const Prop& prop) const {
    const auto shiftOf = [](const Piece& piece) { return shiftBetween(piece.before, piece.now); };
    const Piece& fastest = *std::ranges::max_element(prop.pieces, {}, shiftOf);
    // A walker's foot goes this far in every step, and would be posed twice for nothing.
    constexpr double footInOneStep = 0.06;
    return shiftOf(fastest) > (fastest.collider.bone == noBone ? slightestJump : footInOneStep) &&
           colliderJumps(m_stage, prop.filter.owner, fastest.collider, {m_before, m_now->time()}, fastest.before,
                         fastest.now);
}

// Its frame is followed exactly. Its limbs are seen only at the two ends of the stretch, so they get a wide margin.
const Bounds& Scenery::vicinityOf(Prop& prop) const {
    if (m_now->time() <= prop.vicinityEnd) {
        return prop.vicinity;
    }
    constexpr int steps = RigidWorld::stepRate / 2;
    const auto timeOf = [first = std::round(m_before * RigidWorld::stepRate)](int step) {
        return (first + step) / RigidWorld::stepRate;
    };
    const Owner index = prop.filter.owner;
    const StageActor& actor = m_stage.actors[index];
    double reach = glm::length(glm::max(glm::abs(actor.model->bounds.min), glm::abs(actor.model->bounds.max)));
    // A gait keeps it over its feet, but a clip or an action may take it anywhere.
    const bool mayStray = !stripsOf(actor).empty() || playerOf(actor);
    for (int step = 0; mayStray && step <= steps; step += steps) {
        Evaluator evaluator(m_stage, timeOf(step));
        const Posture& posture = evaluator.actor(index).posture;
        for (const Piece& piece : prop.pieces) {
            const Volume& volume = piece.collider.volume;
            const double joint = piece.collider.bone == noBone ? 0 : glm::length(posture.position(piece.collider.bone));
            reach = std::max(reach, joint + glm::length(volume.center) + volume.boundingRadius());
        }
    }
    const auto ballAt = [&](int step) {
        return Volume::sphere(Vec3(0), 1.5 * reach).placedBy(Evaluator(m_stage, timeOf(step)).worldOf(index));
    };
    prop.vicinityEnd = timeOf(steps);
    if (keepsToPath(actor)) {
        return prop.vicinity =
                   PathBerth(*actor.path->trajectory, ballAt(0), m_before).during({m_before, timeOf(steps)});
    }
    prop.vicinity = {};
    for (int step = 0; step <= (actor.isFixed() ? 0 : steps); ++step) {
        prop.vicinity.add(ballAt(step).bounds());
    }
    return prop.vicinity;
}

void Scenery::showToBullet(Prop& prop, bool isNear) {
    if (!std::exchange(prop.isShown, isNear) && !isNear) {
        return;
    }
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
