/// The triangles of one model, sorted so that those near a place are quickly found.
#pragma once

#include "geometry/bounds.h"

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace hitmark {

using Triangle = std::array<Vec3, 3>;
using TriangleVisitor = std::function<void(const Triangle&)>;

/// Any number of threads may ask at once. A visitor may be given some triangles besides those that were asked for.
class Solid {
public:
    /// There is at least one triangle, and no more than `limits::setTriangles`.
    Solid(std::vector<glm::vec3> vertices, std::vector<std::uint32_t> indices);
    Solid(const Solid&) = delete;
    Solid& operator=(const Solid&) = delete;
    ~Solid();

    const Bounds& bounds() const { return m_bounds; }
    /// A few corners from all over a detailed model, and none of a simple one. A search of the tree cannot stop early,
    /// so these answer first whether anything is near.
    const std::vector<Vec3>& sampledCorners() const { return m_sampledCorners; }
    void visitWithin(const Bounds& box, const TriangleVisitor& visit) const;
    void visitAlong(const Vec3& from, const Vec3& to, const TriangleVisitor& visit) const;

private:
    struct Tree;

    std::vector<glm::vec3> m_vertices;
    std::vector<std::uint32_t> m_indices;
    Bounds m_bounds;
    std::vector<Vec3> m_sampledCorners;
    std::unique_ptr<Tree> m_tree;
};

} // namespace hitmark
