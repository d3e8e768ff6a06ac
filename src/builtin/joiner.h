/// Builds models out of bevelled blocks, turned pieces and prisms, in the one style that all the built-in set shares.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

class Joiner {
public:
    /// A model takes the actor's colour on its `Paint`.
    enum Finish : std::uint8_t { Paint, Timber, Linen, Dark, Metal, Glass, Glow, Trim, finishCount };

    explicit Joiner(const Vec3& paint);

    /// For what is added from here on.
    void bindTo(BoneIndex bone);

    /// Between two opposite corners.
    void block(Finish finish, const Vec3& corner, const Vec3& opposite, double bevel = 0.006);
    /// The same, and its mirror image across x = 0.
    void pair(Finish finish, const Vec3& corner, const Vec3& opposite, double bevel = 0.006);
    /// `profile` has radii and distances from `base` along `axis`.
    void turned(Finish finish, const Vec3& base, const std::vector<Vec2>& profile, const Vec3& axis = unitY,
                std::size_t sides = 20);
    /// The two outlines have a corner for each other's, and may be concave. The top face gets `cap`.
    void prism(Finish finish, Finish cap, const std::vector<Vec3>& bottom, const std::vector<Vec3>& top);

    /// Uses the joiner up.
    Model finish(Skeleton skeleton = {});

private:
    std::size_t addVertex(Finish finish, const Vec3& position, const Vec3& normal);
    /// A convex polygon of vertices that are already there, turned to face `outward`.
    void addFace(Finish finish, const std::vector<std::size_t>& corners, const Vec3& outward);

    Model m_model;
    Influences m_skin;
};

/// The timber's own colour, for what is painted as timber unless the actor says otherwise.
inline const Vec3 timberColor{0.76, 0.58, 0.4};

} // namespace hitmark
