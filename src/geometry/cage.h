/// A coarse skin of quadrilaterals, which Catmull-Clark subdivision makes smooth.
#pragma once

#include "geometry/mesh.h"

namespace hitmark {

struct Cage {
    struct Point {
        Vec3 position{0};
        Influences skin;
    };
    struct Quad {
        std::array<std::size_t, 4> corners{}; ///< Anticlockwise from outside.
        std::size_t mesh = 0;
    };

    std::vector<Point> points;
    std::vector<Quad> quads;

    /// Four quads for each. The points of an open edge stay where they are.
    Cage subdivided() const;
    /// Adds each quad to its mesh. The normals are smooth from one mesh to the next.
    void appendTo(std::vector<Mesh>& meshes) const;
};

} // namespace hitmark
