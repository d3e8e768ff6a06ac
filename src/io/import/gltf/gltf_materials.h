/// A glTF's materials and textures.
#pragma once

#include "io/import/gltf/gltf_document.h"

namespace hitmark {

/// Reads each material when it is first asked for. Keeps references to its arguments.
class GltfMaterials {
public:
    struct Entry {
        std::size_t index = 0; ///< In `materials`.
        UvMapping mapping;     ///< Of the texture that `Vertex::uv` is for.
        bool isPlain = true;   ///< All of its textures use the first set of coordinates, as it is.
    };

    GltfMaterials(const GltfDocument& document, SideFiles& files, std::vector<Material>& materials)
        : m_document(document), m_files(files), m_materials(materials) {}

    /// -1 is a plain white one. Textures that are drawn and lie in other files are only named.
    const Entry& operator[](int material);

private:
    Entry read(tinygltf::Material source);
    Texture textureOf(int texture, bool isDrawn);

    const GltfDocument& m_document;
    SideFiles& m_files;
    std::vector<Material>& m_materials;
    std::map<int, Entry> m_entries;
    std::map<std::pair<int, bool>, ImagePtr> m_embedded;
};

} // namespace hitmark
