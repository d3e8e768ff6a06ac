/// Models in the formats that Assimp reads.
#pragma once

#include "io/import/side_files.h"
#include "rig/skeleton/model.h"

namespace hitmark {

/// FBX, Collada and whatever else Assimp reads. Textures inside the file are decoded; the others are only named.
/// Throws `FileError`.
Model importWithAssimp(std::string bytes, SideFiles& files);

} // namespace hitmark
