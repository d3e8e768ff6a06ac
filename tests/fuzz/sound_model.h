#pragma once

#include "fuzz/fuzzing.h"
#include "rig/skeleton/model.h"

namespace hitmark::test {

/// What the renderer and the stage take on trust.
inline void expectSound(const Model& model) {
    for (const Mesh& mesh : model.meshes) {
        expect(mesh.material < model.materials.size(), "a mesh's material exists");
        expect(mesh.indices.size() % 3 == 0, "triangles are whole");
        for (const std::uint32_t index : mesh.indices) {
            expect(index < mesh.vertices.size(), "a triangle's vertices exist");
        }
        for (const Vertex& vertex : mesh.vertices) {
            for (std::size_t i = 0; i < vertex.skin.bones.size(); ++i) {
                expect(vertex.skin.weights[i] >= 0, "weights are not negative");
                expect(vertex.skin.weights[i] == 0 || vertex.skin.bones[i] < model.skeleton.size(),
                       "a vertex's bones exist");
            }
        }
    }
    for (BoneIndex bone = 0; bone < model.skeleton.size(); ++bone) {
        expect(model.skeleton[bone].parent == noBone || model.skeleton[bone].parent < bone, "parents come first");
    }
    for (const Animation& animation : model.animations) {
        expect(animation.duration >= 0 && std::isfinite(animation.duration), "a duration is a length of time");
        for (const BoneTrack& track : animation.tracks) {
            const Vec3 position = track.position.at(animation.duration / 2, Vec3(0));
            const Quat rotation = track.rotation.at(animation.duration / 2, noRotation);
            expect(std::isfinite(position.x + position.y + position.z + glm::length(rotation)), "poses are finite");
        }
    }
}

} // namespace hitmark::test
