#include "sim/crowd/obstacle.h"

#include "geometry/collision.h"

namespace hitmark {

namespace {

/// How many seconds of a moving obstacle's way ahead agents keep out of.
constexpr double warning = 1.5;

/// Anticlockwise.
Vec2 cornerOf(const Vec2& half, std::size_t index) {
    return half * Vec2(index == 0 || index == 3 ? 1 : -1, index < 2 ? 1 : -1);
}

double turnFrom(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

bool isInside(const Vec2& point, const Vec2& half) {
    return glm::all(glm::lessThan(glm::abs(point), half));
}

Vec2 toNearestEdge(Vec2 point, const Vec2& half) {
    const int axis = half.x - std::abs(point.x) < half.y - std::abs(point.y) ? 0 : 1;
    point[axis] = std::copysign(half[axis], point[axis]);
    return point;
}

/// Grazing an edge does not count.
std::optional<std::pair<double, double>> crossing(const Vec2& from, const Vec2& to, const Vec2& half) {
    return clipToBox(from, to - from, half * 0.999);
}

} // namespace

Obstacle Obstacle::under(const Volume& volume, const Vec3& velocity) {
    Obstacle obstacle{.center = toPlan(volume.center),
                      .velocity = toPlan(velocity),
                      .bottom = volume.bounds().min.y,
                      .top = volume.bounds().max.y};
    if (volume.isSphere()) {
        obstacle.rounding = volume.half.x;
        return obstacle;
    }
    const Mat3 axes = glm::mat3_cast(volume.rotation);
    const int longest = std::ranges::max(
        {0, 1, 2}, {}, [&](int axis) { return glm::length(horizontal(axes[axis])) * volume.half[axis]; });
    const Vec3 along = unitOr(horizontal(axes[longest]), unitX);
    obstacle.axis = toPlan(along);
    obstacle.half = {volume.reachAlong(along), volume.reachAlong(sideways(along))};
    return obstacle;
}

Vec2 Obstacle::reach() const {
    return glm::abs(axis) * half.x + glm::abs(Vec2(axis.y, axis.x)) * half.y + rounding + glm::abs(velocity) * warning;
}

Obstacle::Clearance Obstacle::clearanceOf(const Vec2& point) const {
    const Vec2 local = toLocal(point - center);
    const bool inside = isInside(local, half);
    const Vec2 away = inside ? toNearestEdge(local, half) - local : local - glm::clamp(local, -half, half);
    const double distance = glm::length(away);
    return {(inside ? -distance : distance) - rounding, distance > 0 ? toWorld(away / distance) : axis};
}

std::optional<Obstacle::Detour> Obstacle::detour(const Vec2& from, const Vec2& goal, const Vec2& drift, double radius,
                                                 const Vec2& side) const {
    const Vec2 coming = toLocal(velocity) * (warning / 2);
    const Vec2 room = half + rounding + 1.25 * radius + glm::abs(coming);
    Vec2 start = toLocal(from - center) - coming;
    Vec2 end = toLocal(goal - center) - coming;
    if (isInside(start, room) && glm::length(coming) > 0.1 && glm::dot(toLocal(from - center), coming) > 0) {
        const Vec2 aside = glm::normalize(Vec2(-coming.y, coming.x));
        if (glm::dot(toLocal(drift), coming) * (warning / 2) < 0.9 * glm::dot(coming, coming)) {
            return Detour{0, toWorld(glm::dot(start, aside) < 0 ? -aside : aside), true};
        }
    }
    start = isInside(start, room) ? toNearestEdge(start, room) : start;
    const bool goalIsInside = isInside(end, room);
    if (goalIsInside) {
        const Vec2 onward = toLocal(drift) * 1e6;
        const auto inside = glm::length(drift) > 0.1 ? clipToBox(end, onward, room) : std::nullopt;
        end = inside ? end + onward * inside->second : toNearestEdge(end, room);
    }
    const auto barred = crossing(start, end, room);
    if (!barred) {
        if (!goalIsInside) {
            return std::nullopt;
        }
        // Short of a goal that is inside, the direction shrinks to nothing, so that the agent stops at the edge.
        const Vec2 left = end + coming - toLocal(from - center);
        return Detour{glm::length(left), toWorld(left / std::max(glm::length(left), radius))};
    }
    // In metres, added to a way round so that the other is taken.
    constexpr double shutCornerCost = 1e3;
    constexpr double wrongSideCost = 100;
    std::pair<double, Vec2> best{infinity, Vec2(0)};
    for (const double turn : {1.0, -1.0}) {
        // The last corner in sight on this side, and from there round until the goal is in sight.
        const auto next = [&](std::size_t corner) { return (corner + (turn > 0 ? 1 : 3)) % 4; };
        const auto sees = [&](std::size_t corner) {
            return turn * turnFrom(cornerOf(room, next(corner)) - cornerOf(room, corner),
                                   start - cornerOf(room, corner)) <=
                   1e-9;
        };
        std::size_t corner = 0;
        while (corner < 3 && !(sees(next(next(next(corner)))) && !sees(corner))) {
            ++corner;
        }
        const Vec2 first = cornerOf(room, corner) - start;
        double length = glm::length(first) + (cornerIsShut[corner] ? shutCornerCost : 0);
        for (int turns = 0; turns < 3 && crossing(cornerOf(room, corner), end, room); ++turns) {
            length += glm::distance(cornerOf(room, corner), cornerOf(room, next(corner)));
            corner = next(corner);
            length += cornerIsShut[corner] ? shutCornerCost : 0;
        }
        length += glm::distance(cornerOf(room, corner), end);
        length += turn * turnFrom(toLocal(side), end - start) < 0 ? wrongSideCost : 0;
        if (length < best.first) {
            best = {length, first / std::max(glm::length(first), 1e-9)};
        }
    }
    return Detour{barred->first * glm::distance(start, end), toWorld(best.second)};
}

void shutCorners(std::vector<Obstacle>& obstacles, double radius, const Ground& ground) {
    std::vector<Bounds> boxes;
    for (const Obstacle& obstacle : obstacles) {
        const Vec3 center(obstacle.center.x, 0, obstacle.center.y);
        const Vec2 reach = obstacle.reach() + 2 * radius;
        boxes.push_back(obstacle.isSoft
                            ? Bounds()
                            : Bounds{center - Vec3(reach.x, 0, reach.y), center + Vec3(reach.x, 0, reach.y)});
    }
    for (const auto& [i, j] : overlappingPairs(boxes)) {
        for (const auto& [one, other] : {std::pair(&obstacles[i], &obstacles[j]), {&obstacles[j], &obstacles[i]}}) {
            const double height = ground.clearanceOf({other->center.x, other->top, other->center.y});
            const bool isLevel = one->bottom < other->top && other->bottom < one->top && height > 0.5 * radius;
            for (std::size_t corner = 0; isLevel && corner < 4; ++corner) {
                const Vec2 place = one->center + one->toWorld(cornerOf(one->half + one->rounding, corner));
                if (other->clearanceOf(place).gap < 2 * radius) {
                    one->cornerIsShut[corner] = true;
                }
            }
        }
    }
}

} // namespace hitmark
