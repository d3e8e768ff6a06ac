/// OBJ and MTL text in one plain form. Assimp misreads many ordinary files, mostly in silence, so it is given only
/// this.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hitmark {

struct PlainObj {
    std::string obj; ///< Names the library `plainMaterialLibrary`.
    std::string mtl;
    std::vector<std::string> missingLibraries;
    std::string harmlessFault; ///< The first vertex that is unreadable but unused, as a warning.
};

inline constexpr std::string_view plainMaterialLibrary = "materials.mtl";

/// Gives the bytes of a material library, or nothing if there is no such file.
using LibraryReader = std::function<std::optional<std::string>(const std::string& name)>;

/// Throws `FileError`, with the line, for a number or a face that cannot be right.
PlainObj normalizeObj(std::string_view bytes, const LibraryReader& readLibrary);

/// `folder` is put before each relative texture path.
std::string normalizeMtl(std::string_view bytes, std::string_view folder);

} // namespace hitmark
