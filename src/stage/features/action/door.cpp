// Stages `open` and `close`, and swings the door with the hand.

#include "stage/features/action/door.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/features/action/reaching.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/architecture/walls.h"
#include "stage/features/keys/keys.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/routing.h"
#include "stage/features/path/timetable.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

constexpr double wideOpen = pi / 2;
/// A door is where an action needs it if it is within this many degrees.
constexpr double nearEnough = 1.2;

double angleAfter(const DoorSwing& swing, double share) {
    return glm::mix(swing.from, swing.to, easeInOut(share));
}

/// The lever that is held, in the scene.
Vec3 leverAt(const DoorSwing& swing, double angle) {
    const OpeningShape& shape = swing.shape;
    return (swing.frame * shape.leafAt(angle))
        .apply(shape.handleInLeaf() + Vec3(0.03 * shape.hingeSide, 0, 0.063 * swing.face));
}

/// The palm is on top of the lever, and the fingers give as the door turns under them.
Transform wristOnLever(const Player& player, const DoorSwing& swing, double angle, const Vec3& body) {
    const Vec3 lever = leverAt(swing, angle);
    const Vec3 intoLeaf = (swing.frame * swing.shape.leafAt(angle)).rotation * unitZ * -swing.face;
    const Vec3 ahead = unitOr(intoLeaf + 1.2 * unitOr(horizontal(lever - body), intoLeaf), intoLeaf);
    const double above = (lever.y - body.y - 0.6 * player.height()) / player.arm();
    // A small child hooks the fingers over it from below.
    const double rise = std::max(0.9 * above, -0.25) + 2 * saturate(above - 0.7);
    const Quat rotation =
        handFrame(swing.hand, ahead + unitY * rise, sideways(ahead) * (-0.35 * signOfSide(swing.hand)) - unitY);
    const ActingRig& rig = *player.rig;
    const Vec3 toLever(-signOfSide(swing.hand) * (player.size * rig.palmDepth + 0.009),
                       -0.92 * player.size * rig.palmLength, 0);
    return {lever - rotation * toLever, rotation};
}

HandPose holdingLever(const Transform& wrist, double curl) {
    HandPose pose = handAt(wrist, curl);
    // Tucked in, to pass the door's frame.
    pose.elbowOut = -0.15;
    return pose;
}

/// One who is walking leans a little, and hardly crouches.
TrunkPose trunkOnTheWay(const Player& player, const Stance& stance, std::span<const WristGoal> goals) {
    TrunkPose trunk = reachFrom(player, stance, nullptr, goals).trunk;
    trunk.lean = std::min(trunk.lean, 0.4);
    trunk.shift *= std::min(1.0, 0.02 * player.rig->legLength() / std::max(glm::length(trunk.shift), 1e-9));
    return trunk;
}

/// Finds the two ends of the walk with the door. It works in the plane of the floor, with the hinge at the origin, the
/// shut leaf along +X and the swing toward +Z.
class DoorStager {
public:
    DoorStager(const ActionSite& site, Uid door)
        : m_site(site), m_player(site.player()), m_door(door), m_room(site.room.without(door)),
          m_opens(site.element.kind == kinds::open) {
        const double written = glm::radians(attributesOf(site.graph, door).value(prop::doorAngle));
        const auto isOpened = [](const WrittenAction& action) { return action.kind == kinds::open; };
        const bool standsOpen = written > 0.2 && std::ranges::none_of(actionsNaming(site.graph, door), isOpened);
        m_swing = {.frame = site.frameOfThing(door), .shape = required(fittedOpeningOf(site.graph, door)).shape};
        m_swing.from = m_opens ? (written > 0 && written < 1 ? written : 0) : (standsOpen ? written : wideOpen);
        m_swing.to = m_opens ? wideOpen : 0;
        m_isOnSwingSide = findSide();
    }

    Staging stage() {
        if (!m_site.self.freeHand(0)) {
            return m_site.missed("both hands are full");
        }
        listWalks();
        return m_site.firstThatWorks(m_spots, "the handle of " + m_site.nameOf(m_door),
                                     [&](const SpotCandidate& spot) { return attempt(spot); });
    }

private:
    /// In that plane.
    struct Walk {
        Vec3 first{0};
        Vec3 last{0};
        bool holdsSwingFace = false; ///< The side of the leaf toward which it opens.
    };

