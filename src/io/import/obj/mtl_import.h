/// The material libraries of an OBJ.
#pragma once

#include "geometry/material.h"

#include <map>

namespace hitmark {

struct MtlMaterial {
    Material material; ///< Its textures are only named.
    /// What its texture's `-s` and `-o` do to a `vt`.
    Vec2 uvScale{1};
    Vec2 uvOffset{0};
};

using MtlLibrary = std::map<std::string, MtlMaterial, std::less<>>;

/// Adds to `library`. `folder` is put before each relative texture path. Throws `FileError`.
void readMtl(std::string_view bytes, std::string_view folder, MtlLibrary& library);

} // namespace hitmark
