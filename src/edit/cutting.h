/// What the shots before, in and after a talk are all measured by.
#pragma once

#include "edit/coverage.h"

namespace hitmark::cutting {

using Cutaway = CoverageHints::Cutaway;

inline constexpr double shortestShot = 1.5;
/// In metres. The master can show anything that goes less far.
inline constexpr double shortestWay = 3;

inline const std::vector<MarkTiming>& timingsOf(const StageActor& actor) {
    return actor.path->trajectory->solved().marks;
}

inline double metresGone(const StageActor& actor, double from, double to) {
    return glm::distance(actor.pathTransformAt(from).position, actor.pathTransformAt(to).position);
}

} // namespace hitmark::cutting
