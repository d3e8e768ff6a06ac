/// Where Assimp's reading of an FBX is not enough: its pivots, keys, bind poses, axes and unit.
#pragma once

#include "io/import/assimp/assimp_nodes.h"
#include "io/import/side_files.h"
#include "rig/skeleton/model.h"

namespace hitmark {

/// Folds the nodes into which Assimp spreads each node's pivots, and gives every node its transform and its keys by
/// the file's own `bytes`. The root is left in the file's axes. Throws `FileError`.
AssimpNodes fbxNodesOf(const aiScene& scene, std::string_view bytes, SideFiles& files);

/// Turns and scales the model from the axes and unit that the file declares into Hitmark's.
void placeFbx(Model& model, const aiScene& scene);

/// FBX does not say what its materials' colours are in. They are taken for sRGB, but those of a bake are linear.
void convertFbxColors(Model& model, const aiScene& scene);

} // namespace hitmark
