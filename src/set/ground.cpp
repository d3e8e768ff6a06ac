#include "set/ground.h"

#include "set/nearest.h"

namespace hitmark {

namespace {

Triangle placed(const Triangle& triangle, const Mat4& matrix) {
    return {transformPoint(matrix, triangle[0]), transformPoint(matrix, triangle[1]),
            transformPoint(matrix, triangle[2])};
}

// Each round goes on to the plane that parts the two, which cannot overshoot a convex shape.
std::optional<Contact> sweepBallTo(const Triangle& triangle, const Vec3& center, double radius, const Vec3& velocity,
                                   double seconds) {
    constexpr int mostRounds = 16;
    double time = 0;
    for (int round = 0; round < mostRounds && time <= seconds; ++round) {
        const Vec3 now = center + velocity * time;
        const Vec3 nearest = nearestOn(triangle, now);
        const Vec3 normal = unitOr(nearest - now, Vec3(0));
        const double closing = glm::dot(velocity, normal);
        const double gap = glm::distance(nearest, now) - radius;
        if (closing <= 1e-6) {
            break;
        }
        if (gap < 1e-7) {
            return Contact{time, nearest, normal};
        }
        time += gap / closing;
    }
    return std::nullopt;
}

} // namespace

std::optional<double> heightOn(const Triangle& triangle, const Vec3& point) {
    const auto area = [](const Vec3& a, const Vec3& b, const Vec3& c) { return glm::cross(b - a, c - a).y; };
    const auto& [a, b, c] = triangle;
    const double whole = area(a, b, c);
    if (std::abs(whole) < 1e-12) {
        return std::nullopt;
    }
    const Vec3 shares = Vec3(area(point, b, c), area(a, point, c), area(a, b, point)) / whole;
    const bool isInside = std::min({shares.x, shares.y, shares.z}) > -1e-6;
    return isInside ? std::optional(a.y + shares.y * (b.y - a.y) + shares.z * (c.y - a.y)) : std::nullopt;
}

SetPiece::SetPiece(Uid thing, std::shared_ptr<const Solid> shape, const Mat4& placement)
    : owner(thing), solid(std::move(shape)), toWorld(placement), toSolid(glm::inverse(placement)) {
    bounds.add(solid->bounds(), placement);
    bounds = bounds.grownBy(1e-6);
}

void SetPiece::visitWithin(const Bounds& box, const TriangleVisitor& visit) const {
    if (bounds.meets(box)) {
        Bounds own;
        own.add({glm::max(box.min, bounds.min), glm::min(box.max, bounds.max)}, toSolid);
        solid->visitWithin(own, [&](const Triangle& triangle) { visit(placed(triangle, toWorld)); });
    }
}

Ground::Ground(double level, std::vector<SetPiece> pieces)
    : m_level(level),
      m_pieces(pieces.empty() ? nullptr : std::make_shared<const std::vector<SetPiece>>(std::move(pieces))) {}

Ground Ground::filtered(const std::function<bool(const SetPiece&)>& keeps) const {
    std::vector<SetPiece> kept;
    std::ranges::copy_if(pieces(), std::back_inserter(kept), keeps);
    return Ground(m_level, std::move(kept));
}

Ground Ground::still() const {
    return std::ranges::none_of(pieces(), &SetPiece::moves)
               ? *this
               : filtered([](const SetPiece& piece) { return !piece.moves; });
}

Bounds Ground::bounds() const {
    Bounds all;
    for (const SetPiece& piece : pieces()) {
        all.add(piece.bounds.min);
        all.add(piece.bounds.max);
    }
    return all;
}

double Ground::heightUnderfoot(const Vec3& point) const {
    // Voxels close any gap that is narrower than two of these, so a route may cross one.
    constexpr double halfCrack = 0.08;
    const double straightDown = heightAt(point, highestStep);
    double height = straightDown;
    for (int side = 0; side < 8 && height < point.y - 1.25 * highestStep; ++side) {
        height = std::max(height, heightAt(point + yawRotation(side * pi / 4) * unitX * halfCrack, highestStep));
    }
    return height < point.y - 1.25 * highestStep ? straightDown : height;
}

Vec3 Ground::pointReached(const Vec3& from, const Vec3& to) const {
    constexpr double stride = 0.8;
    const int steps = 1 + static_cast<int>(std::min(glm::length(horizontal(to - from)) / stride, 1000.0));
    Vec3 reached = from;
    for (int step = 1; step <= steps; ++step) {
        reached = horizontal(glm::mix(from, to, static_cast<double>(step) / steps)) + unitY * reached.y;
        reached.y = heightAt(reached, 0.85 * stride);
    }
    return reached;
}

double Ground::heightAmongPieces(const Vec3& point, double reach) const {
    // Meshes are in single precision.
    constexpr double slack = 1e-5;
    double highest = -infinity;
    double lowest = infinity;
    const auto consider = [&](double height) {
        highest = height <= point.y + reach + slack ? std::max(highest, height) : highest;
        lowest = std::min(lowest, height);
    };
    const TriangleVisitor visit = [&](const Triangle& triangle) {
        if (const std::optional<double> height = heightOn(triangle, point)) {
            consider(*height);
        }
    };
    const Bounds column{{point.x, -infinity, point.z}, {point.x, infinity, point.z}};
    for (const SetPiece& piece : *m_pieces) {
        piece.visitWithin(column, visit);
    }
    if (lowest > m_level - slack) {
        consider(m_level);
    }
    return highest > -infinity ? highest : lowest;
}

std::optional<Ground::Hit> Ground::hitBy(const Ray& ray, double farthest,
                                         const std::function<bool(const Hit&)>& counts) const {
    std::optional<Hit> nearest;
    const auto consider = [&](const Hit& hit) {
        if (hit.distance <= (nearest ? nearest->distance : farthest) && (!counts || counts(hit))) {
            nearest = hit;
        }
    };
    if (const std::optional<double> distance = ray.hitPlane(unitY * m_level, unitY);
        distance && *distance <= farthest && hasPlaneAt(ray.at(*distance))) {
        consider({*distance, ray.direction.y < 0 ? unitY : -unitY});
    }
    // Meshes are in single precision.
    constexpr double slack = 1e-4;
    const Vec3 tip = ray.at(std::min(farthest, 1e30));
    const Bounds spanned = Bounds{glm::min(ray.origin, tip), glm::max(ray.origin, tip)}.grownBy(slack);
    for (const SetPiece& piece : pieces()) {
        const std::optional<double> entry =
            spanned.meets(piece.bounds) ? ray.hitBox(piece.bounds.grownBy(slack)) : std::nullopt;
        if (!entry || *entry > (nearest ? nearest->distance : farthest)) {
            continue;
        }
        const double beyond = glm::distance(ray.origin, piece.bounds.center()) + piece.bounds.radius();
        const Vec3 end = ray.at(std::min(beyond, farthest));
        piece.solid->visitAlong(
            transformPoint(piece.toSolid, ray.origin), transformPoint(piece.toSolid, end), [&](const Triangle& own) {
                const auto [a, b, c] = placed(own, piece.toWorld);
                if (const std::optional<double> distance = ray.hitTriangle(a, b, c)) {
                    const Vec3 normal = unitOr(glm::cross(b - a, c - a), unitY);
                    consider({*distance, glm::dot(normal, ray.direction) < 0 ? normal : -normal, piece.owner});
                }
            });
    }
    return nearest;
}

std::optional<Contact> Ground::sweepBall(const Vec3& center, double radius, const Vec3& velocity,
                                         double seconds) const {
    Bounds swept{center, center};
    swept.add(center + velocity * seconds);
    std::optional<Contact> first;
    const TriangleVisitor visit = [&](const Triangle& triangle) {
        if (const std::optional<Contact> contact =
                sweepBallTo(triangle, center, radius, velocity, first ? first->time : seconds)) {
            first = contact;
        }
    };
    for (const SetPiece& piece : pieces()) {
        piece.visitWithin(swept.grownBy(radius), visit);
    }
    return first;
}

Uid Ground::ownerNear(const Vec3& point, double radius) const {
    bool isNear = false;
    const TriangleVisitor visit = [&](const Triangle& triangle) {
        isNear = isNear || glm::distance(nearestOn(triangle, point), point) < radius;
    };
    const Bounds box{point - radius, point + radius};
    for (const SetPiece& piece : pieces()) {
        const auto isWithin = [&](const Vec3& corner) {
            return glm::distance(Vec3(piece.toWorld * glm::dvec4(corner, 1)), point) < radius;
        };
        if (piece.bounds.meets(box) && std::ranges::any_of(piece.solid->sampledCorners(), isWithin)) {
            return piece.owner;
        }
        piece.visitWithin(box, visit);
        if (isNear) {
            return piece.owner;
        }
    }
    return 0;
}

double Ground::timeToLand(const Vec3& from, const Vec3& velocity) const {
    // What has sunk too far to come up again is taken to land at the top of its arc.
    const auto timeToFallTo = [&](double height) {
        const double landingSpeed = std::sqrt(std::max(0.0, velocity.y * velocity.y + 2 * gravity * (from.y - height)));
        return std::max(0.0, velocity.y + landingSpeed) / gravity;
    };
    const double toPlane = timeToFallTo(m_level);
    return hasPlaneAt(from + velocity * toPlane) ? toPlane : timeToFallTo(bounds().min.y);
}

} // namespace hitmark
