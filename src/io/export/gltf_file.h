/// Putting a glTF's parts together as one file.
#pragma once

#include "base/platform/draft.h"
#include "io/export/gltf_spool.h"

#include <tiny_gltf.h>

namespace hitmark {

/// What grows with the cast or the keys.
struct GltfBulk {
    GltfList nodes;
    GltfList accessors;
    GltfList bufferViews;
    GltfList channels; ///< Of the one animation.
    GltfList samplers;
    GltfSpool buffer; ///< A multiple of four bytes.
};

/// Writes a self-contained .glb or .gltf. `rest` has all that `bulk` has not. Throws `FileError`.
void writeGltf(Draft& draft, tinygltf::Model& rest, const GltfBulk& bulk, bool binary);

} // namespace hitmark