    Vec3 inScene(const Vec3& point) const {
        const OpeningShape& shape = m_swing.shape;
        return m_swing.frame.apply(shape.leafAt(0).position + point * Vec3(-shape.hingeSide, 1, shape.swingSide));
    }

    /// One opens it from the side that one comes from, and shuts it from the side on which one goes on.
    bool findSide() const {
        Graph& graph = m_site.graph;
        const auto isSwingSide = [&](const Vec3& point) {
            return m_swing.frame.unapply(point).z * m_swing.shape.swingSide > 0;
        };
        if (const std::optional<double> angle = m_site.element.get(prop::standingAngle)) {
            return std::cos(glm::radians(*angle)) * m_swing.shape.swingSide > 0;
        }
        const MarkIndex next{m_site.mark.element, m_site.mark.mark + 1};
        const bool goesOn = next.mark < required(writtenPathOf(graph, next.element)).marks.size();
        std::optional<Vec3> from = m_site.origin;
        if (goesOn && !m_opens && targetOfAction(markElementOf(graph, next)).actor != idOf(graph, m_door)) {
            from = m_room.floorUnder(roughPlaceOf(graph, next));
        }
        if (!from) {
            return goesOn && m_opens && !isSwingSide(roughPlaceOf(graph, next));
        }
        // Round a corner, or outside a room, the wall's own plane says nothing.
        const std::optional<BodySize>& body = routedBodyOf(graph, next.element);
        const std::optional<Trail> trail =
            body ? trailBetween(graph, *body, *from, m_swing.frame.position) : std::nullopt;
        return isSwingSide(trail ? (*trail)[trail->size() - std::min<std::size_t>(trail->size(), 6)] : *from);
    }

    /// From the middle of a body to the leaf.
    double gapToLeaf(const Vec3& body, double angle) const {
        const Vec3 along(std::cos(angle), 0, std::sin(angle));
        return glm::distance(body, along * std::clamp(glm::dot(body, along), 0.0, m_swing.shape.width)) - 0.03;
    }

    /// Places to stand, each with its cost.
    using Places = std::vector<std::pair<Vec3, double>>;

    void listWalks() {
        const double width = m_swing.shape.width;
        const double arm = m_player.arm();
        const double girth = m_player.size * m_player.rig->hipHalfWidth;
        const auto polar = [](double radius, double degrees) {
            return yawRotation(pi / 2 - glm::radians(degrees)) * unitZ * radius;
        };
        Places beforeShut;
        Places besideSwing;
        Places behindLeaf;
        Places inDoorway;
        Places pastDoorway;
        for (const double i : {0, 1, 2, 3}) {
            for (const double j : {0, 1, 2, 3}) {
                beforeShut.emplace_back(Vec3(width + arm * (0.38 - 0.3 * j), 0, arm * (0.66 + 0.25 * i)),
                                        0.1 * std::abs(i - 1) + 0.06 * j);
                besideSwing.emplace_back(polar(width + girth + 0.07 + 0.04 * i, 32 + 12 * j + 3 * i), 0.03 * i);
                behindLeaf.emplace_back(Vec3(-0.04 - m_player.leg() * (0.42 + 0.08 * i), 0, width * (1.05 - 0.12 * j)),
                                        0.05 * i + 0.05 * j);
                inDoorway.emplace_back(
                    Vec3(std::max(width - girth - 0.13 - 0.06 * j, 0.4 * width), 0, -0.05 - arm * (1.1 - 0.15 * i)),
                    0.1 * std::abs(i - 1) + 0.03 * j);
                pastDoorway.emplace_back(
                    Vec3(std::max(girth + 0.18, 0.36 * width) + 0.07 * j, 0, width * (0.45 + 0.1 * i)),
                    0.06 * i + 0.05 * std::abs(j - 2));
            }
        }
        if (!m_isOnSwingSide) {
            addWalks(m_opens ? inDoorway : pastDoorway, m_opens ? pastDoorway : inDoorway, false);
        } else if (m_opens) {
            addWalks(beforeShut, besideSwing, true);
        } else {
            // It is pushed shut from behind; or where a wall is in the way of that, swung to from beside its edge.
            Places following;
            for (const double i : {0, 1, 2}) {
                following.emplace_back(polar(width * (0.9 + 0.1 * i), 48), 0.05 * i);
            }
            addWalks(behindLeaf, following, true);
            addWalks(besideSwing, besideSwing, false);
        }
    }

