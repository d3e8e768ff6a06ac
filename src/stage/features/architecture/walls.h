/// Measures walls, and fits their doors and windows into them.
#pragma once

#include "stage/features/architecture/architecture.h"

namespace hitmark {

struct FittedOpening {
    WallShape::Opening hole;
    OpeningShape shape;
    Transform frame; ///< In its wall's.

    bool operator==(const FittedOpening&) const = default;
};

/// These report what is wrong, and then give null or nothing.
const std::shared_ptr<const Wall>& builtWallOf(Graph& graph, Uid wall);
const std::optional<FittedOpening>& fittedOpeningOf(Graph& graph, Uid doorOrWindow);

} // namespace hitmark
