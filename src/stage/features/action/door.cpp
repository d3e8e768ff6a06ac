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

/// The handle turns for the first part of the way, before the leaf moves.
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
    const double rise = std::clamp(0.9 * (lever.y - body.y - 0.6 * player.height()) / player.arm(), -0.25, 0.6);
    const Quat rotation =
        handFrame(swing.hand, ahead + unitY * rise, sideways(ahead) * (-0.35 * signOfSide(swing.hand)) - unitY);
    const ActingRig& rig = *player.rig;
    const Vec3 toLever(-signOfSide(swing.hand) * (player.size * rig.palmDepth + 0.009),
                       -0.92 * player.size * rig.palmLength, 0);
    return {lever - rotation * toLever, rotation};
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
        m_swing.face = m_isOnSwingSide ? m_swing.shape.swingSide : -m_swing.shape.swingSide;
    }

    Staging stage() {
        // The hand on the hinge's side has the shorter way to go.
        const std::size_t handy = m_swing.shape.hingeSide * m_swing.face < 0 ? 0 : 1;
        const std::optional<std::size_t> hand = m_site.self.freeHand(m_site.writtenHand().value_or(handy));
        if (!hand) {
            return m_site.missed("both hands are full");
        }
        m_swing.hand = *hand;
        listWalks();
        return m_site.firstThatWorks(m_spots, "the handle of " + m_site.nameOf(m_door),
                                     [&](const SpotCandidate& spot) { return attempt(spot); });
    }

