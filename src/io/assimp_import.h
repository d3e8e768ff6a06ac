#pragma once

#include "base/files.h"
#include "rig/model.h"

namespace hitmark {

/// OBJ, glTF, FBX, Collada, BVH and whatever else Assimp reads. Textures inside the file are decoded; the others are
/// only named. Throws `FileError`.
Model importWithAssimp(const FilePath& file, std::vector<std::string>& warnings);

} // namespace hitmark
