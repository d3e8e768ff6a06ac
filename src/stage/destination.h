/// What a mark is at, as opposed to what it only rides on.
#pragma once

#include "stage/stage.h"

namespace hitmark {

/// The thing that the actor's mark rides on, if that is no person and its edge is within `reach` as they arrive.
std::optional<std::size_t> thingAtMark(const Stage& stage, std::size_t actor, std::size_t mark, double reach = 1.2);

} // namespace hitmark
