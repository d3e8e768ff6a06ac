/// From Assimp's tree of nodes to a skeleton and a skin.
#pragma once

#include "io/import/assimp_keys.h"
#include "rig/skeleton/model.h"

#include <assimp/scene.h>

#include <map>

namespace hitmark {

/// Turns the nodes that bend a skin or are animated into one skeleton, with one inverse bind matrix a bone.
class AssimpRig {
public:
    AssimpRig(const aiScene& scene, const std::vector<NodeAnimation>& animations, Skeleton& skeleton);

    /// Moves the vertices of `source`, as `node` holds it, into the model's space, and binds them to their bones.
    void bind(Mesh& mesh, const aiMesh& source, const aiNode& node);
    std::vector<Animation> onBones(std::vector<NodeAnimation> animations) const;

private:
    struct Place {
        BoneIndex bone = noBone; ///< The node's own, or the nearest above it.
        Mat4 inBone{1};          ///< From the node's space to that bone's, or to the model's.
    };

    void addNode(const aiNode& node, const Place& parent, const std::map<const aiNode*, bool>& roles, int depth);
    BoneIndex boneOf(const std::string& name) const;
    BoneIndex bindBone(BoneIndex bone, const Mat4& inverseBind);

    Skeleton& m_skeleton;
    std::map<const aiNode*, Place> m_places;
    std::map<std::string, BoneIndex> m_boneByName;
    std::vector<Mat4> m_above; ///< For each bone, what lies between its parent bone and its node.
    std::vector<bool> m_bound;
};

} // namespace hitmark
