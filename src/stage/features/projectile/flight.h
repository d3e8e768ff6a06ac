/// A projectile on its arc, which has a closed form. `sim` takes over at its first hit.
#pragma once

#include "geometry/volume.h"
#include "stage/stage.h"

namespace hitmark {

/// A projectile until it first hits something.
struct Flight {

    double launch = 0;
    Vec3 from{0};
    Vec3 velocity{0};
    Vec3 aimedVelocity{0}; ///< Before a volley is spread.
    /// What carries it until the launch, and where it is from that one's middle.
    std::optional<Anchor> thrower;
    Vec3 offset{0};
    std::optional<double> hit;
    bool hitIsGiven = false; ///< Otherwise it is that of the easiest throw.
    /// The small thing that it was aimed at, which it does not touch before `hit`.
    std::optional<Anchor> mark;
    double landing = 0;  ///< When its origin comes down to the ground.
    double aimedEnd = 0; ///< Its hit, or else its landing before a volley is spread.

    std::vector<Volume> volumes; ///< In its own frame, less its scale.
    double mass = 1;
    double bounce = 0;
    bool sticks = false;
    bool hidden = false;

    bool fliesPointFirst() const { return !volumes.front().isSphere(); }
    Vec3 velocityAt(double time) const { return velocity - unitY * (gravity * (time - launch)); }
    /// Along the arc, which is endless both ways.
    Transform frameAt(double time) const;
};

/// The velocity that takes a body from one point to another in `seconds`.
inline Vec3 launchVelocity(const Vec3& from, const Vec3& to, double seconds) {
    return (to - from) / seconds + unitY * (gravity * seconds / 2);
}

/// Null unless the actor is a projectile.
const Flight* flightOf(const StageActor& actor);

} // namespace hitmark
