/// Our own reader of OBJ, since Assimp is slow at it and misreads many ordinary files in silence.
#pragma once

#include "rig/skeleton/model.h"

#include <functional>

namespace hitmark {

/// Gives the bytes of a material library, or nothing if there is no such file.
using LibraryReader = std::function<std::optional<std::string>(const std::string& name)>;

/// One mesh for each material. `namesake` is the library that stands in if none of those that it names can be found.
/// Throws `FileError`, with the line, for a number or a face that cannot be right.
Model importObj(std::string_view bytes, const LibraryReader& readLibrary, const std::string& namesake,
                std::vector<std::string>& warnings);

} // namespace hitmark
