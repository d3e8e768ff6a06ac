#include "set/nearest.h"

namespace hitmark {

Vec3 nearestOn(const Triangle& triangle, const Vec3& point) {
    const Vec3 normal = unitOr(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), Vec3(0));
    bool isOverFace = normal != Vec3(0);
    Vec3 nearest = triangle[0];
    for (std::size_t i = 0; i < triangle.size(); ++i) {
        const Vec3 edge = triangle[(i + 1) % triangle.size()] - triangle[i];
        const Vec3 offset = point - triangle[i];
        isOverFace = isOverFace && glm::dot(glm::cross(edge, offset), normal) >= 0;
        const Vec3 onEdge =
            triangle[i] + edge * saturate(glm::dot(offset, edge) / std::max(glm::dot(edge, edge), 1e-30));
        nearest = glm::distance(onEdge, point) < glm::distance(nearest, point) ? onEdge : nearest;
    }
    return isOverFace ? point - normal * glm::dot(point - triangle[0], normal) : nearest;
}

} // namespace hitmark
