/// Meshes with fewer triangles, for drafts.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// Coarseness 0 is the model itself, and each step may stray twice as far from it as the one before.
inline constexpr int coarsest = 6;

/// The greatest coarseness that stays within about `error` of the model, in its own space. Thinner parts may go.
int coarsenessWithin(const Model& model, double error);

/// Triangles of one of the model's meshes, on that mesh's own vertices, so that they skin and morph as it does.
std::vector<std::uint32_t> coarseIndicesOf(const Model& model, std::size_t mesh, int coarseness);

/// The model as one mesh with no seams, morphs or textures, which is all that its shadow needs. Null if it needs more.
ModelPtr silhouetteOf(const Model& model);

} // namespace hitmark
