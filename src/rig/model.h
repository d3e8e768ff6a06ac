#pragma once

#include "geometry/bounds.h"
#include "geometry/material.h"
#include "geometry/mesh.h"
#include "rig/animation.h"

namespace hitmark {

/// Everything an actor can be made of. Each mesh has triangles, unit normals and a valid material.
struct Model {
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    Skeleton skeleton;
    std::vector<Animation> animations;
    Bounds bounds; ///< Of the rest pose; see `measure`.

    std::size_t triangleCount() const;
    bool isSkinned() const { return skeleton.size() > 0; }

    /// What each bone does to the vertices bound to it, from the bones' matrices in the model's space.
    std::vector<Mat4> skinMatrices(const std::vector<Mat4>& boneMatrices) const;
    /// The vertices of all meshes in turn, skinned and then moved by `placement`.
    std::vector<Vec3> posedVertices(const std::vector<Mat4>& boneMatrices, const Mat4& placement = Mat4(1)) const;

    void measure();
    /// Turns and evenly scales the whole model, its animations included, about its origin.
    void place(const Quat& rotation, double scale);
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace hitmark
