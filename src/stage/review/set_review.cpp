#include "stage/review/set_review.h"

#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/rooms.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/blow/blow.h"
#include "stage/features/collider/collider.h"
#include "stage/features/keys/keys.h"
#include "stage/features/set/set.h"
#include "stage/roaming.h"
#include "stage/vehicle.h"

#include <set>

namespace hitmark {

namespace {

/// Balls well inside it. A walker's leave out its feet and its arms, which brush past things.
std::vector<Volume> coreOf(Evaluator& evaluator, std::size_t index) {
    const StageActor& actor = evaluator.staged(index);
    const Transform world = evaluator.worldOf(index);
    std::vector<Volume> balls;
    if (const Player* player = playerOf(actor)) {
        // Flesh and clothes give this far.
        constexpr double give = 0.03;
        const ActorFrame& frame = evaluator.actor(index);
        for (const ActingRig::Ball& ball : player->rig->balls) {
            if (!ball.isOfArm && player->size * ball.radius > give) {
                balls.push_back(
                    Volume::sphere(frame.world.apply(ball.centerIn(frame.posture)), player->size * ball.radius - give));
            }
        }
        return balls;
    }
    if (actor.skeleton().isHumanoid) {
        const double height = actor.model->bounds.max.y;
        for (const double share : {0.27, 0.42, 0.58, 0.74, 0.9}) {
            balls.push_back(Volume::sphere(unitY * (share * height), 0.075 * height).placedBy(world));
        }
        return balls;
    }
    for (const Collider& collider : collidersOf(actor)) {
        const Volume volume = volumeOf(evaluator, index, collider);
        balls.push_back(Volume::sphere(volume.center, 0.7 * std::min({volume.half.x, volume.half.y, volume.half.z})));
    }
    return balls;
}

/// A child's knee grazes the nosings of the flight that it climbs, and nothing that the author writes would change
/// that.
bool isKneeOnStairs(const Stage& stage, const StageActor& actor, const Vec3& place, const Volume& ball, Uid piece) {
    if (!playerOf(actor) || required(stage.actor(piece)).kind != kinds::stairs ||
        ball.center.y > place.y + 0.3 * playerOf(actor)->height()) {
        return false;
    }
    const std::optional<Ground::Hit> underfoot = stage.ground.hitBy({place + unitY * Ground::highestStep, -unitY}, 0.6);
    return underfoot && underfoot->owner == piece;
}

/// Its doors do not open, so there is no other way in.
bool isInVehicle(const Stage& stage, const StageActor& actor, double time, Uid piece) {
    const auto isBoarding = [&](const Deed& deed) {
        const StageActor& seat = stage.actors[deed.with];
        return deed.kind == kinds::sit && seat.element == piece && isVehicle(seat);
    };
    return isSeatedAt(actor, time) && std::ranges::any_of(deedsOf(actor), isBoarding);
}

bool travelsOnItsOwn(const StageActor& actor) {
    return actor.kind == kinds::actor && actor.model && (actor.path || !keyTracksOf(actor).own.position.empty());
}

/// Round its core, if that goes only where its path does.
std::vector<PathBerth> berthsOfCore(const Stage& stage, std::size_t index) {
    const StageActor& actor = stage.actors[index];
    const auto isOnBone = [](const Collider& collider) { return collider.bone != noBone; };
    std::vector<PathBerth> berths;
    if (keepsToPath(actor) && !playerOf(actor) && std::ranges::none_of(collidersOf(actor), isOnBone)) {
        Evaluator start(stage, 0);
        for (const Volume& ball : coreOf(start, index)) {
            berths.emplace_back(*actor.path->trajectory, ball, 0);
        }
    }
    return berths;
}

bool isClearOfSet(const Ground& ground, const std::vector<PathBerth>& berths, const TimeSpan& span) {
    Bounds all;
    for (const PathBerth& berth : berths) {
        const Bounds bounds = berth.during(span).grownBy(1e-6);
        all.add(bounds.min);
        all.add(bounds.max);
    }
    bool isClear = !berths.empty();
    const TriangleVisitor meet = [&](const Triangle& /*triangle*/) { isClear = false; };
    for (std::size_t i = 0; isClear && i < ground.pieces().size(); ++i) {
        ground.pieces()[i].visitWithin(all, meet);
    }
    return isClear;
}

/// It is already reported.
bool hasNoRoute(const Stage& stage, const StageActor& actor) {
    return std::ranges::any_of(stage.diagnostics, [&](const Diagnostic& each) {
        return each.code == "no-route" && each.actors.front() == actor.id;
    });
}

/// The height of the top of the head, in the world.
double crownOf(Evaluator& evaluator, std::size_t person) {
    const StageActor& actor = evaluator.staged(person);
    const ActorFrame& frame = evaluator.actor(person);
    const BoneIndex head = actor.skeleton().part("head");
    if (head == noBone) {
        return frame.world.apply(unitY * actor.model->bounds.max.y).y;
    }
    const double above =
        actor.model->bounds.max.y - Posture(actor.skeleton(), actor.skeleton().restPose()).position(head).y;
    return frame.world.apply(frame.posture.position(head) + unitY * above).y;
}

} // namespace

std::vector<SetContact> findSetContacts(const Stage& stage, const Progress& progress, std::optional<std::size_t> only) {
    const Ground ground = stage.ground.still();
    std::vector<SetContact> found;
    const auto samples = std::lround(std::clamp(stage.duration * 30, 1.0, 1e5));
    const auto timeOf = [&](long sample) {
        return stage.duration * static_cast<double>(sample) / static_cast<double>(samples);
    };
    for (std::size_t index = 0; ground.hasSet() && index < stage.actors.size(); ++index) {
        progress(static_cast<double>(index) / static_cast<double>(stage.actors.size()));
        const StageActor& actor = stage.actors[index];
        if (index != only.value_or(index) || !travelsOnItsOwn(actor) || hasNoRoute(stage, actor)) {
            continue;
        }
        std::set<Uid> met;
        std::optional<Vec3> before;
        const std::vector<PathBerth> berths = berthsOfCore(stage, index);
        constexpr long stretch = 15;
        for (long sample = 0; sample <= samples; ++sample) {
            if (sample % stretch == 0 && isClearOfSet(ground, berths, {timeOf(sample), timeOf(sample + stretch)})) {
                sample += stretch - 1;
                before = Evaluator(stage, timeOf(sample)).worldOf(index).position;
                continue;
            }
            const double time = timeOf(sample);
            Evaluator evaluator(stage, time);
            const Vec3 place = evaluator.worldOf(index).position;
            const bool standsStill = std::exchange(before, place).value_or(place) == place;
            if ((standsStill && (!playerOf(actor) || sample % 6 != 0)) || limpTimeOf(actor) <= time) {
                continue;
            }
            for (const Volume& ball : coreOf(evaluator, index)) {
                if (const Uid owner = ground.ownerNear(ball.center, ball.half.x);
                    owner != 0 && !isKneeOnStairs(stage, actor, place, ball, owner) &&
                    !isInVehicle(stage, actor, time, owner) && met.insert(owner).second) {
                    found.push_back({index, required(stage.indexOf(owner)), time});
                }
            }
        }
    }
    return found;
}

std::vector<LowCeiling> findLowCeilings(const Stage& stage) {
    // Nobody is posed whose head is further below than a jump would take it.
    constexpr double highestJump = 0.5;
    std::vector<Interior> rooms =
        stage.environment.rooms ? roomsOf(stage, evaluate(stage, 0)) : std::vector<Interior>();
    std::erase_if(rooms, [](const Interior& room) { return !room.needsCeiling; });
    std::vector<LowCeiling> found;
    std::map<std::size_t, double> heights; ///< By wall.
    for (std::size_t index = 0; !rooms.empty() && index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        if (actor.kind != kinds::actor || !actor.model || !actor.skeleton().isHumanoid) {
            continue;
        }
        std::set<std::size_t> met;
        const auto samples = actor.isFixed() ? 1 : std::lround(std::clamp(stage.duration * 8, 1.0, 2e4));
        for (long sample = 0; sample <= samples; ++sample) {
            Evaluator evaluator(stage, stage.duration * static_cast<double>(sample) / static_cast<double>(samples));
            const Transform world = evaluator.worldOf(index, Pass::Posed);
            const double standing = world.apply(unitY * actor.model->bounds.max.y).y;
            for (const Interior& room : rooms) {
                if (standing + highestJump < room.bounds.max.y || !room.contains(world.position + unitY * 0.05)) {
                    continue;
                }
                if (const double crown = crownOf(evaluator, index); crown > room.bounds.max.y) {
                    heights[room.wall] =
                        std::max(heights[room.wall], wallHeightUpTo(stage, room, crown + spaceOverHead));
                    if (met.insert(room.wall).second) {
                        found.push_back({{index, room.wall, evaluator.time()}});
                    }
                }
            }
        }
    }
    for (LowCeiling& low : found) {
        low.wallHeight = heights.at(low.contact.piece);
    }
    return found;
}

} // namespace hitmark
