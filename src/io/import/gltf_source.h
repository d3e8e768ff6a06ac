/// What Assimp loses of a .gltf or .glb, mended from the file itself.
#pragma once

#include "base/files.h"
#include "io/import/assimp_keys.h"

namespace hitmark {

/// The file with a name of its own for each node, since Assimp ties bones and keys to nodes by name alone.
/// What cannot be parsed comes back as it is.
std::string withUniqueNodeNames(std::string gltf);

/// Replaces the channels that step or follow a cubic spline, which Assimp reads as linear, with linear keys that trace
/// them. `folder` holds the file's buffers. False if there are such channels, but they could not be read.
bool traceGltfEasing(std::string_view gltf, const FilePath& folder, std::vector<NodeAnimation>& animations);

} // namespace hitmark
