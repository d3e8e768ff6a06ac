/// What a projectile is made of: its model, the volumes by which it hits, and its mass.
#pragma once

#include "geometry/volume.h"
#include "stage/compiler/figure.h"

namespace hitmark {

struct ProjectileBody {
    Likeness likeness;
    Vec3 scale{1};
    std::vector<Volume> volumes; ///< At least one; the first is its nose.
    double mass = 1;
    bool sticks = false;
};

/// One for a whole volley.
const ProjectileBody& projectileBodyOf(Graph& graph, Uid projectile);

} // namespace hitmark
