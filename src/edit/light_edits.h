/// Adding lights.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Hangs it at a room's height over a point on the ground.
Edit addPointLight(const Snapshot& from, const Vec3& spot);
/// Sets it high and to one side as a key light, with a power to suit its throw. It follows the actor `subject`, or if
/// that is 0 shines on a point on the ground.
Edit addSpotLight(const Snapshot& from, const Vec3& spot, Uid subject);

} // namespace hitmark
