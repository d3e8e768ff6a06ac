#include "rig/skeleton/model.h"

#include "base/contract.h"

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
        for (const Vertex& vertex : mesh.morphed(morphWeights)) {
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
    }
    return weights;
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
