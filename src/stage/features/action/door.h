/// Doors that actions swing.
#pragma once

#include "motion/key_track.h"
#include "stage/features/action/staging.h"
#include "stage/features/path/actor_path.h"

namespace hitmark {

struct DoorAngles {
    VectorTrack degrees; ///< Its own keys, and every swing.
    /// The actions that find it other than they need it, and so leave it alone; with its angle just then.
    std::map<MarkIndex, double> idle;
};

/// With the door open by `angle` radians.
double distanceToLeaf(const DoorSwing& swing, double angle, const Vec3& point);

/// Some action names the door.
const DoorAngles& anglesOfDoor(Graph& graph, Uid door);

/// The moves that follow the door, whose times are the scene's.
Choreography movesWithDoor(const Player& player, const Staging& staging, const ActorPath& path, std::size_t mark,
                           const VectorTrack& degrees, double pace);

} // namespace hitmark
