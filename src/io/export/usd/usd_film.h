/// Cameras and lights in USD's units.
#pragma once

#include "io/export/baked_scene.h"
#include "io/export/usd/usd_text.h"

namespace hitmark {

/// The attributes of a Camera.
void writeUsdLens(UsdText& out, const BakedLens& lens, double aspect);
/// A whole Camera that follows the shots.
void writeUsdCut(UsdText& out, const std::string& name, const BakedCut& cut, const Take& take);

/// The metadata of a SphereLight, and then its attributes.
std::string usdSchemasOf(const BakedLight& light);
void writeUsdLight(UsdText& out, const BakedActor& actor, const Environment& environment);

/// Whole lights.
void writeUsdSun(UsdText& out, const std::string& name, const BakedScene& scene);
void writeUsdAmbientLight(UsdText& out, const std::string& name, const Environment& environment);

} // namespace hitmark
