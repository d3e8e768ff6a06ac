/// Judges how much of the set a shot has behind its subject.
#pragma once

#include "stage/features/frame/shoot.h"

namespace hitmark {

/// Of how little a wide shot, or a full one out of doors, shows of the place, at the framed moment.
double costOfBackdrop(const Shoot& shoot, const Vec3& camera);

} // namespace hitmark
