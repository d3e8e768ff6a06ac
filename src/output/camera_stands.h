/// Where the cameras of a cut are, for the floor plan.
#pragma once

#include "io/export/shot_table.h"

namespace hitmark {

/// The shots that start from one place with one camera, looking the same way. They point into the list.
using CameraStand = std::vector<const ListedShot*>;

/// In the order in which they are first cut to.
std::vector<CameraStand> cameraStandsOf(const Stage& stage, const std::vector<ListedShot>& shots);

/// Where the shot's camera is, several times a second from its first frame to its last. Empty if it has none.
std::vector<Vec3> wayOfCamera(const Stage& stage, const ListedShot& shot);

} // namespace hitmark
