#pragma once

#include "rig/model.h"

namespace hitmark {

inline constexpr std::string_view mannequinName = "mannequin";

std::vector<std::string> builtinModelNames();
/// Null for any other name.
ModelPtr builtinModel(std::string_view name);

} // namespace hitmark
