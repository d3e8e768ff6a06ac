/// Cameras that are solved from what they are meant to show.
#pragma once

#include "stage/stage.h"

namespace hitmark {

/// In the order of `prop::shotSize`'s choices.
enum class ShotSize { Wide, Full, Medium, Close };

/// Whom a framed camera shows, as actors.
struct FramedCast {
    std::size_t subject = 0;
    ShotSize size = ShotSize::Medium;
    std::optional<std::size_t> over;
    std::optional<std::size_t> with;
};

/// Null unless the actor is a camera with a `frame`.
const FramedCast* framedCastOf(const StageActor& camera);

} // namespace hitmark
