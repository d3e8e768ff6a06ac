/// Adding lights.
#pragma once

#include "edit/edit.h"

namespace hitmark {

/// Hangs it under the ceiling, over the actor `subject`, or if that is 0 over a point on the ground. Unless the subject
/// is a person, who would carry it off, the light becomes its child.
Edit addPointLight(const Snapshot& from, const Vec3& spot, Uid subject = 0);
/// Sets it high and to one side as a key light, with a power to suit its throw. It follows the actor `subject`, or if
/// that is 0 shines on a point on the ground.
Edit addSpotLight(const Snapshot& from, const Vec3& spot, Uid subject);

} // namespace hitmark
