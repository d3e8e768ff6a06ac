/// The models that a scene can name without a file.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

inline constexpr std::string_view mannequinName = "mannequin";

/// In the order in which they are offered.
std::vector<std::string> builtinModelNames();
/// Null for any other name. Any thread may ask.
ModelPtr builtinModel(std::string_view name);

} // namespace hitmark
