/// A model as it is loaded or built: meshes, the skeleton that they are skinned to, and its animations.
#pragma once

#include "geometry/bounds.h"
#include "geometry/material.h"
#include "geometry/mesh.h"
#include "rig/clips/animation.h"

namespace hitmark {

/// Everything an actor can be made of. Each mesh has triangles, unit normals and a valid material.
struct Model {
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    Skeleton skeleton;
    std::vector<Animation> animations;
    std::vector<std::string> morphNames;
    Bounds bounds; ///< Of the rest pose; see `measure`.

    std::size_t triangleCount() const;
    bool isSkinned() const { return skeleton.size() > 0; }

    /// What each bone does to the vertices bound to it, from the bones' matrices in the model's space.
    std::vector<Mat4> skinMatrices(const std::vector<Mat4>& boneMatrices) const;
    /// The vertices of all meshes in turn: morphed, skinned, and then moved by `placement`.
    std::vector<Vec3> posedVertices(const std::vector<Mat4>& boneMatrices, const Mat4& placement = Mat4(1),
                                    const std::vector<double>& morphWeights = {}) const;
    /// Shape 0 is the model itself, 1 its first morph target, and so on, with blends between.
    std::vector<double> weightsOfShape(double shape) const;

    /// Sets `bounds`, from the bones if there is no mesh. Call it after changing either.
    void measure();
    /// Turns and evenly scales the whole model, its animations included, about its origin.
    void place(const Quat& rotation, double scale);
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace hitmark
