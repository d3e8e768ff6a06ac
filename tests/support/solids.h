#pragma once

#include "geometry/mesh.h"
#include "support/testing.h"

#include <map>

namespace hitmark::test {

inline std::vector<std::array<Vec3, 3>> trianglesOf(const Mesh& mesh) {
    std::vector<std::array<Vec3, 3>> triangles(mesh.triangleCount());
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        triangles[i / 3][i % 3] = mesh.vertices[mesh.indices[i]].position;
    }
    return triangles;
}

/// Positive only if the triangles face outwards.
inline double signedVolume(const Mesh& mesh) {
    double volume = 0;
    for (const auto& [a, b, c] : trianglesOf(mesh)) {
        volume += glm::dot(a, glm::cross(b, c)) / 6;
    }
    return volume;
}

inline double surfaceArea(const Mesh& mesh) {
    double area = 0;
    for (const auto& [a, b, c] : trianglesOf(mesh)) {
        area += glm::length(glm::cross(b - a, c - a)) / 2;
    }
    return area;
}

/// Every edge is crossed once in each direction.
inline bool isWatertight(const Mesh& mesh) {
    std::map<std::array<double, 6>, int> edges;
    for (const std::array<Vec3, 3>& corners : trianglesOf(mesh)) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& from = corners[i];
            const Vec3& to = corners[(i + 1) % 3];
            edges[{from.x, from.y, from.z, to.x, to.y, to.z}] += 1;
            edges[{to.x, to.y, to.z, from.x, from.y, from.z}] += 10;
        }
    }
    return std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 11; });
}

/// The largest angle between a vertex's normal and its triangle's.
inline double worstNormalError(const Mesh& mesh) {
    const std::vector<std::array<Vec3, 3>> triangles = trianglesOf(mesh);
    double worst = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const auto& [a, b, c] = triangles[i / 3];
        if (const Vec3 face = glm::cross(b - a, c - a); glm::length(face) > 1e-7) {
            worst = std::max(worst, angleBetween(face, Vec3(mesh.vertices[mesh.indices[i]].normal)));
        }
    }
    return worst;
}

} // namespace hitmark::test
