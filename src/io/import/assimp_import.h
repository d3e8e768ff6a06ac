/// Models in the formats that Assimp reads.
#pragma once

#include "io/import/import_notes.h"
#include "rig/skeleton/model.h"

namespace hitmark {

/// OBJ, glTF, FBX, Collada, BVH and whatever else Assimp reads. Textures inside the file are decoded; the others are
/// only named. Throws `FileError`.
Model importWithAssimp(const FilePath& file, std::string bytes, ImportNotes& notes);

} // namespace hitmark
