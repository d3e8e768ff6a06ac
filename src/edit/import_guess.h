/// First guesses at the `model` element for a file that is being imported, for the user to correct.
#pragma once

#include "rig/skeleton/model.h"
#include "scene/element.h"

namespace hitmark {

/// A `model` element for the file, with its scale and axes guessed from its shape.
Element guessModelElement(const Model& model, const std::string& id, const std::string& file);

/// Whether it is laid out for a texture, and has nothing but one plain material.
bool awaitsTexture(const Model& model);
/// As `house_2.obj` and `House2.png` are.
bool isNamedAlike(const std::string& file, const std::string& other);

/// The file's name, less the words that only say how it was made: `tree` for `Lowpoly_tree_sample.obj`.
std::string guessId(const std::string& file);

/// Whether it is a thing to walk round or on, such as a car or a house.
bool seemsSolid(const Model& model);

/// `clip` elements from lines such as `2-14 Walk`, `Walk: 2 to 14` or `2, 14 = Walk`. Other lines are passed over.
std::vector<Element> parseClipRanges(std::string_view text);

} // namespace hitmark