    void addWalks(const Places& firsts, const Places& lasts, bool holdsSwingFace) {
        for (const auto& [first, firstCost] : firsts) {
            for (const auto& [last, lastCost] : lasts) {
                const Walk walk{first, last, holdsSwingFace};
                const double length = glm::distance(first, last);
                if (const std::optional<double> release = releaseOn(walk); release && length > 0.24) {
                    const bool goesAhead = m_opens != m_isOnSwingSide;
                    const double cost = firstCost + lastCost + (goesAhead ? 2.5 : 1.1) * (1 - *release) +
                                        (goesAhead ? 0.3 : 1.2) * length;
                    m_spots.push_back({stanceOn(walk, 0), cost, static_cast<int>(m_walks.size())});
                    m_walks.push_back(walk);
                }
            }
        }
    }

    DoorSwing swingOn(const Walk& walk) const {
        DoorSwing swing = m_swing;
        swing.face = walk.holdsSwingFace ? swing.shape.swingSide : -swing.shape.swingSide;
        // The hand on the hinge's side has the shorter way to go.
        const std::size_t handy = swing.shape.hingeSide * swing.face < 0 ? 0 : 1;
        const bool followsEdge = m_isOnSwingSide && !m_opens;
        swing.hand = required(m_site.self.freeHand(
            m_site.writtenHand().value_or(m_site.player().rig->emptyHand(followsEdge ? 1 - handy : handy))));
        return swing;
    }

    /// The share of the walk for which the handle is within reach, and on the body's side of the leaf. Nothing if the
    /// leaf would hit the body.
    std::optional<double> releaseOn(const Walk& walk) const {
        constexpr int samples = 16;
        const ActingRig& rig = *m_player.rig;
        const DoorSwing swing = swingOn(walk);
        const double shoulder = swing.frame.position.y + m_player.size * rig.standing.position(rig.arms[0].upper).y;
        const double drop = std::min(std::abs(shoulder - leverAt(swing, 0).y), 0.8 * m_player.arm());
        const double reach = std::sqrt(std::pow(m_player.arm(), 2) - drop * drop) + 0.42 * m_player.arm();
        double release = 1;
        for (int i = samples; i >= 0; --i) {
            const double share = static_cast<double>(i) / samples;
            const double angle = angleAfter(swing, share);
            const Vec3 body = glm::mix(walk.first, walk.last, share);
            // One who walks at it needs room for a stride.
            const double stride = !facedPoint(walk) && share < 0.6 ? 0.38 * m_player.leg() : 0;
            if (gapToLeaf(body, angle) < std::max(m_player.size * rig.hipHalfWidth + 0.04, stride)) {
                return std::nullopt;
            }
            const double offFace =
                glm::dot(body, Vec3(-std::sin(angle), 0, std::cos(angle))) * (walk.holdsSwingFace ? 1 : -1);
            if (glm::length(horizontal(leverAt(swing, angle) - inScene(body))) > reach || offFace < 0.12) {
                release = share - 1.0 / samples;
            }
        }
        return release;
    }

    /// Nothing for one who walks straight ahead.
    std::optional<Vec3> facedPoint(const Walk& walk) const {
        if (m_opens != m_isOnSwingSide && walk.holdsSwingFace == m_isOnSwingSide) {
            return std::nullopt;
        }
        return inScene((m_isOnSwingSide ? Vec3(0.45, 0, 0.25) : Vec3(0.4, 0, 2.5)) * m_swing.shape.width);
    }

    Stance stanceOn(const Walk& walk, double share) const {
        const Vec3 place = inScene(glm::mix(walk.first, walk.last, share));
        const std::optional<Vec3> faced = facedPoint(walk);
        return {m_room.floorUnder(place), yawOf(faced ? *faced - place : inScene(walk.last) - inScene(walk.first))};
    }

    /// Whether the arm and the trunk, with the hand on the handle, are clear of the leaf and the wall.
    bool isClearOn(const Walk& walk, const DoorSwing& swing, double share) const {
        const Stance stance = stanceOn(walk, share);
        const double angle = angleAfter(swing, share);
        const std::array goals{WristGoal{swing.hand, wristOnLever(m_player, swing, angle, stance.position)}};
        Choreography moves;
        moves.trunk.add(0, 0,
                        share == 0 ? reachFrom(m_player, stance, nullptr, goals).trunk
                                   : trunkOnTheWay(m_player, stance, goals));
        moves.hands[swing.hand].add(0, 0, holdingLever(goals[0].wrist, 0.65));
        const Posture posture = m_player.postureIn(moves, stance, 0);
        const Transform frame = m_player.frameAt(stance);
        return m_room.intrusionsOf(m_player, posture, frame, -0.005, true) == 0 &&
               std::ranges::none_of(m_player.rig->balls, [&](const ActingRig::Ball& ball) {
                   return distanceToLeaf(swing, angle, frame.apply(ball.centerIn(posture))) <
                          m_player.size * ball.radius + 0.02;
               });
    }

