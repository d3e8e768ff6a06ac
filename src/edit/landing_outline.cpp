#include "edit/landing_outline.h"

#include "stage/evaluate.h"
#include "stage/features/architecture/architecture.h"

namespace hitmark {

namespace {

using PlanLine = std::array<Vec2, 2>;

double turnBetween(const Vec2& from, const Vec2& to) {
    return from.x * to.y - from.y * to.x;
}

/// Of the walls that stand at that height in `frame`, as its x and z. Each has its wall on the side of a positive turn.
std::vector<PlanLine> wallFacesIn(const Snapshot& from, const Transform& frame, double height) {
    Evaluator evaluator(*from.stage, from.time);
    std::vector<PlanLine> faces;
    for (std::size_t index = 0; index < from.stage->actors.size(); ++index) {
        const Wall* wall = wallOf(from.stage->actors[index]);
        for (std::size_t panel = 0; wall && panel < wall->shape.panelCount(); ++panel) {
            const Transform world = evaluator.worldOf(index);
            const auto local = [&](const Vec3& point) { return frame.unapply(world.apply(point)); };
            const Vec3& foot = wall->shape.startOf(panel);
            if (local(foot).y > height + 0.05 || local(foot + unitY * wall->shape.height).y < height - 0.05) {
                continue;
            }
            std::vector<Vec2> corners;
            for (const Vec3& corner : wall->shape.footprintOf(panel, 0, wall->shape.lengthOf(panel))) {
                corners.emplace_back(local(corner).x, local(corner).z);
            }
            if (turnBetween(corners[2] - corners[0], corners[3] - corners[1]) < 0) {
                std::ranges::reverse(corners);
            }
            for (std::size_t i = 0; i < corners.size(); ++i) {
                faces.push_back({corners[i], corners[(i + 1) % corners.size()]});
            }
        }
    }
    return faces;
}

/// How far along each the two cross, where 0 and 1 are its ends. Infinite if they are parallel.
Vec2 sharesAtCrossing(const PlanLine& a, const PlanLine& b) {
    const double turn = turnBetween(a[1] - a[0], b[1] - b[0]);
    return std::abs(turn) < 1e-12
               ? Vec2(infinity)
               : Vec2(turnBetween(b[0] - a[0], b[1] - b[0]), turnBetween(b[0] - a[0], a[1] - a[0])) / turn;
}

/// The edge of a landing, moved `outward` to a wall that is within `reach`. The landing goes back `depth` from it.
PlanLine edgeAtWall(const PlanLine& edge, const Vec2& outward, double depth, double reach,
                    std::span<const PlanLine> faces) {
    // Short of its ends, which may lie on another wall.
    constexpr std::array shares{0.02, 0.26, 0.5, 0.74, 0.98};
    std::array<double, shares.size()> gaps{};
    std::ranges::transform(shares, gaps.begin(), [&](double share) {
        // From well inside, so that an edge that is already in a wall finds that one, and none beyond it.
        const Vec2 start = glm::mix(edge[0], edge[1], share) - outward * depth;
        double nearest = infinity;
        for (const PlanLine& face : faces) {
            if (const Vec2 met = sharesAtCrossing({start, start + outward}, face);
                turnBetween(face[1] - face[0], outward) > 0 && met.x > 0 && met.y >= 0 && met.y <= 1) {
                nearest = std::min(nearest, met.x);
            }
        }
        return nearest - depth;
    });
    const auto [least, most] = std::ranges::minmax(gaps);
    if (least > reach) {
        return edge;
    }
    // It follows a wall that is askew, but not one that ends or turns beside it.
    const bool isOneFace = most < 2 * reach && std::abs(gaps.front() + gaps.back() - 2 * gaps[2]) < 1e-3;
    const auto movedBy = [&](double share, double gap) {
        return glm::mix(edge[0], edge[1], share) + outward * std::max(isOneFace ? gap : least, 0.0);
    };
    return {movedBy(shares.front(), gaps.front()), movedBy(shares.back(), gaps.back())};
}

} // namespace

std::vector<Vec3> landingCornersOf(const Snapshot& from, const Transform& frame, const StairShape& shape) {
    constexpr double reach = 0.55;
    const std::vector<PlanLine> faces = wallFacesIn(from, frame, shape.top().y);
    const double half = shape.width / 2;
    const double depth = std::max(shape.width, 1.0);
    const double start = shape.top().z;
    const auto sideAt = [&](double sign) {
        return edgeAtWall({Vec2(sign * half, start), Vec2(sign * half, start + depth)}, {sign, 0}, shape.width,
                          reach / std::abs(frame.scale.x), faces);
    };
    const std::array edges{sideAt(-1), PlanLine{Vec2(-half, start), Vec2(half, start)}, sideAt(1),
                           edgeAtWall({Vec2(-half, start + depth), Vec2(half, start + depth)}, {0, 1}, depth,
                                      reach / std::abs(frame.scale.z), faces)};
    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const PlanLine& edge = edges[i];
        const Vec2 corner = edge[0] + (edge[1] - edge[0]) * sharesAtCrossing(edge, edges[(i + 1) % edges.size()]).x;
        corners.emplace_back(corner.x, shape.top().y, corner.y);
    }
    return corners;
}

} // namespace hitmark
