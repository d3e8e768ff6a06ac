/// A glTF's materials and textures.
#pragma once

#include "io/import/gltf/gltf_document.h"

namespace hitmark {

/// How a material lays the texture that is drawn on a mesh.
struct UvMapping {
    std::size_t set = 0;
    glm::dmat2 turnAndScale{1};
    Vec2 offset{0};
    bool isPlain = true; ///< All of the material's textures use the first set, as it is.
};

/// Reads each material when it is first asked for. Keeps references to its arguments.
class GltfMaterials {
public:
    struct Entry {
        std::size_t index = 0; ///< In `materials`.
        UvMapping mapping;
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
