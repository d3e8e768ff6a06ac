/// The cameras, the cut and the sun of a glTF.
#pragma once

#include "io/export/baked_scene.h"
#include "io/export/gltf_animation.h"

namespace hitmark {

/// Gives the cameras their lenses, adds the cut and the sun, and puts in the extras what glTF has no place for.
/// `roots` are the nodes of the scene's actors. `tolerance` is the bake's, in metres.
void addFilm(GltfBuilder& builder, GltfAnimation& animation, const BakedScene& scene, const std::vector<int>& roots,
             double tolerance);

} // namespace hitmark
