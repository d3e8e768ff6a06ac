#include "sim/physics/set_shape.h"

#include "sim/physics/rigid_world.h"

namespace hitmark {

SetShape::SetShape(Ground ground)
    : m_ground(std::move(ground)), m_hasPlane(m_ground.bounds().min.y < m_ground.level() - 1e-3) {
    // Bullet takes its own "custom" type for a distance field, and has no class for this one.
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
}

void SetShape::processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const {
    const Bounds box{fromBullet(low), fromBullet(high)};
    const TriangleVisitor relay = [&](const Triangle& triangle) {
        std::array corners{toBullet(triangle[0]), toBullet(triangle[1]), toBullet(triangle[2])};
        callback->processTriangle(corners.data(), 0, 0);
    };
    for (const SetPiece& piece : m_ground.pieces()) {
        piece.visitWithin(box, relay);
    }
    const Vec3 under = horizontal(box.center()) + unitY * m_ground.level();
    if (m_hasPlane && box.min.y <= under.y && box.max.y >= under.y && m_ground.hasPlaneAt(under)) {
        const double reach = 3 * box.radius();
        relay({under + Vec3(-reach, 0, -reach), under + Vec3(0, 0, reach), under + Vec3(reach, 0, -reach)});
    }
}

void SetShape::getAabb(const btTransform& /*placement*/, btVector3& low, btVector3& high) const {
    const Bounds bounds = m_hasPlane ? Bounds{Vec3(-1e9), Vec3(1e9)} : m_ground.bounds();
    low = toBullet(bounds.min);
    high = toBullet(bounds.max);
}

} // namespace hitmark
