/// glTF 2.0 and VRM, by their specifications.
#pragma once

#include "io/import/side_files.h"
#include "rig/skeleton/model.h"

namespace hitmark {

/// The file's default scene. Nothing for glTF 1. Throws `FileError`.
std::optional<Model> importGltf(std::string_view bytes, SideFiles& files);

} // namespace hitmark
