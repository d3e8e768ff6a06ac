/// A capture of a walk has many strides, and a gait needs one.
#pragma once

#include "rig/clips/clip.h"

namespace hitmark {

/// The stride of a humanoid's clip that loops best and goes straightest ahead. The clip itself, if it has only one.
ClipPtr oneStrideOf(const ClipPtr& clip);

} // namespace hitmark
