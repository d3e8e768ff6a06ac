/// Which materials can be seen through in places.
#pragma once

#include "geometry/material.h"

namespace hitmark {

/// Whether its alpha may change across it.
inline bool hasHoles(const Material& material) {
    if (material.alpha == Material::Alpha::Unstated) {
        return material.texture.image && material.texture.image->hasAlpha;
    }
    return material.alpha != Material::Alpha::Opaque;
}

} // namespace hitmark
