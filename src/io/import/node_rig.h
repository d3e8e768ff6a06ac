/// From a file's tree of nodes to a model's skeleton, skin and animations.
#pragma once

#include "io/import/node_tree.h"
#include "rig/skeleton/model.h"

namespace hitmark {

/// One of the nodes that bend a mesh.
struct SkinJoint {
    std::size_t node = 0;
    Mat4 inverseBind{1}; ///< From the mesh's space to the node's.
};

/// Turns the nodes that bend a skin or are animated into one skeleton, with one inverse bind matrix a bone.
class NodeRig {
public:
    /// Fills in the skeleton and the nodes of `model`, and keeps a reference to it. Throws `FileError`.
    NodeRig(Model& model, const std::vector<FileNode>& nodes, const std::vector<NodeAnimation>& animations);

    /// `noBone` if it did not become one.
    BoneIndex boneOf(std::size_t node) const { return m_places[node].isBone ? m_places[node].bone : noBone; }
    /// `mesh` is as `node` holds it. Its vertices' bones count among `joints`; with none, it goes with the node.
    void addMesh(Mesh mesh, const std::string& name, std::size_t node, const std::vector<SkinJoint>& joints);
    void addAnimations(std::vector<NodeAnimation> animations);

private:
    struct Place {
        BoneIndex bone = noBone; ///< The node's own, or the nearest above it.
        Mat4 inBone{1};          ///< From the node's space to that bone's, or to the model's.
        bool isBone = false;
    };

    BoneIndex bindBone(BoneIndex bone, const Mat4& inverseBind);

    Model& m_model;
    std::vector<Place> m_places;
    std::vector<Transform> m_above; ///< For each bone, what lies between its parent bone and its node.
    std::vector<bool> m_bound;
    std::multimap<BoneIndex, BoneIndex> m_twins;
};

} // namespace hitmark
