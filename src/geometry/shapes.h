/// Meshes made by code: boxes, spheres and lofts.
#pragma once

#include "geometry/mesh.h"

namespace hitmark {

void appendBox(Mesh& mesh, const Vec3& center, const Vec3& size, const Influences& skin = {});
Mesh makeSphere(double radius);

/// A cross-section of a loft. One with no width is a single point, which closes the loft's end.
struct Ring {
    Vec3 center{0};
    double width = 0; ///< Half the extent along +X, or the nearest direction across the loft.
    double depth = 0;
    Influences skin;
};

/// A smooth tube through elliptical rings at right angles to `axis`, in order along it. Leaves the normals unset.
/// `roundness` 1 gives ellipses, and less gives boxier sections.
void appendLoft(Mesh& mesh, const std::vector<Ring>& rings, const Vec3& axis, std::size_t sides, double roundness = 1);

} // namespace hitmark
