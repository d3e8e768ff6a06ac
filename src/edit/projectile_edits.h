/// Adding projectiles, aiming them, and reshaping their arcs.
#pragma once

#include "edit/edit.h"
#include "stage/features/projectile/flight.h"

namespace hitmark {

enum class ProjectilePreset { Boulder, Trident, Volley };

/// Launched at the playhead: by `thrower` unless that is 0, and otherwise from `position`.
Edit addProjectile(const Snapshot& from, ProjectilePreset preset, Uid thrower, const Vec3& position);
/// At a character's chest, or else the middle of the actor.
Scene aimProjectile(const Snapshot& from, Uid projectile, Uid target);

/// The points by which an arc is dragged. A volley's are those of its middle, before it is spread.
struct Arc {
    Vec3 from{0};
    Vec3 to{0};
    double seconds = 1;

    static Arc of(const Snapshot& snapshot, Uid projectile);
    Vec3 at(double elapsed) const {
        return from + launchVelocity(from, to, seconds) * elapsed - unitY * (gravity * elapsed * elapsed / 2);
    }
    /// Between the same ends, with its middle at that height.
    Arc raisedTo(double height) const;
};
/// A hit that is tied to a beat keeps it, and the launch moves instead.
Scene reshapeArc(const Snapshot& from, Uid projectile, const Arc& arc);

} // namespace hitmark
