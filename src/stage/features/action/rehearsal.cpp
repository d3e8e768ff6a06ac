#include "stage/features/action/rehearsal.h"

#include "set/nearest.h"
#include "stage/features/action/door.h"

#include <map>
#include <set>

namespace hitmark {

namespace {

constexpr double interval = 1.0 / 12;
constexpr double easing = 0.35;
constexpr int deepBrush = 5;

/// The slightest first, for the left arm.
std::span<const ArmDodge> dodgesToTry() {
    static const std::vector<ArmDodge> all{
        {{0, 0, 0}, 0.7},           {{-0.12, 0.06, 0}},        {{0, 0.15, 0.05}, 0.2},    {{0.03, 0.08, -0.18}},
        {{0, 0, 0}, 1.6},           {{-0.2, 0.15, 0.15}},      {{0, 0.3, 0.12}, 0.6},     {{0.18, 0.1, 0}, 0.3},
        {{0.05, 0.25, -0.25}},      {{0, 0.1, 0}, -0.45},      {{0, 0.2, 0}, 2.4},        {{-0.25, 0.4, 0.25}, 0.3},
        {{-0.35, 0.1, -0.3}, -0.2}, {{-0.45, 0.2, 0.3}, -0.3}, {{0.15, 0.1, -0.55}, 0.2}, {{0.3, 0.35, -0.4}, 0.5},
        {{0, 0.5, 0.2}, 1.2},       {{0.1, 0.5, -0.1}, 0.8},   {{-0.1, 0.8, 0.3}, 1.6},   {{0, 1, 0.35}, 2.6},
    };
    return all;
}

class Rehearsal {
public:
    Rehearsal(const Routine& routine, const Walker& walker, const std::function<Transform(double)>& baseAt,
              const Ground& ground)
        : m_rig(*routine.player.rig), m_size(routine.player.size), m_walker(walker), m_baseAt(baseAt), m_ground(ground),
          m_doors(routine.doors), m_moves(routine.moves) {}

    Choreography run(const std::vector<TimeSpan>& spans) {
        std::set<long> ticks;
        for (const TimeSpan& span : spans) {
            for (long tick = std::lround(std::max(span.start, 0.0) / interval); timeOf(tick) < span.end; ++tick) {
                ticks.insert(tick);
            }
        }
        std::array<std::vector<long>, 2> brushes;
        for (const long tick : ticks) {
            const Vec3 chest = (m_baseAt(timeOf(tick)) * m_moves.rootAt(timeOf(tick))).apply(m_rig.hipCenter());
            if (!touches(chest, 1.5 * m_size * m_rig.armLength, timeOf(tick))) {
                continue;
            }
            for (std::size_t side = 0; side < 2; ++side) {
                if (brushesAt(tick, side) > 0) {
                    brushes[side].push_back(tick);
                }
            }
            m_bodies.clear();
        }
        // The right hand first, since the left may follow it.
        for (const std::size_t side : {1U, 0U}) {
            for (auto first = brushes[side].begin(); first != brushes[side].end();) {
                const auto isGap = [](long a, long b) { return timeOf(b - a) > 2 * easing + interval; };
                const auto last =
                    std::min(std::adjacent_find(first, brushes[side].end(), isGap), brushes[side].end() - 1);
                dodge(side, *first, *last);
                m_bodies.clear();
                first = last + 1;
            }
        }
        return std::move(m_moves);
    }

private:
    static double timeOf(long tick) { return static_cast<double>(tick) * interval; }

    /// What no dodge changes.
    struct BodyAtTick {
        ActingCue cue;
        Transform frame;
        Posture walking;
        Posture acting; ///< But for the arms.
    };

    const BodyAtTick& bodyAt(long tick) {
        const auto [found, isNew] = m_bodies.try_emplace(tick);
        if (BodyAtTick& body = found->second; isNew) {
            const double time = timeOf(tick);
            body.cue = {.time = time, .base = m_baseAt(time)};
            body.frame = body.cue.base * m_moves.rootAt(time);
            Pose pose = m_rig.standing.pose();
            std::ranges::copy(m_walker.poseAt(time), pose.begin());
            body.acting = body.walking = Posture(m_rig.model->skeleton, std::move(pose));
            actTrunkAndLegs(m_rig, m_moves, body.cue, body.acting);
        }
        return found->second;
    }

    double distanceToDoors(const Vec3& point, double time) const {
        double least = infinity;
        for (const SwungDoor& door : m_doors) {
            least = std::min(least, distanceToLeaf(door.swing, glm::radians(door.degrees.at(time).x), point));
        }
        return least;
    }

    bool touches(const Vec3& point, double radius, double time) const {
        return distanceToDoors(point, time) < radius || m_ground.ownerNear(point, radius) != 0;
    }

