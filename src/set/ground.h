/// The ground: what things stand on, fall on to and are dropped on to. It is a level plane, and the pieces of the set.
#pragma once

#include "base/diagnostic.h"
#include "geometry/collision.h"
#include "geometry/ray.h"
#include "set/solid.h"

#include <span>

namespace hitmark {

/// Where the vertical through `point` meets it. Its edges count, so that nothing falls through a seam.
std::optional<double> heightOn(const Triangle& triangle, const Vec3& point);

/// One thing of the set, where it stands as the scene starts.
struct SetPiece {
    Uid owner = 0;
    std::shared_ptr<const Solid> solid;
    Mat4 toWorld{1};
    Mat4 toSolid{1};
    Bounds bounds;      ///< In the world, as are the triangles that a visitor is given.
    bool moves = false; ///< Later in the scene. Only routes and feet go on seeing it here.

    /// `placement` is not flat.
    SetPiece(Uid thing, std::shared_ptr<const Solid> shape, const Mat4& placement);

    void visitWithin(const Bounds& box, const TriangleVisitor& visit) const;
    bool operator==(const SetPiece& other) const {
        return owner == other.owner && solid == other.solid && toWorld == other.toWorld && moves == other.moves;
    }
};

/// Everything that needs the ground's height asks here. The plane gives way where the set has a surface under it.
class Ground {
public:
    struct Hit {
        double distance = 0;
        Vec3 normal{0, 1, 0}; ///< Toward where the ray came from.
        Uid owner = 0;        ///< 0 for the plane.
    };
    /// A mark stands on what is up to this far above it.
    static constexpr double highestStep = 0.4;

    Ground() = default;
    explicit Ground(double level, std::vector<SetPiece> pieces = {});

    /// Of the plane that reaches to the horizon.
    double level() const { return m_level; }
    std::span<const SetPiece> pieces() const { return m_pieces ? *m_pieces : std::span<const SetPiece>(); }

    bool hasSet() const { return m_pieces != nullptr; }
    /// With only the pieces that `keeps` takes.
    Ground filtered(const std::function<bool(const SetPiece&)>& keeps) const;
    /// Without the pieces that move.
    Ground still() const;
    /// Of the pieces.
    Bounds bounds() const;
    /// False where it has given way.
    bool hasPlaneAt(const Vec3& point) const { return heightAt({point.x, -infinity, point.z}) > m_level - 1e-4; }

    /// Of the highest surface that is no more than `reach` above `point`; or if it has sunk under all, of the lowest.
    double heightAt(const Vec3& point, double reach = 0.02) const {
        return m_pieces ? heightAmongPieces(point, reach) : m_level;
    }
    Vec3 pointUnder(const Vec3& point) const { return {point.x, heightAt(point), point.z}; }
    Vec3 pointToStandOn(const Vec3& point) const { return {point.x, heightAt(point, highestStep), point.z}; }
    /// The same height, for one who is already walking at `point`, and so steps over a crack.
    double heightUnderfoot(const Vec3& point) const;
    /// Where one gets to by going straight toward `to` from standing at `from`, up and down any slope.
    Vec3 pointReached(const Vec3& from, const Vec3& to) const;
    /// Below 0 for a point that has sunk.
    double clearanceOf(const Vec3& point) const { return point.y - heightAt(point); }

    /// The nearest within `farthest` that `counts`, which by default is any.
    std::optional<Hit> hitBy(const Ray& ray, double farthest = 1e6,
                             const std::function<bool(const Hit&)>& counts = {}) const;
    /// When a moving ball first presses on a piece. The contact's normal is from the ball.
    std::optional<Contact> sweepBall(const Vec3& center, double radius, const Vec3& velocity, double seconds) const;
    /// The owner of a piece whose surface is within `radius` of the point; 0 if there is none.
    Uid ownerNear(const Vec3& point, double radius) const;
    /// The seconds until a point that falls freely comes down to the plane, or where that has given way, to the bottom
    /// of the set; never below 0.
    double timeToLand(const Vec3& from, const Vec3& velocity) const;

    bool operator==(const Ground& other) const {
        return m_level == other.m_level && std::ranges::equal(pieces(), other.pieces());
    }

private:
    double heightAmongPieces(const Vec3& point, double reach) const;

    double m_level = 0;
    std::shared_ptr<const std::vector<SetPiece>> m_pieces; ///< Null if there are none.
};

} // namespace hitmark
