/// An actor who can do actions.
#pragma once

#include "rig/acting/act.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// Where a person stands, in the frame in which their path is solved.
struct Stance {
    Vec3 position{0};
    double heading = 0;

    Transform frame() const { return {position, yawRotation(heading)}; }
    Vec3 forward() const { return yawRotation(heading) * unitZ; }
    Vec3 left() const { return yawRotation(heading) * unitX; }
};

struct Player {
    Uid actor = 0;
    std::shared_ptr<const ActingRig> rig;
    double size = 1; ///< Metres in one of its model's.

    double arm() const { return size * rig->armLength; }
    double leg() const { return size * rig->legLength(); }
    double height() const { return size * rig->height; }
    /// Its model's space, there.
    Transform frameAt(const Stance& stance) const { return {stance.position, yawRotation(stance.heading), Vec3(size)}; }
    /// At one moment of a choreography, from standing at ease. It is in the root's space.
    Posture postureIn(const Choreography& choreography, const Stance& stance, double time) const;

    bool operator==(const Player&) const = default;
};

/// Nothing unless it is a humanoid with arms, legs and a head.
const std::optional<Player>& playerOf(Graph& graph, Uid actor);

/// The level part of the actor's own transform, which goes on top of its path's.
Transform levelOffsetOf(Graph& graph, Uid actor);

} // namespace hitmark
