#include "geometry/shapes.h"

namespace hitmark {

void appendBox(Mesh& mesh, const Vec3& center, const Vec3& size, const Influences& skin) {
    for (const Vec3& normal : {unitX, -unitX, unitY, -unitY, unitZ, -unitZ}) {
        const Vec3 right = sideways(normal);
        const Vec3 up = glm::cross(normal, right);
        const std::size_t first = mesh.vertices.size();
        for (const Vec2& uv : {Vec2(0, 1), Vec2(1, 1), Vec2(1, 0), Vec2(0, 0)}) {
            const Vec3 corner = normal / 2.0 + right * (uv.x - 0.5) + up * (0.5 - uv.y);
            mesh.vertices.push_back({center + corner * size, normal, uv, skin});
        }
        mesh.addTriangle(first, first + 1, first + 2);
        mesh.addTriangle(first, first + 2, first + 3);
    }
}

Mesh makeSphere(double radius) {
    constexpr int bands = 16;
    std::vector<Ring> rings;
    for (int i = 0; i <= bands; ++i) {
        const double angle = pi * i / bands;
        const double girth = i == 0 || i == bands ? 0 : radius * std::sin(angle);
        rings.push_back({unitY * -radius * std::cos(angle), girth, girth});
    }
    Mesh mesh;
    appendLoft(mesh, rings, unitY, std::size_t{2} * bands);
    for (Vertex& vertex : mesh.vertices) {
        vertex.normal = glm::normalize(vertex.position);
    }
    return mesh;
}

void appendLoft(Mesh& mesh, const std::vector<Ring>& rings, const Vec3& axis, std::size_t sides, double roundness) {
    const Vec3 widthAxis = unitOr(across(unitX, axis), unitZ);
    const Vec3 depthAxis = glm::cross(axis, widthAxis);
    const auto shaped = [&](double x) { return std::copysign(std::pow(std::abs(x), roundness), x); };
    std::size_t previousFirst = 0;
    std::size_t previousCount = 0;
    for (const Ring& ring : rings) {
        const std::size_t first = mesh.vertices.size();
        const std::size_t count = ring.width > 0 ? sides : 1;
        for (std::size_t i = 0; i < count; ++i) {
            const double angle = 2 * pi * static_cast<double>(i) / static_cast<double>(sides);
            const Vec3 offset =
                widthAxis * ring.width * shaped(std::sin(angle)) - depthAxis * ring.depth * shaped(std::cos(angle));
            mesh.vertices.push_back({ring.center + offset, {}, {}, ring.skin});
        }
        for (std::size_t i = 0; previousCount > 0 && i < sides; ++i) {
            if (previousCount > 1) {
                mesh.addTriangle(previousFirst + i, previousFirst + (i + 1) % sides, first + (i + 1) % count);
            }
            if (count > 1) {
                mesh.addTriangle(previousFirst + i % previousCount, first + (i + 1) % sides, first + i);
            }
        }
        previousFirst = first;
        previousCount = count;
    }
}

} // namespace hitmark
