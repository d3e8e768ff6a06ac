#include "io/import/model_checks.h"

#include "base/result.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// A bake stores single-precision numbers, which a product of larger ones would overflow.
constexpr double largestUsable = 1e18;

bool isUsable(double value) {
    return std::abs(value) < largestUsable;
}

bool isUsable(const Quat& rotation) {
    return std::abs(glm::length(rotation) - 1) < 0.5;
}

template <glm::length_t Size, class T>
bool isUsable(const glm::vec<Size, T>& vector) {
    return isUsable(glm::length(glm::vec<Size, double>(vector)));
}

template <class T>
void replaceUnusable(std::vector<T>& values, const T& instead) {
    std::ranges::replace_if(values, [](const T& value) { return !isUsable(value); }, instead);
}

/// Returns how many it dropped.
template <class T>
std::size_t dropUnusableKeys(Channel<T>& channel) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < channel.times.size(); ++i) {
        if (isUsable(channel.times[i]) && isUsable(channel.values[i])) {
            channel.times[kept] = channel.times[i];
            channel.values[kept++] = channel.values[i];
        }
    }
    const std::size_t dropped = channel.times.size() - kept;
    channel.times.resize(kept);
    channel.values.resize(kept);
    return dropped;
}

void checkAnimation(Animation& animation, std::vector<std::string>& warnings) {
    if (!isUsable(animation.duration)) {
        throw FileError(fmt::format("the length of its animation '{}' is not a number", animation.name));
    }
    std::size_t dropped = 0;
    for (BoneTrack& track : animation.tracks) {
        dropped += dropUnusableKeys(track.position) + dropUnusableKeys(track.rotation) + dropUnusableKeys(track.scale);
    }
    for (MorphTrack& track : animation.morphTracks) {
        dropped += dropUnusableKeys(track.weight);
    }
    if (dropped > 0) {
        warnings.push_back(
            fmt::format("{} keys of its animation '{}' are not numbers, and are left out", dropped, animation.name));
    }
}

void checkMesh(Mesh& mesh) {
    completeNormals(mesh);
    for (Vertex& vertex : mesh.vertices) {
        vertex.uv = isUsable(vertex.uv) ? vertex.uv : glm::vec2(0);
    }
    for (std::vector<glm::vec2>& set : mesh.uvSets) {
        replaceUnusable(set, glm::vec2(0));
    }
    replaceUnusable(mesh.colors, glm::vec4(1));
    for (glm::vec4& color : mesh.colors) {
        color = glm::clamp(color, 0.0F, 1.0F);
    }
    replaceUnusable(mesh.tangents, glm::vec4(1, 0, 0, 1));
    for (MorphTarget& target : mesh.morphs) {
        replaceUnusable(target.positions, glm::vec3(0));
        replaceUnusable(target.normals, glm::vec3(0));
    }
}

void dropUnusedMaterials(Model& model) {
    std::vector<Material> used;
    std::map<std::size_t, std::size_t> newIndex;
    for (Mesh& mesh : model.meshes) {
        const auto [entry, isNew] = newIndex.emplace(mesh.material, used.size());
        if (isNew) {
            used.push_back(mesh.material < model.materials.size() ? model.materials[mesh.material] : Material());
        }
        mesh.material = entry->second;
    }
    model.materials = std::move(used);
}

} // namespace

void checkModel(Model& model, std::vector<std::string>& warnings) {
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    if (model.meshes.empty() && model.animations.empty()) {
        throw FileError("it has no triangles and no animation");
    }
    std::ranges::for_each(model.meshes, checkMesh);
    dropUnusedMaterials(model);
    replaceUnusable(model.restWeights, 0.0);
    for (Animation& animation : model.animations) {
        checkAnimation(animation, warnings);
    }
    for (const Bone& bone : model.skeleton.bones) {
        const Mat4& bind = bone.inverseBind;
        if (!isUsable(bone.rest.position) || !isUsable(bone.rest.rotation) || !isUsable(bone.rest.scale) ||
            !isUsable(bind[0] + bind[1] + bind[2] + bind[3])) {
            throw FileError(fmt::format("the transform of its bone '{}' is not finite", bone.name));
        }
    }
    for (const Vec3& vertex : model.posedVertices(model.skeleton.modelMatrices(model.skeleton.restPose()))) {
        if (!isUsable(vertex)) {
            throw FileError("it has a vertex that is not at a finite position");
        }
    }
    model.measure();
}

} // namespace hitmark
