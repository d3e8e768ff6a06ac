#pragma once

#include "base/diagnostic.h"
#include "geometry/volume.h"
#include "stage/anchor.h"

namespace hitmark {

struct Collider {
    Uid element = 0; ///< 0 for one that was fitted without being asked for.
    BoneIndex bone = noBone;
    Volume volume; ///< In the frame of the actor or the bone.
};

struct Ragdoll {
    std::optional<double> time; ///< Without it, the actor goes limp when it is struck.
    double mass = 70;
    double toughness = 0;
};

/// What a `force` is to a limp actor.
struct Impulse {
    double time = 0;
    BoneIndex bone = noBone;
    Vec3 vector{0};
};

/// A projectile until it first hits something.
struct Flight {
    std::size_t index = 0; ///< In its volley.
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

    std::vector<Volume> volumes; ///< In its own frame, less its scale.
    double mass = 1;
    double bounce = 0;
    bool sticks = false;
    bool hidden = false;

    bool fliesPointFirst() const { return !volumes.front().isSphere(); }
    Vec3 velocityAt(double time) const { return velocity - unitY * (gravity * (time - launch)); }
    /// Along the arc, which is endless both ways.
    Transform frameAt(double time) const;
    /// When its origin comes down to the ground.
    double landing() const;
};

/// The velocity that takes a body from one point to another in `seconds`.
inline Vec3 launchVelocity(const Vec3& from, const Vec3& to, double seconds) {
    return (to - from) / seconds + unitY * (gravity * seconds / 2);
}

} // namespace hitmark
