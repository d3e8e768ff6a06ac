/// A model as it is loaded or built: meshes, the skeleton that they are skinned to, and its animations.
#pragma once

#include "geometry/bounds.h"
#include "geometry/material.h"
#include "geometry/mesh.h"
#include "rig/clips/animation.h"

namespace hitmark {

/// A name by which some of a model's triangles can be left out: that of a mesh, or of a node or group above it.
struct ModelNode {
    std::string name;
    std::optional<std::size_t> parent; ///< An earlier one.
};

/// Everything an actor can be made of. Each mesh has triangles, unit normals and a valid material.
struct Model {
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    Skeleton skeleton;
    std::vector<Animation> animations;
    std::vector<std::string> morphNames;
    Bounds bounds; ///< Of the rest pose; see `measure`.
    /// The morph targets' weights while nothing animates them. Those that it lacks are 0.
    std::vector<double> restWeights;
    std::vector<ModelNode> nodes;
    bool isStickFigure = false; ///< Its meshes only show where its bones are.

    std::size_t triangleCount() const;
    bool isSkinned() const { return skeleton.size() > 0; }

    /// What each bone does to the vertices bound to it, from the bones' matrices in the model's space.
    std::vector<Mat4> skinMatrices(const std::vector<Mat4>& boneMatrices) const;
    /// The vertices of all meshes in turn: morphed, skinned, and then moved by `placement`.
    /// With no `morphWeights`, it has its rest weights.
    std::vector<Vec3> posedVertices(const std::vector<Mat4>& boneMatrices, const Mat4& placement = Mat4(1),
                                    const std::vector<double>& morphWeights = {}) const;
    /// Shape 0 is the model itself, 1 its first morph target, and so on, with blends between.
    std::vector<double> weightsOfShape(double shape) const;

    /// Of the nodes that show triangles, each once.
    std::vector<std::string> nodeNames() const;
    /// The fewest of those that tell its parts apart: of each mesh, the node that shows it.
    std::vector<std::string> partNames() const;
    /// Removes the triangles of the nodes of those names, and of all nodes below them.
    void hideNodes(const std::vector<std::string>& names);

    /// Sets `bounds`, from the bones if there is no mesh. Call it after changing either.
    void measure();
    /// Turns and evenly scales the whole model, its animations included, about its origin.
    void place(const Quat& rotation, double scale);
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace hitmark