    Attempt attempt(const SpotCandidate& spot) const {
        constexpr int samples = 8;
        const Walk& walk = m_walks[static_cast<std::size_t>(spot.variant)];
        Attempt tried{.staging = m_site.stagingAt(spot)};
        DoorSwing swing = swingOn(walk);
        const std::array goals{WristGoal{swing.hand, wristOnLever(m_player, swing, swing.from, spot.stance.position)}};
        for (int i = 0; i <= samples; i += 2) {
            if (!m_room.fits(m_player, stanceOn(walk, static_cast<double>(i) / samples), 0.02)) {
                return tried;
            }
        }
        const Reaching reaching = reachFrom(m_player, spot.stance, nullptr, goals);
        // The fingertips will do, at a stretch.
        const bool reaches = reaching.shortfall <= (reaching.heel > 0 ? 0.025 : 0);
        if (!reaches || !isClearOn(walk, swing, 0)) {
            tried.shortfall = reaches ? infinity : reaching.shortfall;
            return tried;
        }
        swing.release = reaching.heel > 0 ? 0.2 : std::max(required(releaseOn(walk)), 0.2);
        for (int i = samples; i > 0; --i) {
            const double share = static_cast<double>(i) / samples;
            if (share < swing.release + 0.2 && !isClearOn(walk, swing, share)) {
                swing.release = std::min(swing.release, share - 0.2);
            }
        }
        if (swing.release < 0.15) {
            return tried;
        }
        tried.shortfall = 0;
        Staging& staging = tried.staging;
        staging.end = stanceOn(walk, 1);
        staging.swing = swing;
        staging.faces = facedPoint(walk);
        const double length = glm::distance(staging.stance.position, staging.end.position);
        staging.speed = std::min(length / (m_isOnSwingSide ? 1.6 : 1.35), (staging.faces ? 0.62 : 1) * m_player.leg());
        staging.travel = length / staging.speed + staging.speed / 1.5;
        staging.lead = reaching.heel > 0 ? 0.6 : 0.25;
        staging.follow = m_opens && !staging.faces ? 0 : 0.35;
        Transform beside = goals[0].wrist;
        beside.position += beside.rotation * Vec3(0.09 * signOfSide(swing.hand), 0.12, 0) * m_player.arm();
        Moves<HandPose>& hand = staging.moves.hands[swing.hand];
        HandPose ready = handInFront(swing.hand, yawRotation(-spot.stance.heading) * goals[0].wrist.rotation, 0.1);
        ready.wrist.position = {0, -0.62, 0.3};
        hand.add(-1.15, -0.45, ready);
        hand.add(-0.68, -0.1, holdingLever(beside, 0.08));
        hand.add(-0.4, -0.02, holdingLever(goals[0].wrist, 0.1));
        hand.add(-0.16, 0, holdingLever(goals[0].wrist, 0.65));
        staging.moves.trunk.add(reaching.heel > 0 ? -0.5 : -0.75, -0.03, reaching.trunk);
        addTiptoe(staging.moves, reaching, 0.05);
        staging.moves.gaze.add(-1.7, -1.25, {leverAt(swing, swing.from), 0.9});
        staging.moves.gaze.add(-0.1, 0.55, {});
        return tried;
    }

    const ActionSite& m_site;
    const Player& m_player;
    Uid m_door;
    Room m_room;
    bool m_opens;
    bool m_isOnSwingSide = false;
    DoorSwing m_swing;
    std::vector<SpotCandidate> m_spots;
    std::vector<Walk> m_walks;
};

/// The share of its walk with the door that the actor has made.
double shareWalked(const ActorPath& path, std::size_t mark, double time) {
    const auto [beat, rest] = path.actions.at(mark);
    const Trajectory& way = *path.trajectory;
    return saturate((way.distanceAt(time) - way.distanceAt(beat)) /
                    std::max(way.distanceAt(rest) - way.distanceAt(beat), 1e-9));
}

