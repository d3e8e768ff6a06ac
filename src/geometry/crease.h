/// Normals for meshes that come without them.
#pragma once

#include "geometry/mesh.h"

namespace hitmark {

/// Gives a normal to each vertex whose own is zero. The surface is smooth across the edges that bend by less than
/// `creaseAngle`, also where they are seams, and vertices are split along the others. An angle of 0 makes facets.
void addCreasedNormals(Mesh& mesh, double creaseAngle);

} // namespace hitmark
