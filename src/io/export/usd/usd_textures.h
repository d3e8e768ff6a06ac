/// The images of a USD bake, and what each does in its material.
#pragma once

#include "io/export/take.h"

#include <map>

namespace hitmark {

struct UsdMap {
    enum class Role { Color, Emission, RoughnessAndMetal, Normal, Occlusion };

    Role role = Role::Color;
    Texture texture;   ///< It has an image.
    UvMapping mapping; ///< Unused for the colour, whose coordinates are the vertices' own.

    /// Of its shader.
    std::string name() const;
    /// The primvar that lays it on that mesh.
    std::string coordinatesOn(const Mesh& mesh) const;
};

/// Those that UsdPreviewSurface can show.
std::vector<UsdMap> usdMapsOf(const Material& material);

/// Beside a .usda, or inside a .usdz.
class UsdTextures {
public:
    struct File {
        const Image* image = nullptr;
        std::string path; ///< From the layer's folder.
    };

    explicit UsdTextures(const Take& take);

    const std::vector<File>& files() const { return m_files; }
    /// `image` is that of a map of one of the cast.
    const std::string& pathOf(const Image& image) const { return m_files[m_indices.at(&image)].path; }

private:
    std::vector<File> m_files;
    std::map<const Image*, std::size_t> m_indices;
};

} // namespace hitmark
