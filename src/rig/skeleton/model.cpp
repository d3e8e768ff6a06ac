#include "rig/skeleton/model.h"

#include "base/contract.h"

#include <set>
#include <utility>

namespace hitmark {

std::size_t Model::triangleCount() const {
    std::size_t count = 0;
    for (const Mesh& mesh : meshes) {
        count += mesh.triangleCount();
    }
    return count;
}

std::vector<Mat4> Model::skinMatrices(const std::vector<Mat4>& boneMatrices) const {
    HITMARK_ASSERT(boneMatrices.size() >= skeleton.size());
    std::vector<Mat4> skin(skeleton.size());
    for (BoneIndex i = 0; i < skin.size(); ++i) {
        skin[i] = boneMatrices[i] * skeleton[i].inverseBind;
    }
    return skin;
}

std::vector<Vec3> Model::posedVertices(const std::vector<Mat4>& boneMatrices, const Mat4& placement,
                                       const std::vector<double>& morphWeights) const {
    const std::vector<Mat4> skin = skinMatrices(boneMatrices);
    std::vector<Vec3> posed;
    for (const Mesh& mesh : meshes) {
        for (const Vertex& vertex : mesh.morphed(morphWeights.empty() ? restWeights : morphWeights)) {
            Vec3 position = vertex.skin.empty() ? Vec3(vertex.position) : Vec3(0);
            for (std::size_t i = 0; i < vertex.skin.bones.size() && vertex.skin.weights[i] > 0; ++i) {
                position +=
                    transformPoint(skin[vertex.skin.bones[i]], vertex.position) * double{vertex.skin.weights[i]};
            }
            posed.push_back(transformPoint(placement, position));
        }
    }
    return posed;
}

std::vector<double> Model::weightsOfShape(double shape) const {
    std::vector<double> weights(morphNames.size());
    const double held = std::min(shape, static_cast<double>(weights.size()));
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = saturate(1 - std::abs(held - static_cast<double>(i + 1)));
        if (i < restWeights.size()) {
            weights[i] += restWeights[i] * saturate(1 - held);
        }
    }
    return weights;
}

std::vector<std::string> Model::nodeNames() const {
    std::vector<bool> shows(nodes.size());
    for (const Mesh& mesh : meshes) {
        for (const MeshPiece& piece : mesh.pieces) {
            for (std::optional node = piece.node; node && !shows[*node]; node = nodes[*node].parent) {
                shows[*node] = true;
            }
        }
    }
    std::set<std::string_view> seen{""};
    std::vector<std::string> names;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (shows[i] && seen.insert(nodes[i].name).second) {
            names.push_back(nodes[i].name);
        }
    }
    return names;
}

std::vector<std::string> Model::partNames() const {
    std::set<std::string> names;
    for (const Mesh& mesh : meshes) {
        for (const MeshPiece& piece : mesh.pieces) {
            const ModelNode& node = nodes[piece.node];
            names.insert(node.parent && !nodes[*node.parent].name.empty() ? nodes[*node.parent].name : node.name);
        }
    }
    names.erase("");
    // In an OBJ, one object may hold all the groups.
    return names.size() > 1 ? std::vector(names.begin(), names.end()) : nodeNames();
}

void Model::hideNodes(const std::vector<std::string>& names) {
    const std::set<std::string_view> named(names.begin(), names.end());
    std::vector<bool> isHidden;
    isHidden.reserve(nodes.size());
    for (const auto& [name, parent] : nodes) {
        isHidden.push_back(named.contains(name) || (parent && isHidden[*parent]));
    }
    for (Mesh& mesh : meshes) {
        if (std::ranges::none_of(mesh.pieces, [&](const MeshPiece& piece) { return isHidden[piece.node]; })) {
            continue;
        }
        const std::vector<std::uint32_t> indices = std::exchange(mesh.indices, {});
        const std::vector<MeshPiece> pieces = std::exchange(mesh.pieces, {});
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            if (!isHidden[pieces[i].node]) {
                const std::size_t end = i + 1 < pieces.size() ? pieces[i + 1].firstIndex : indices.size();
                mesh.pieces.push_back({pieces[i].node, mesh.indices.size()});
                mesh.indices.insert(mesh.indices.end(), indices.data() + pieces[i].firstIndex, indices.data() + end);
            }
        }
        mesh.dropUnusedVertices();
    }
    std::erase_if(meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    measure();
}

void Model::measure() {
    bounds = {};
    const std::vector<Mat4> rest = skeleton.modelMatrices(skeleton.restPose());
    for (const Vec3& vertex : posedVertices(rest)) {
        bounds.add(vertex);
    }
    if (meshes.empty()) {
        for (const Mat4& bone : rest) {
            bounds.add(positionOf(bone));
        }
    }
}

// The scale goes into lengths rather than onto the root, so that bones stay in metres for IK and for export.
void Model::place(const Quat& rotation, double scale) {
    const Mat4 placement = Transform{Vec3(0), rotation, Vec3(scale)}.matrix();
    const Mat4 scaling = Transform{Vec3(0), noRotation, Vec3(scale)}.matrix();
    const auto turnOf = [&](BoneIndex bone) { return skeleton[bone].parent == noBone ? rotation : noRotation; };
    for (Mesh& mesh : meshes) {
        transformMesh(mesh, placement);
    }
    for (BoneIndex i = 0; i < skeleton.size(); ++i) {
        Bone& bone = skeleton.bones[i];
        bone.rest.position = turnOf(i) * bone.rest.position * scale;
        bone.rest.rotation = turnOf(i) * bone.rest.rotation;
        if (bone.tip) {
            *bone.tip *= scale;
        }
        bone.inverseBind = scaling * bone.inverseBind * glm::inverse(placement);
    }
    for (Animation& animation : animations) {
        for (BoneTrack& track : animation.tracks) {
            for (Vec3& position : track.position.values) {
                position = turnOf(track.bone) * position * scale;
            }
            for (Quat& value : track.rotation.values) {
                value = turnOf(track.bone) * value;
            }
        }
    }
    measure();
}

} // namespace hitmark
