/// The whole scene format, gathered from the features that `features.def` lists.
#pragma once

#include "scene/schema.h"

namespace hitmark {

/// The scene itself, and then each feature's kinds.
std::span<const Kind> allKinds();

/// Ignores letter case. `kinds::unknown` if `parent` holds nothing with that tag.
Kind childKind(Kind parent, std::string_view tag);

} // namespace hitmark
