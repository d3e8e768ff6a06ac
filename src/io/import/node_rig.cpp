#include "io/import/node_rig.h"

#include <fmt/format.h>

#include <set>

namespace hitmark {

namespace {

bool nearlyEqual(const Mat4& a, const Mat4& b) {
    const double size = glm::length(Vec3(a[0])) + glm::length(Vec3(a[1])) + glm::length(Vec3(a[2]));
    for (int column = 0; column < 4; ++column) {
        if (glm::distance(a[column], b[column]) > 1e-4 * (size + glm::length(Vec3(a[column])))) {
            return false;
        }
    }
    return true;
}

enum class NodeRole {
    None,
    Holds, ///< It is above one that moves.
    Moves, ///< It bends a skin or is animated.
};

std::vector<NodeRole> rolesOf(const std::vector<FileNode>& nodes, const std::vector<NodeAnimation>& animations) {
    std::vector<NodeRole> roles(nodes.size(), NodeRole::None);
    for (const NodeAnimation& animation : animations) {
        for (const auto& [node, track] : animation.tracks) {
            roles[node] = NodeRole::Moves;
        }
    }
    for (std::size_t node = nodes.size(); node-- > 0;) {
        if (nodes[node].isJoint) {
            roles[node] = NodeRole::Moves;
        }
        if (const auto parent = nodes[node].parent; parent && roles[node] != NodeRole::None) {
            roles[*parent] = std::max(roles[*parent], NodeRole::Holds);
        }
    }
    return roles;
}

/// All of them at once, if no two move the same thing: some exporters write an animation for each node or channel.
std::optional<Animation> playedTogether(const std::vector<Animation>& animations) {
    Animation all{.name = "all", .frameRate = 0};
    std::map<BoneIndex, BoneTrack> tracks;
    std::set<std::size_t> morphTargets;
    bool overlaps = false;
    const auto take = [&](auto& own, const auto& channel) {
        if (!channel.empty()) {
            overlaps = overlaps || !own.empty();
            own = channel;
        }
    };
    for (const Animation& animation : animations) {
        for (const BoneTrack& track : animation.tracks) {
            BoneTrack& own = tracks.try_emplace(track.bone, BoneTrack{track.bone}).first->second;
            take(own.position, track.position);
            take(own.rotation, track.rotation);
            take(own.scale, track.scale);
        }
        for (const MorphTrack& track : animation.morphTracks) {
            overlaps = overlaps || !morphTargets.insert(track.target).second;
            all.morphTracks.push_back(track);
        }
        if (overlaps || animation.name == all.name) {
            return std::nullopt;
        }
        all.duration = std::max(all.duration, animation.duration);
        all.frameRate = std::max(all.frameRate, animation.frameRate);
    }
    for (auto& [bone, track] : tracks) {
        all.tracks.push_back(std::move(track));
    }
    return animations.size() > 1 ? std::optional(std::move(all)) : std::nullopt;
}

} // namespace

NodeRig::NodeRig(Model& model, const std::vector<FileNode>& nodes, const std::vector<NodeAnimation>& animations)
    : m_model(model) {
    const std::vector<NodeRole> roles = rolesOf(nodes, animations);
    std::vector<bool> hasChildren(nodes.size());
    for (const FileNode& node : nodes) {
        model.nodes.push_back({node.isHelper ? "" : node.name, node.parent});
        if (node.parent) {
            hasChildren[*node.parent] = true;
        }
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const FileNode& node = nodes[i];
        const Place parent = node.parent ? m_places[*node.parent] : Place();
        Place place{parent.bone, parent.inBone * node.local.matrix()};
        const Transform above = decompose(parent.inBone);
        const Vec3 scale = above.scale * node.local.scale;
        // A holder above the first bone folds into it, unless an uneven scale would then need shear.
        const bool folds = parent.bone == noBone && glm::distance(scale, Vec3(scale.y)) < 1e-5 * scale.y;
        const bool isEndOfChain =
            !node.showsMesh && !hasChildren[i] && node.parent && roles[*node.parent] == NodeRole::Moves;
        const bool isNeeded = roles[i] == NodeRole::Moves || (roles[i] == NodeRole::Holds && !folds);
        if ((isEndOfChain || isNeeded) && !node.isHelper) {
            place = {model.skeleton.add({node.name, parent.bone, above * node.local}), Mat4(1), true};
            m_above.push_back(above);
        }
        m_places.push_back(place);
    }
    model.skeleton.bindAtRest();
    m_bound.resize(model.skeleton.size());
}

/// A bone that two meshes were bound to in different poses gets a twin for the second.
BoneIndex NodeRig::bindBone(BoneIndex bone, const Mat4& inverseBind) {
    Skeleton& skeleton = m_model.skeleton;
    if (!m_bound[bone]) {
        m_bound[bone] = true;
        skeleton.bones[bone].inverseBind = inverseBind;
    }
    if (nearlyEqual(skeleton[bone].inverseBind, inverseBind)) {
        return bone;
    }
    for (auto [twin, end] = m_twins.equal_range(bone); twin != end; ++twin) {
        if (nearlyEqual(skeleton[twin->second].inverseBind, inverseBind)) {
            return twin->second;
        }
    }
    return m_twins.emplace(bone, skeleton.add({skeleton[bone].name + "_bind", bone, {}, inverseBind}))->second;
}

void NodeRig::addMesh(Mesh mesh, const std::string& name, std::size_t node, const std::vector<SkinJoint>& joints) {
    std::set<std::size_t> used;
    for (const Vertex& vertex : mesh.vertices) {
        for (std::size_t i = 0; i < vertex.skin.bones.size() && vertex.skin.weights[i] > 0; ++i) {
            used.insert(vertex.skin.bones[i]);
        }
    }
    // The mesh moves so that one bone keeps the bind matrix it has: an already bound one, if there is any.
    BoneIndex anchor = m_places[node].bone;
    Mat4 inAnchor = m_places[node].inBone;
    if (!used.empty()) {
        const auto bound = std::ranges::find_if(used, [&](std::size_t i) { return m_bound[boneOf(joints[i].node)]; });
        const SkinJoint& reference = joints[bound == used.end() ? *used.begin() : *bound];
        anchor = boneOf(reference.node);
        inAnchor = reference.inverseBind;
    }
    const Mat4 toModel = anchor == noBone ? inAnchor : glm::inverse(m_model.skeleton[anchor].inverseBind) * inAnchor;
    transformMesh(mesh, toModel);

    std::vector<BoneIndex> carriers(joints.size(), noBone);
    for (const std::size_t i : used) {
        carriers[i] = bindBone(boneOf(joints[i].node), joints[i].inverseBind * glm::inverse(toModel));
    }
    for (Vertex& vertex : mesh.vertices) {
        const Influences byJoint = std::exchange(vertex.skin, {});
        for (std::size_t i = 0; i < byJoint.bones.size() && byJoint.weights[i] > 0; ++i) {
            vertex.skin.add(carriers[byJoint.bones[i]], byJoint.weights[i]);
        }
        if (used.empty() && anchor != noBone) {
            m_bound[anchor] = true;
            vertex.skin.add(anchor, 1);
        }
        vertex.skin.normalize();
    }
    mesh.pieces = {{m_model.nodes.size()}};
    m_model.nodes.push_back({name, node});
    m_model.meshes.push_back(std::move(mesh));
}

void NodeRig::addAnimations(std::vector<NodeAnimation> animations) {
    std::vector<Animation>& all = m_model.animations;
    const bool anyNamed =
        std::ranges::any_of(animations, [](const NodeAnimation& each) { return !each.timeline.name.empty(); });
    // Those of morph targets alone go last, so that they change neither the first clip nor the numbers in names.
    std::ranges::stable_partition(animations, [](const NodeAnimation& each) { return !each.tracks.empty(); });
    std::set<std::string> names;
    for (auto& [animation, tracks] : animations) {
        for (auto& [node, track] : tracks) {
            track.bone = boneOf(node);
            if (track.bone == noBone) {
                continue;
            }
            const Transform& above = m_above[track.bone];
            for (Vec3& position : track.position.values) {
                position = above.apply(position);
            }
            for (Quat& rotation : track.rotation.values) {
                rotation = above.rotation * rotation;
            }
            for (Vec3& scale : track.scale.values) {
                scale *= above.scale;
            }
            animation.tracks.push_back(std::move(track));
        }
        if (animation.name.empty() || names.contains(animation.name)) {
            animation.name = fmt::format("{}{}", animation.name.empty() ? "animation" : animation.name, all.size() + 1);
        }
        if (!animation.tracks.empty() || !animation.morphTracks.empty()) {
            names.insert(animation.name);
            all.push_back(std::move(animation));
        }
    }
    if (std::optional<Animation> together = playedTogether(all)) {
        // Pieces with no names were never meant to play alone, so the whole is the file's first clip.
        all.insert(anyNamed ? all.end() : all.begin(), std::move(*together));
    }
}

} // namespace hitmark
