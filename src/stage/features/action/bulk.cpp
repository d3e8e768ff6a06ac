#include "stage/features/action/bulk.h"

#include "stage/features/set/set.h"

namespace hitmark {

namespace {

/// Of its surface, so that what is thin counts for little.
Vec3 centroidOf(const Solid& solid) {
    Vec3 sum(0);
    double area = 0;
    solid.visitWithin(solid.bounds(), [&](const Triangle& triangle) {
        const auto& [a, b, c] = triangle;
        const double own = glm::length(glm::cross(b - a, c - a));
        sum += (a + b + c) * (own / 3);
        area += own;
    });
    return area > 0 ? sum / area : solid.bounds().center();
}

/// From the centroid to the first surface in each direction.
Bounds findBulk(Graph& graph, const ModelPtr& model) {
    // Anything nearer than this share of the way to its bounds is taken for its insides.
    constexpr double innermost = 0.2;
    constexpr Uid itself = 1;
    const std::shared_ptr<const Solid>& solid = solidOf(graph, model);
    const Ground shape(0, {SetPiece(itself, solid, Mat4(1))});
    const Vec3 centre = centroidOf(*solid);
    Bounds bulk;
    for (const Vec3& way : {unitX, -unitX, unitY, -unitY, unitZ, -unitZ}) {
        const double toBounds =
            std::max(glm::dot(solid->bounds().max - centre, way), glm::dot(solid->bounds().min - centre, way));
        const auto isSkin = [&](const Ground::Hit& hit) {
            return hit.owner == itself && hit.distance > innermost * toBounds;
        };
        const std::optional<Ground::Hit> hit = shape.hitBy({centre, way}, toBounds, isSkin);
        bulk.add(centre + way * (hit ? hit->distance : toBounds));
    }
    return bulk;
}

} // namespace

const Bounds& bulkOf(Graph& graph, const ModelPtr& model) {
    return graph.get<findBulk>(model);
}

} // namespace hitmark
