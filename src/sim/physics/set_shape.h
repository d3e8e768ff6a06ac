/// The still pieces of the set, as one shape for Bullet.
#pragma once

#include "set/ground.h"

#include <btBulletCollisionCommon.h>

namespace hitmark {

class SetShape final : public btConcaveShape {
public:
    explicit SetShape(Ground ground);

    /// Where the set goes under the plane, Bullet's endless one will not do, and this shape has the plane too.
    bool hasPlane() const { return m_hasPlane; }

    void processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const override;
    void getAabb(const btTransform& placement, btVector3& low, btVector3& high) const override;
    void setLocalScaling(const btVector3& /*scaling*/) override {}
    const btVector3& getLocalScaling() const override { return m_scaling; }
    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "Set"; }

private:
    Ground m_ground;
    bool m_hasPlane;
    btVector3 m_scaling{1, 1, 1};
};

} // namespace hitmark
