/// The features that `features.def` lists, and the scene format that they make together.
#pragma once

#include "stage/features/feature.h"

namespace hitmark {

std::span<const Feature* const> allFeatures();
/// The scene itself, and then each feature's kinds.
std::span<const Kind> allKinds();

/// Ignores letter case. `kinds::unknown` if `parent` holds nothing with that tag.
Kind childKind(Kind parent, std::string_view tag);

/// Asks the element's feature. `actor` is the one that `element` is or is in, or null.
Inspection inspect(const Stage& stage, const StageActor* actor, const Element& element);

} // namespace hitmark
