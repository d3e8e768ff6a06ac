/// The scene's own poses, as animations that models borrow.
#pragma once

#include "rig/clips/animation.h"
#include "stage/features/pose/schema.h"

namespace hitmark {

struct Element;

/// For the standard figure.
Animation animationOfPose(const Element& pose, Diagnostics& diagnostics);

} // namespace hitmark
