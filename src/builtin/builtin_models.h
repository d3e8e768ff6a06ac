/// The models that a scene can name without a file.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

inline constexpr std::string_view mannequinName = "mannequin";

/// In the order in which they are offered.
std::vector<std::string> builtinModelNames();
/// Null for any other name. Any thread may ask.
ModelPtr builtinModel(std::string_view name);

/// The mannequin, or one of the people.
bool isCharacterModel(std::string_view name);
/// The man, with no clips. Poses are written on his bones, none of which is turned at rest.
const Model& standardFigure();

} // namespace hitmark
