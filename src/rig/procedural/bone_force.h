/// Pushes on bones, which spread up the skeleton and spring back. The answer is in closed form, so it needs no history.
#pragma once

#include "rig/ik/trunk.h"
#include "rig/skeleton/skeleton.h"

#include <map>
#include <span>

namespace hitmark {

/// How one bone takes pushes.
struct JointRule {
    std::optional<double> stiffness; ///< The share of a push that it passes to its parent, in place of the push's own.
    /// Euler degrees from the rest pose.
    Vec3 least{-infinity};
    Vec3 most{infinity};
};
using JointRules = std::map<BoneIndex, JointRule>;

/// An instant push on a bone's tip, and its spring-damped answer.
struct Push {
    struct Share {
        BoneIndex bone = 0;
        double part = 1; ///< Of the force.
        Vec3 spin{0};    ///< The angular velocity gained, in the parent's frame.
    };

    double time = 0;
    double spring = 120;
    double damping = 12;
    std::vector<Share> shares; ///< From the pushed bone up to its root.
    /// Of a humanoid, whose hips give way at this velocity in the model's space.
    std::optional<Trunk> trunk;
    Vec3 shove{0};

    /// `force` is in the model's space, and `posture` is the pose at the moment of the push. Each joint passes on
    /// `stiffness` of what it takes, and less by up to `angleWeight` where the two bones are in line.
    void spread(const Posture& posture, BoneIndex bone, const Vec3& force, double stiffness, double angleWeight,
                const JointRules& rules);
    /// The solution of r″ + damping·r′ + spring·r = 0 with r(0) = 0 and r′(0) = 1.
    double response(double elapsed) const;
};

/// Adds the deflections of all pushes at `time`. A limit stops a deflection, but never moves the animated pose.
void applyPushes(Pose& pose, const Skeleton& skeleton, std::span<const Push> pushes, const JointRules& rules,
                 double time);

/// For those that shove a humanoid, moves the hips over feet that stay as they are in `planted`.
void applyShoves(Posture& posture, const Posture& planted, std::span<const Push> pushes, double time);

} // namespace hitmark
