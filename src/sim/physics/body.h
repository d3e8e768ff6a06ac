/// What tumbles: a rag doll of jointed parts, or one loose piece.
#pragma once

#include "rig/skeleton/physique.h"
#include "sim/physics/rigid_world.h"
#include "stage/evaluate.h"

namespace hitmark {

/// A rag doll, or one loose piece, in Bullet's hands.
class PhysicalBody {
public:
    /// One piece, of `volumes` in the world that go with `frame`.
    PhysicalBody(RigidWorld& world, CollisionFilter filter, const std::vector<Volume>& volumes, const Transform& frame,
                 double mass);
    /// A rag doll in the pose `now`, moving as it did since the pose of `seconds` earlier.
    PhysicalBody(RigidWorld& world, CollisionFilter filter, const Physique& physique, const ActorFrame& now,
                 const ActorFrame& earlier, double seconds, double mass);
    PhysicalBody(const PhysicalBody&) = delete;
    PhysicalBody& operator=(const PhysicalBody&) = delete;
    ~PhysicalBody();

    CollisionFilter& filter() { return m_filter; }
    std::size_t size() const { return m_parts.size(); }
    RigidBody& part(std::size_t index) const { return *m_parts[index].rigidBody; }
    /// Of the part's bone, or of the piece.
    Transform frameOf(std::size_t index) const { return part(index).frame() * m_parts[index].frame; }
    bool isAwake() const { return part(0).bullet().isActive(); }
    /// As of the last `settle` or `drift`.
    const Bounds& bounds() const { return m_bounds; }
    /// All of it as if it were rigid.
    RigidState rigidState() const;
    Vec3 center() const;
    Vec3 velocity() const;

    /// The whole body takes it, though the part that was hit gives a little first.
    void applyImpulse(const Vec3& impulse, const Vec3& point, std::size_t hitPart);
    /// Joins to a part something that has stuck in it, and is moving at `velocity`.
    void absorb(std::size_t index, double mass, const Vec3& velocity);
    /// Flies free for less than a step, to fall in with Bullet's clock.
    void drift(double seconds);
    /// After each step: brings what is nearly still to rest.
    void settle();

private:
    /// What is left of the muscles round one joint.
    struct Muscle {
        std::size_t part = 0;
        std::size_t parent = 0;
        Quat relaxed{1, 0, 0, 0}; ///< The part's rotation in its parent's frame.
        double strength = 1;
    };

    /// `tone` is from 0 to 1.
    void pullMuscles(double tone);

    struct Part {
        std::unique_ptr<RigidBody> rigidBody;
        Transform frame; ///< In the rigid body's.
    };

    void addPart(const std::vector<Volume>& volumes, const Transform& frame, double mass);
    void addJoint(const Physique::Part& described, std::size_t index, const Quat& restTurn);
    void measure();

    RigidWorld& m_world;
    CollisionFilter m_filter;
    std::vector<Part> m_parts;
    std::vector<std::unique_ptr<btTypedConstraint>> m_joints;
    Bounds m_bounds;
    double m_mass = 0;
    std::vector<Muscle> m_muscles;
    double m_calm = 0; ///< Seconds since it last moved fast.
};

} // namespace hitmark
