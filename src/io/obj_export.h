#pragma once

#include "rig/model.h"

namespace hitmark {

/// The model's meshes at one `shape`, unposed, with normals and texture coordinates.
std::string writeObj(const Model& model, const std::string& name, double shape);

} // namespace hitmark
