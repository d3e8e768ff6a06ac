/// The ground: what things stand on, fall on to and are dropped on to.
#pragma once

#include "geometry/ray.h"

namespace hitmark {

/// Everything that needs the ground's height asks here. It is one level plane.
class Ground {
public:
    Ground() = default;
    explicit Ground(double level) : m_level(level) {}

    /// Of the plane that reaches to the horizon.
    double level() const { return m_level; }
    /// Of the surface under `point`, or over it if it has sunk.
    double heightAt(const Vec3& /*point*/) const { return m_level; }
    Vec3 pointUnder(const Vec3& point) const { return {point.x, heightAt(point), point.z}; }
    /// Below 0 for a point that has sunk.
    double clearanceOf(const Vec3& point) const { return point.y - heightAt(point); }

    /// The distance along the ray.
    std::optional<double> hitBy(const Ray& ray) const;
    /// The seconds until a point that falls freely comes down on it; never below 0.
    double timeToLand(const Vec3& from, const Vec3& velocity) const;

    bool operator==(const Ground&) const = default;

private:
    double m_level = 0;
};

} // namespace hitmark
