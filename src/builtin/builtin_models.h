/// The models that a scene can name without a file.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

inline constexpr std::string_view mannequinName = "mannequin";

/// Whether it is a built-in model that walks and runs without being given a gait.
inline bool hasMannequinGait(std::string_view name) {
    return name == mannequinName || name == "boxy_soldier" || name == "round_soldier";
}

/// In the order in which they are offered.
std::vector<std::string> builtinModelNames();
/// Null for any other name. Any thread may ask.
ModelPtr builtinModel(std::string_view name);

} // namespace hitmark