private:
    struct Walk {
        Vec3 end{0};
        double release = 1;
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

    void listWalks() {
        const double width = m_swing.shape.width;
        const double arm = m_player.arm();
        const double girth = m_player.size * m_player.rig->hipHalfWidth;
        const auto polar = [](double radius, double degrees) {
            return yawRotation(pi / 2 - glm::radians(degrees)) * unitZ * radius;
        };
        std::vector<std::pair<Vec3, double>> shut;
        std::vector<std::pair<Vec3, double>> open;
        for (int i = 0; i < 4; ++i) {
            for (int j = 0; j < 4; ++j) {
                if (m_isOnSwingSide) {
                    shut.emplace_back(Vec3(width + 0.14 - 0.17 * j, 0, arm * (0.95 + 0.22 * (i == 3 ? -1 : i))),
                                      0.12 * i + 0.06 * j);
                    open.emplace_back(polar(width + girth + 0.07 + 0.1 * (i % 2), 38 + 11 * j + 5 * (i / 2)),
                                      0.1 * (i % 2));
                } else {
                    const double inDoorway = std::max(width - girth - 0.11 - 0.06 * j, 0.4 * width);
                    shut.emplace_back(Vec3(inDoorway, 0, -0.05 - arm * (0.95 + 0.15 * (i == 3 ? 1 : -i))),
                                      0.1 * i + 0.03 * j);
                    open.emplace_back(
                        Vec3(std::max(girth + 0.16, 0.36 * width) + 0.07 * j, 0, width * (0.45 + 0.1 * i)),
                        0.06 * i + 0.05 * std::abs(j - 2));
                }
            }
        }
        for (const auto& [first, firstCost] : m_opens ? shut : open) {
            for (const auto& [last, lastCost] : m_opens ? open : shut) {
                addWalk(first, last, firstCost + lastCost);
            }
        }
    }

    void addWalk(const Vec3& first, const Vec3& last, double cost) {
        constexpr int samples = 16;
        const ActingRig& rig = *m_player.rig;
        const double shoulder = m_swing.frame.position.y + m_player.size * rig.standing.position(rig.arms[0].upper).y;
        const double drop = std::min(std::abs(shoulder - leverAt(m_swing, 0).y), 0.8 * m_player.arm());
        const double reach = std::sqrt(std::pow(m_player.arm(), 2) - drop * drop) + 0.42 * m_player.arm();
        Walk walk{inScene(last)};
        for (int i = samples; i >= 0; --i) {
            const double share = static_cast<double>(i) / samples;
            const Vec3 body = glm::mix(first, last, share);
            if (gapToLeaf(body, angleAfter(m_swing, share)) < m_player.size * rig.hipHalfWidth + 0.02) {
                return;
            }
            const double distance =
                glm::length(horizontal(leverAt(m_swing, angleAfter(m_swing, share)) - inScene(body)));
            walk.release = distance > reach ? share - 1.0 / samples : walk.release;
        }
        const Vec3 start = inScene(first);
        const bool walksAhead = m_opens && !m_isOnSwingSide;
        const double heading = yawOf((walksAhead ? walk.end : facedPoint()) - start);
        const double length = glm::distance(first, last);
        if (length > 0.2) {
            const Stance stance{m_room.floorUnder(start), heading};
            m_spots.push_back(
                {stance, cost + 2.5 * (1 - walk.release) + 0.3 * length, static_cast<int>(m_walks.size())});
            m_walks.push_back(walk);
        }
    }

    Vec3 facedPoint() const {
        return m_isOnSwingSide ? inScene(Vec3(0.5, 0, 0.22) * m_swing.shape.width)
                               : inScene(Vec3(0.4, 0, 2.5) * m_swing.shape.width);
    }

    Attempt attempt(const SpotCandidate& spot) const {
        const Walk& walk = m_walks[static_cast<std::size_t>(spot.variant)];
        Attempt tried{.staging = m_site.stagingAt(spot)};
        Staging& staging = tried.staging;
        const bool walksAhead = m_opens && !m_isOnSwingSide;
        staging.end = {m_room.floorUnder(walk.end), walksAhead ? spot.stance.heading : yawOf(facedPoint() - walk.end)};
        for (int i = 0; i <= 4; ++i) {
            const Vec3 place = m_room.floorUnder(glm::mix(staging.stance.position, staging.end.position, i / 4.0));
            if (!m_room.fits(
                    m_player,
                    {place, staging.stance.heading + wrapAngle(staging.end.heading - staging.stance.heading) * i / 4},
                    0.02)) {
                return tried;
            }
        }
        const std::array goals{
            WristGoal{m_swing.hand, wristOnLever(m_player, m_swing, m_swing.from, spot.stance.position)}};
        const Reaching reaching = reachFrom(m_player, spot.stance, nullptr, goals);
        tried.shortfall = reaching.shortfall;
        staging.swing = m_swing;
        staging.swing->release = std::max(walk.release, 0.2);
        staging.faces = walksAhead ? std::nullopt : std::optional(facedPoint());

        const double length = glm::distance(staging.stance.position, staging.end.position);
        staging.speed = std::min(length / 1.35, 0.85);
        staging.travel = length / staging.speed + staging.speed / 1.5;
        staging.lead = 0.25;
        staging.follow = walksAhead ? 0 : 0.35;
        Transform beside = goals[0].wrist;
        beside.position += beside.rotation * Vec3(0.09 * signOfSide(m_swing.hand), 0.12, 0) * m_player.arm();
        Moves<HandPose>& hand = staging.moves.hands[m_swing.hand];
        hand.add(-0.95, -0.14, handAt(beside, 0.08));
        hand.add(-0.4, -0.02, handAt(goals[0].wrist, 0.1));
        hand.add(-0.16, 0, handAt(goals[0].wrist, 0.65));
        staging.moves.trunk.add(-0.75, -0.03, reaching.trunk);
        staging.moves.gaze.add(-1.7, -1.25, {leverAt(m_swing, m_swing.from), 0.9});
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
    HandPose onHandle = handAt({}, 0.65);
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
        TrunkPose trunk = reachFrom(player, stanceAt(release + 1.5 * step), nullptr, goals).trunk;
        trunk.lean = std::min(trunk.lean, 0.4);
        trunk.shift *= std::min(1.0, 0.05 * player.rig->legLength() / std::max(glm::length(trunk.shift), 1e-9));
        moves.trunk.add(release, release + 3 * step, trunk);
    }
    moves.hands[swing.hand].add(release, release + 0.8 / pace, {});
    moves.trunk.add(release, release + 0.8 / pace, {});
    return moves;
}

} // namespace hitmark
