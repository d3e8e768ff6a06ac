/// A material as a network of UsdPreviewSurface shaders.
#pragma once

#include "io/export/usd/usd_text.h"
#include "io/export/usd/usd_textures.h"

#include <set>

namespace hitmark {

/// How one mesh looks on one actor.
struct UsdLook {
    UsdLook(const Model& model, const Mesh& drawn, const std::optional<Vec3>& actorColor);

    const Material& material;
    const Mesh& mesh;
    Vec3 color; ///< Linear.
};

/// Writes the prim at `path`. `fade` is the actor's opacity, if that is ever less than 1. Adds to `losses` what the
/// network cannot show.
void writeUsdMaterial(UsdText& out, const std::string& path, const UsdLook& look, const UsdTextures& textures,
                      std::span<const float> fade, std::set<std::string>& losses);

} // namespace hitmark
