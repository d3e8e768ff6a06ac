/// The materials of an FBX, and the textures that are embedded in it.
#pragma once

#include "io/export/baked_scene.h"
#include "io/export/fbx/fbx_curves.h"

namespace hitmark {

class FbxSurfaces {
public:
    /// Keeps references to all three. What a material loses goes in the take's notes.
    FbxSurfaces(FbxDocument& document, FbxCurves& curves, Take& take)
        : m_document(document), m_curves(curves), m_take(take) {}

    /// One of its model's materials, in its colour. Actors share it, but for one that is ever faded.
    FbxId materialFor(const BakedActor& actor, std::size_t material);

private:
    FbxId addMaterial(const Material& material, const Vec3& color, const FbxAnimCurve& fade);
    void addMaps(FbxId id, const Material& material, const Performer& performer, const Vec3& color);
    FbxId textureFor(const Texture& texture);
    void noteLoss(const Performer& performer, std::string_view loss);

    FbxDocument& m_document;
    FbxCurves& m_curves;
    Take& m_take;
    std::map<std::pair<const Material*, std::array<double, 3>>, FbxId> m_materials;
    std::map<std::pair<const Image*, Sampler>, FbxId> m_textures;
    std::map<const Image*, std::pair<FbxId, std::string>> m_videos; ///< With their names.
    std::map<std::string, int> m_usesOfName;
};

} // namespace hitmark
