/// The shots that lead up to a conversation: of a vehicle that comes, an entrance, or a thing that is fetched.
#pragma once

#include "edit/coverage.h"
#include "stage/features/say/say.h"

namespace hitmark {

/// It gives ids in `scene` to the marks that their cuts are tied to.
void addOpeningShots(const Stage& stage, const SpokenLine& first, const std::vector<const StageActor*>& vehicles,
                     Scene& scene, CoverageHints& hints);

} // namespace hitmark
