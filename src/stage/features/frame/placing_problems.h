/// Warns where a framed camera cannot have the view, the size or the side that it was given.
#pragma once

#include "stage/features/frame/composition.h"

namespace hitmark {

/// "left" or "right", of the subject from the partner in the picture. Empty with no partner, or from on their line.
std::string_view sideSeenFrom(const Shoot& shoot, const Vec3& camera);

/// The first problem only, since the others would follow from it.
void reportPlacing(StageView& view, Shoot& shoot, const Composition& ideal, const Standoff& standoff);

} // namespace hitmark