DoorAngles swingDoor(Graph& graph, const Uid& door) {
    ThingCompiler thing(graph, {door});
    DoorAngles angles{numberTrack(thing, thing.element(), prop::doorAngle)};
    std::multimap<double, MarkIndex> byBeat;
    for (const WrittenAction& action : actionsNaming(graph, door)) {
        if (stagingOf(graph, action.mark).swing) {
            byBeat.emplace(pathOf(graph, action.mark.element)->actions.at(action.mark.mark).beat, action.mark);
        }
    }
    const bool isKeyed = !childrenOf(graph, door, kinds::key).empty();
    std::vector<VectorKey> keys = isKeyed ? angles.degrees.keys() : std::vector<VectorKey>();
    double busyUntil = -infinity;
    for (const auto& [beat, mark] : byBeat) {
        const DoorSwing& swing = *stagingOf(graph, mark).swing;
        const ActorPath& path = *pathOf(graph, mark.element);
        const double now = angles.degrees.at(beat).x;
        if (beat < busyUntil || std::abs(now - glm::degrees(swing.from)) > nearEnough) {
            angles.idle[mark] = now;
            continue;
        }
        busyUntil = path.actions.at(mark.mark).rest;
        std::erase_if(keys, [&](const VectorKey& key) { return key.time >= beat && key.time <= busyUntil; });
        constexpr int pieces = 16;
        for (int i = 0; i <= pieces; ++i) {
            const double time = glm::mix(beat, busyUntil, static_cast<double>(i) / pieces);
            const double angle = i == 0 ? now : glm::degrees(angleAfter(swing, shareWalked(path, mark.mark, time)));
            keys.push_back({time, unitX * angle, i < pieces ? Ease::Smooth : Ease::Linear});
        }
        angles.degrees = VectorTrack(keys);
    }
    return angles;
}

} // namespace

Staging stageDoor(const ActionSite& site, Uid door) {
    return DoorStager(site, door).stage();
}

double distanceToLeaf(const DoorSwing& swing, double angle, const Vec3& point) {
    const Vec3 own = (swing.frame * swing.shape.leafAt(angle)).unapply(point);
    const Bounds leaf = swing.shape.leafBox();
    return glm::distance(own, glm::clamp(own, leaf.min, leaf.max));
}

const DoorAngles& anglesOfDoor(Graph& graph, Uid door) {
    return graph.get<swingDoor>(door);
}

Choreography movesWithDoor(const Player& player, const Staging& staging, const ActorPath& path, std::size_t mark,
                           const VectorTrack& degrees, double pace) {
    const DoorSwing& swing = required(staging.swing);
    const auto [beat, rest] = path.actions.at(mark);
    const Transform offset = path.trajectory->transformAt(beat).rigidInverse() * staging.stance.frame();
    const auto stanceAt = [way = path.trajectory, offset](double time) {
        const Transform body = way->transformAt(time) * offset;
        return Stance{body.position, yawOf(body.rotation * unitZ)};
    };
    HandPose onHandle = holdingLever({}, 0.65);
    onHandle.follows = [player, swing, degrees, stanceAt](double time) {
        return wristOnLever(player, swing, glm::radians(degrees.at(time).x), stanceAt(time).position);
    };
    Choreography moves;
    moves.hands[swing.hand].add(beat, beat, onHandle);
    // The trunk goes with the hand, in overlapping moves that each look a little ahead.
    const double step = (rest - beat) / 8;
    double release = beat;
    for (; release < rest - 1e-9 && shareWalked(path, mark, release) < swing.release; release += step) {
        const std::array goals{WristGoal{swing.hand, onHandle.follows(release + 1.5 * step)}};
        moves.trunk.add(release, release + 3 * step, trunkOnTheWay(player, stanceAt(release + 1.5 * step), goals));
    }
    // It lets go where it is, and does not trail after the door.
    const Stance leaving = stanceAt(release);
    HandPose drawnIn = handInFront(swing.hand, yawRotation(-leaving.heading) * onHandle.follows(release).rotation, 0.2);
    drawnIn.wrist.position = {0, -0.72, 0.22};
    moves.hands[swing.hand].add(release, release + 0.45 / pace, drawnIn);
    moves.hands[swing.hand].add(release + 0.2 / pace, release + 0.9 / pace, {});
    moves.trunk.add(release, release + 0.8 / pace, {});
    return moves;
}

} // namespace hitmark
