#pragma once

#include "edit/key_edits.h"

namespace hitmark {

enum class Missile { Boulder, Trident, Volley };

Edit addCrowd(const Scene& scene, const Vec3& position);
/// Each becomes the other's enemy.
Scene makeEnemies(const Scene& scene, Uid crowd, Uid other);
Scene removeAgent(const Scene& scene, Uid crowd, std::size_t agent);
/// Replaces an agent by an actor whose path goes the way it went. The stage must be simulated to its end.
Edit promoteAgent(const Snapshot& from, Uid crowd, std::size_t agent);

/// Launched at the playhead: by `thrower` unless that is 0, and otherwise from `position`.
Edit addProjectile(const Snapshot& from, Missile missile, Uid thrower, const Vec3& position);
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

/// Goes limp at the playhead, or else when it is struck.
Edit setRagdoll(const Snapshot& from, Uid actor, bool atPlayhead);
/// One collider, on the subject's bone if it has one, fitted to the model.
Edit addCollider(const Snapshot& from, const Subject& subject);
/// Replaces the actor's colliders by one for each bone that moves any of its skin.
Edit fitBoneColliders(const Snapshot& from, Uid actor);
/// `volume` is in the frame of the actor or the bone.
Scene reshapeCollider(const Scene& scene, Uid collider, const Volume& volume);

} // namespace hitmark
