/// Meshes made by revolving a profile, or by sweeping it along a rail.
#pragma once

#include "geometry/mesh.h"
#include "geometry/spline.h"

namespace hitmark {

enum class Caps {
    None,
    Cuts, ///< The ends of a sweep or a partial revolution, where the profile encloses an area.
    All,  ///< Those, and discs over a revolved profile's open ends.
};

struct SurfaceSpec {
    /// One or more, with equal point counts. Each after the first becomes a morph target.
    std::vector<Spline> profiles;
    /// With none, the profiles are revolved about +Y. Otherwise one, or one for each profile, with equal point counts.
    /// A swept profile lies in its XY plane.
    std::vector<Spline> rails;
    double angle = 2 * pi;
    /// Round a revolution, or along a rail. Each span of a profile gets a quarter as many.
    std::size_t segments = 64;
    Caps caps = Caps::Cuts;
};

/// Faces outwards, with smooth normals except at a profile's corners. Its texture runs once round and once along.
Mesh makeSurface(SurfaceSpec spec);

/// Triangles that fill a simple polygon, wound as it is.
std::vector<std::array<std::size_t, 3>> triangulate(const std::vector<Vec2>& polygon);

} // namespace hitmark
