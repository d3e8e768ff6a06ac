#pragma once

#include "rig/skeleton/physique.h"
#include "sim/physics/rigid_world.h"
#include "stage/evaluate.h"

namespace hitmark {

/// A rag doll, or one loose piece, in Bullet's hands.
class Body {
public:
    /// One piece, of `volumes` in the world that go with `frame`.
    Body(RigidWorld& world, Ownership ownership, const std::vector<Volume>& volumes, const Transform& frame,
         double mass);
    /// A rag doll in the pose `now`, moving as it did since the pose of `seconds` earlier.
    Body(RigidWorld& world, Ownership ownership, const Physique& physique, const ActorFrame& now,
         const ActorFrame& earlier, double seconds, double mass);
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    ~Body();

    Ownership& ownership() { return m_ownership; }
    std::size_t size() const { return m_parts.size(); }
    Solid& part(std::size_t index) const { return *m_parts[index].solid; }
    /// Of the part's bone, or of the piece.
    Transform frameOf(std::size_t index) const { return part(index).frame() * m_parts[index].frame; }
    bool isAwake() const { return part(0).bullet().isActive(); }
    /// As of the last `settle` or `drift`.
    const Bounds& bounds() const { return m_bounds; }
    /// All of it as if it were rigid.
    Mover mover() const;
    Vec3 center() const;
    Vec3 velocity() const;

    /// The whole body takes it, though the part that was hit gives a little first.
    void take(const Vec3& impulse, const Vec3& point, std::size_t hitPart);
    /// Joins to a part something that has stuck in it, and is moving at `velocity`.
    void absorb(std::size_t index, double mass, const Vec3& velocity);
    /// Flies free for less than a step, to fall in with Bullet's clock.
    void drift(double seconds);
    /// After each step: brings what is nearly still to rest.
    void settle();

private:
    struct Part {
        std::unique_ptr<Solid> solid;
        Transform frame; ///< In the solid's.
    };

    void addPart(const std::vector<Volume>& volumes, const Transform& frame, double mass);
    void addJoint(const Physique::Part& described, std::size_t index, const Quat& restTurn);
    void measure();

    RigidWorld& m_world;
    Ownership m_ownership;
    std::vector<Part> m_parts;
    std::vector<std::unique_ptr<btTypedConstraint>> m_joints;
    Bounds m_bounds;
    double m_mass = 0;
    double m_calm = 0; ///< Seconds since it last moved fast.
};

} // namespace hitmark
