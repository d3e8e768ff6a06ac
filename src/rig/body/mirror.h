/// A pose with its left and right exchanged.
#pragma once

#include "rig/skeleton/skeleton.h"

namespace hitmark {

/// `neutral` faces +Z. How `pose` differs from it is mirrored, so a neutral pose need not be quite symmetrical.
Pose mirrored(const Pose& pose, const Posture& neutral);

} // namespace hitmark