    void gatherNearArm(const Bounds& arm) {
        m_nearArm.clear();
        const TriangleVisitor keep = [&](const Triangle& triangle) {
            const auto& [a, b, c] = triangle;
            m_nearArm.emplace_back(triangle, Bounds{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
        };
        for (const SetPiece& piece : m_ground.pieces()) {
            piece.visitWithin(arm, keep);
        }
    }

    /// From a point of the arm to the set or a door, where that is under `farthest`.
    double clearanceOf(const Vec3& point, double farthest, double time) const {
        double least = distanceToDoors(point, time);
        for (const auto& [triangle, bounds] : m_nearArm) {
            if (bounds.meets({point - farthest, point + farthest})) {
                least = std::min(least, glm::distance(nearestOn(triangle, point), point));
            }
        }
        return least;
    }

    /// How many points along that arm touch the set. Those that are deep in it count for more.
    int brushesAt(long tick, std::size_t side) {
        const BodyAtTick& body = bodyAt(tick);
        if (isActing(m_moves, body.cue.time)) {
            actArm(m_rig, m_moves, body.cue, side, m_posture = body.acting);
        } else {
            m_posture = body.walking;
        }
        const double radius = 0.4 * m_size * m_rig.thighRadius;
        const Limb& arm = m_rig.arms[side];
        std::array joints{m_posture.position(arm.upper), m_posture.position(arm.middle), m_posture.position(arm.end),
                          m_rig.frameOf(m_posture, arm.end).apply(-unitY * (1.25 * m_rig.palmLength))};
        Bounds bounds;
        for (Vec3& joint : joints) {
            bounds.add(joint = body.frame.apply(joint));
        }
        gatherNearArm(bounds.grownBy(radius));
        int count = 0;
        for (const double along : {0.4, 0.6, 0.8, 1.0, 1.2, 1.4, 1.6, 1.8, 2.0, 2.5, 2.99}) {
            const auto joint = static_cast<std::size_t>(along);
            const double clearance =
                clearanceOf(glm::mix(joints[joint], joints[joint + 1], fraction(along)), radius, body.cue.time);
            if (clearance < (along > 2 ? 0.5 * radius : radius)) {
                count += along <= 2 && clearance < 0.45 * radius ? deepBrush : 1;
            }
        }
        return count;
    }

    void dodge(std::size_t side, long first, long last) {
        const long margin = std::lround(easing / interval);
        const auto brushesWith = [&](int enough) {
            int count = 0;
            for (long tick = first - margin; tick <= last + margin && count < enough; ++tick) {
                count += brushesAt(tick, side);
            }
            return count;
        };
        const Moves<ArmDodge> without = m_moves.dodges[side];
        const auto apply = [&](const std::array<ArmDodge, 2>& halves) {
            Moves<ArmDodge>& moves = m_moves.dodges[side] = without;
            const auto secondsFor = [](const ArmDodge& dodge) { return easing + 0.6 * glm::length(dodge.shift); };
            moves.add(timeOf(first) - 0.04 - secondsFor(halves[0]), timeOf(first) - 0.04, halves[0]);
            if (halves[1] != halves[0]) {
                moves.add(timeOf(first + last) / 2 - 0.3, timeOf(first + last) / 2 + 0.3, halves[1]);
            }
            moves.add(timeOf(last) + 0.04, timeOf(last) + 0.04 + secondsFor(halves[1]), {});
        };
        std::array<ArmDodge, 2> best;
        int fewest = brushesWith(std::numeric_limits<int>::max());
        const auto improve = [&](bool early, bool late) {
            const std::array<ArmDodge, 2> before = best;
            for (ArmDodge tried : dodgesToTry()) {
                if (fewest == 0) {
                    return;
                }
                // Held up for longer, it would look like a wave.
                if (tried.shift.y > 0.6 && timeOf(last - first) > 1) {
                    continue;
                }
                tried.shift.x *= signOfSide(side);
                const std::array halves{early ? tried : before[0], late ? tried : before[1]};
                apply(halves);
                // An arm is not flung out for a small gain.
                if (const int count = brushesWith(fewest); count < fewest * (1 - 0.3 * glm::length(tried.shift))) {
                    fewest = count;
                    best = halves;
                }
            }
        };
        improve(true, true);
        // A long brush may be with two things, such as a table's top and then its corner.
        if (fewest >= deepBrush && timeOf(last - first) > 0.6) {
            improve(false, true);
            improve(true, false);
        }
        if (best == std::array<ArmDodge, 2>()) {
            m_moves.dodges[side] = without;
        } else {
            apply(best);
        }
    }

    const ActingRig& m_rig;
    double m_size;
    const Walker& m_walker;
    const std::function<Transform(double)>& m_baseAt;
    const Ground& m_ground;
    const std::vector<SwungDoor>& m_doors;
    Choreography m_moves;
    std::map<long, BodyAtTick> m_bodies;
    Posture m_posture;
    std::vector<std::pair<Triangle, Bounds>> m_nearArm;
};

} // namespace

Choreography rehearsed(const Routine& routine, const Walker& walker, const std::function<Transform(double)>& baseAt,
                       const Ground& ground) {
    return Rehearsal(routine, walker, baseAt, ground).run(routine.busySpans);
}

} // namespace hitmark
