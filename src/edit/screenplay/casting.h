/// Choosing a built-in person for each character of a screenplay.
#pragma once

#include "scene/element.h"
#include "scene/screenplay.h"

namespace hitmark {

/// A character's name, the same however the script writes it.
std::string characterKeyOf(std::string_view name);

/// An actor with no id for each of the characters, in the same order. Man, woman or child is guessed from the name, and
/// from how all of the script speaks of them. Each has a colour of their own, and looks the same in every scene
/// in which they are of the same age.
std::vector<Element> castCharacters(const Screenplay& play, const ScriptScene& there, const Names& characters);

} // namespace hitmark
