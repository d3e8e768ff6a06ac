/// What the shots before, in and after a talk are all measured by.
#pragma once

#include "edit/coverage.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"

namespace hitmark::cutting {

using Cutaway = CoverageHints::Cutaway;

inline constexpr double shortestShot = 1.5;
/// In metres. The master can show anything that goes less far.
inline constexpr double shortestWay = 3;
/// The longest that the shot of a fetch runs on after the hand has closed.
inline constexpr double afterTake = 1.9;
/// A line that starts or ends this near to a beat is spoken over it.
inline constexpr double roundBeat = 0.4;
/// In metres. Whoever goes less far for a thing stays in the shot that they were in.
inline constexpr double shortestFetch = 1;

inline bool isHandling(const Deed& deed) {
    return deed.kind == kinds::take || deed.kind == kinds::put;
}

inline const std::vector<MarkTiming>& timingsOf(const StageActor& actor) {
    return actor.path->trajectory->solved().marks;
}

inline double metresGone(const StageActor& actor, double from, double to) {
    return glm::distance(actor.pathTransformAt(from).position, actor.pathTransformAt(to).position);
}

} // namespace hitmark::cutting
