#include "set/solid.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

namespace hitmark {

namespace {

btVector3 bulletVectorOf(const Vec3& v) {
    return {v.x, v.y, v.z};
}

struct TriangleRelay final : btTriangleCallback {
    const TriangleVisitor& visit;

    explicit TriangleRelay(const TriangleVisitor& visitor) : visit(visitor) {}
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        const auto at = [&](int i) { return Vec3(corners[i].x(), corners[i].y(), corners[i].z()); };
        visit({at(0), at(1), at(2)});
    }
};

} // namespace

struct Solid::Tree {
    btTriangleIndexVertexArray mesh;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
};

Solid::Solid(std::vector<glm::vec3> vertices, std::vector<std::uint32_t> indices)
    : m_vertices(std::move(vertices)), m_indices(std::move(indices)), m_tree(std::make_unique<Tree>()) {
    for (const glm::vec3& vertex : m_vertices) {
        m_bounds.add(vertex);
    }
    constexpr std::size_t cornersPerSample = 600;
    constexpr std::size_t mostSamples = 200;
    const std::size_t samples = std::min(m_indices.size() / cornersPerSample, mostSamples);
    for (std::size_t i = 0; i < samples; ++i) {
        m_sampledCorners.emplace_back(m_vertices[m_indices[i * m_indices.size() / samples]]);
    }
    btIndexedMesh part;
    part.m_numTriangles = static_cast<int>(m_indices.size() / 3);
    part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(m_indices.data());
    part.m_triangleIndexStride = 3 * sizeof(std::uint32_t);
    part.m_numVertices = static_cast<int>(m_vertices.size());
    part.m_vertexBase = reinterpret_cast<const unsigned char*>(m_vertices.data());
    part.m_vertexStride = sizeof(glm::vec3);
    part.m_vertexType = PHY_FLOAT;
    m_tree->mesh.addIndexedMesh(part);
    m_tree->shape = std::make_unique<btBvhTriangleMeshShape>(&m_tree->mesh, true);
}

Solid::~Solid() = default;

void Solid::visitWithin(const Bounds& box, const TriangleVisitor& visit) const {
    TriangleRelay relay(visit);
    m_tree->shape->processAllTriangles(&relay, bulletVectorOf(box.min), bulletVectorOf(box.max));
}

void Solid::visitAlong(const Vec3& from, const Vec3& to, const TriangleVisitor& visit) const {
    TriangleRelay relay(visit);
    m_tree->shape->performRaycast(&relay, bulletVectorOf(from), bulletVectorOf(to));
}

} // namespace hitmark
