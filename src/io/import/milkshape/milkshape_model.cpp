#include "base/limits.h"
#include "base/result.h"
#include "io/import/milkshape/milkshape.h"

#include <fmt/format.h>

#include <map>

namespace hitmark {

namespace {

/// Returns each joint's bone. A file may list a joint before its parent.
std::vector<BoneIndex> addJoints(Skeleton& skeleton, const std::vector<MilkShapeData::Joint>& joints) {
    limits::require(joints.size(), maxBones, "bones");
    std::map<std::string, std::size_t> byName;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        byName.emplace(joints[i].name, i);
    }
    std::vector<BoneIndex> bones(joints.size(), noBone);
    while (skeleton.size() < joints.size()) {
        const std::size_t before = skeleton.size();
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const auto parent = joints[i].parent.empty() ? byName.end() : byName.find(joints[i].parent);
            if (bones[i] == noBone && (parent == byName.end() || bones[parent->second] != noBone)) {
                bones[i] = skeleton.add(
                    {joints[i].name, parent == byName.end() ? noBone : bones[parent->second], joints[i].bind});
            }
        }
        if (skeleton.size() == before) {
            const auto stuck = static_cast<std::size_t>(std::ranges::find(bones, noBone) - bones.begin());
            throw FileError(fmt::format("the joints above '{}' are each other's parents", joints[stuck].name));
        }
    }
    skeleton.bindAtRest();
    return bones;
}

Animation timelineOf(const MilkShapeData& data, const std::vector<BoneIndex>& bones) {
    Animation timeline{"timeline", std::max(0.0, data.frames / data.frameRate), data.frameRate};
    for (std::size_t i = 0; i < data.joints.size(); ++i) {
        const MilkShapeData::Joint& joint = data.joints[i];
        // local = bind · key, so a translation key is turned by the bind rotation.
        BoneTrack track{bones[i], joint.translation, joint.rotation};
        for (Vec3& position : track.position.values) {
            position = joint.bind.apply(position);
        }
        for (Quat& rotation : track.rotation.values) {
            rotation = joint.bind.rotation * rotation;
        }
        for (const std::vector<double>* times : {&track.position.times, &track.rotation.times}) {
            timeline.duration = std::max(timeline.duration, times->empty() ? 0 : times->back());
        }
        if (!track.position.empty() || !track.rotation.empty()) {
            timeline.tracks.push_back(std::move(track));
        }
    }
    return timeline;
}

Mesh meshOf(const MilkShapeData::Group& group, const MilkShapeData& data, const std::vector<BoneIndex>& bones) {
    Mesh mesh;
    std::map<std::pair<std::size_t, std::array<float, 5>>, std::uint32_t> shared;
    for (const MilkShapeData::Corner& corner : group.corners) {
        const std::array surface{corner.normal.x, corner.normal.y, corner.normal.z, corner.uv.x, corner.uv.y};
        const auto [entry, isNew] = shared.emplace(std::pair(corner.vertex, surface), mesh.vertices.size());
        mesh.indices.push_back(entry->second);
        if (isNew) {
            Vertex vertex{data.points[corner.vertex].position, corner.normal, corner.uv};
            for (const auto& [joint, weight] : data.points[corner.vertex].weights) {
                if (joint >= 0 && static_cast<std::size_t>(joint) < bones.size()) {
                    vertex.skin.add(bones[static_cast<std::size_t>(joint)], weight);
                }
            }
            vertex.skin.normalize();
            mesh.vertices.push_back(vertex);
        }
    }
    return mesh;
}

} // namespace

Material milkShapeMaterial(std::string name, const Vec3& diffuse, double shininess, double opacity,
                           std::string texture) {
    // An opacity of exactly 0 comes from exporters that took the field for transparency.
    return {.name = std::move(name),
            .color = glm::clamp(diffuse, 0.0, 1.0),
            .opacity = opacity > 0 ? saturate(opacity) : 1,
            .roughness = glm::mix(0.9, 0.4, saturate(shininess / 128)),
            .texture = {std::move(texture)}};
}

Model toModel(const MilkShapeData& data) {
    Model model;
    const std::vector<BoneIndex> bones = addJoints(model.skeleton, data.joints);
    if (Animation timeline = timelineOf(data, bones); !timeline.tracks.empty()) {
        model.animations.push_back(std::move(timeline));
    }
    model.materials = data.materials;
    model.materials.push_back({.name = "default"});
    // Some files carry their skin but assign it to nothing, leaving that to the game.
    const bool noneAssigned = std::ranges::all_of(data.groups, [](const auto& group) { return group.material < 0; });
    for (const MilkShapeData::Group& group : data.groups) {
        model.meshes.push_back(meshOf(group, data, bones));
        model.meshes.back().pieces = {{model.nodes.size()}};
        model.nodes.push_back({group.name});
        model.meshes.back().material =
            std::min(static_cast<std::size_t>(noneAssigned ? 0 : group.material), data.materials.size());
    }
    return model;
}

} // namespace hitmark
