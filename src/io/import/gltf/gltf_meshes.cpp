#include "io/import/gltf/gltf_meshes.h"

#include "base/transform.h"
#include "geometry/crease.h"
#include "io/gltf_material.h"
#include "io/import/gltf/gltf_accessors.h"

namespace hitmark {

namespace {

template <class Vector>
std::vector<Vector> vectorsOf(const AccessorData& data, const Vec4& rest = Vec4(0)) {
    std::vector<Vector> vectors(data.size());
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        vectors[i] = Vector(data.at(i, rest));
    }
    return vectors;
}

void readUvs(const PrimitiveReader& reader, const GltfMaterials::Entry& material, Mesh& mesh) {
    for (AccessorData set; (set = reader.attribute(fmt::format("TEXCOORD_{}", mesh.uvSets.size()))).size() > 0;) {
        mesh.uvSets.push_back(vectorsOf<glm::vec2>(set));
    }
    for (std::size_t i = 0; !mesh.uvSets.empty() && i < mesh.vertices.size(); ++i) {
        mesh.vertices[i].uv = material.mapping.uvOf(mesh.uvSets, i);
    }
    if (material.isPlain) {
        mesh.uvSets.clear();
    }
}

void readSkin(const PrimitiveReader& reader, std::size_t jointCount, Mesh& mesh) {
    for (int set = 0; jointCount > 0; ++set) {
        const AccessorData joints = reader.attribute(fmt::format("JOINTS_{}", set));
        const AccessorData weights = reader.attribute(fmt::format("WEIGHTS_{}", set));
        if (joints.size() == 0 || weights.size() == 0) {
            return;
        }
        for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                const double joint = joints.at(vertex)[i];
                const double weight = weights.at(vertex)[i];
                if (joint >= 0 && joint < static_cast<double>(jointCount)) {
                    mesh.vertices[vertex].skin.add(static_cast<std::size_t>(joint), weight);
                } else if (weight > 0) {
                    throw FileError(fmt::format("a vertex uses joint {}, but its skin has only {}", joint, jointCount));
                }
            }
        }
    }
}

/// Exporters write zeros or NaN for a vertex that was never painted. Left behind, it would hang in the air.
void bindWeightless(const AccessorData& joints, std::size_t jointCount, Mesh& mesh) {
    for (std::size_t vertex = 0; vertex < joints.size(); ++vertex) {
        if (Influences& skin = mesh.vertices[vertex].skin; skin.empty()) {
            const double first = joints.at(vertex).x;
            const std::size_t joint =
                first > 0 && first < static_cast<double>(jointCount) ? static_cast<std::size_t>(first) : 0;
            skin.add(joint, 1.0);
        }
    }
}

} // namespace

bool hasTriangles(const tinygltf::Primitive& primitive) {
    return primitive.attributes.contains("POSITION") && primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
           primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
}

Mesh readPrimitive(const GltfDocument& document, const tinygltf::Primitive& primitive,
                   const GltfMaterials::Entry& material, std::size_t jointCount) {
    const PrimitiveReader reader(document, primitive);
    const AccessorData positions = reader.attribute("POSITION");
    const AccessorData normals = reader.attribute("NORMAL");
    Mesh mesh{.vertices = std::vector<Vertex>(positions.size()),
              .indices = reader.triangles(),
              .material = material.index,
              .colors = vectorsOf<glm::vec4>(reader.attribute("COLOR_0"), Vec4(1)),
              .tangents = vectorsOf<glm::vec4>(reader.attribute("TANGENT"), Vec4(1))};
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        mesh.vertices[i].position = positions.at(i);
        mesh.vertices[i].normal = normals.size() > 0 ? normals.at(i) : Vec4(0);
    }
    readUvs(reader, material, mesh);
    readSkin(reader, jointCount, mesh);
    if (jointCount > 0) {
        bindWeightless(reader.attribute("JOINTS_0"), jointCount, mesh);
    }
    for (std::size_t index = 0; index < primitive.targets.size(); ++index) {
        MorphTarget& target =
            mesh.morphs.emplace_back(MorphTarget{vectorsOf<glm::vec3>(reader.morphAttribute(index, "POSITION")),
                                                 vectorsOf<glm::vec3>(reader.morphAttribute(index, "NORMAL"))});
        target.positions.resize(mesh.vertices.size(), glm::vec3(0));
        target.normals.resize(mesh.vertices.size(), glm::vec3(0));
    }
    // The specification asks for facets where there are no normals.
    addCreasedNormals(mesh, 0);
    // Primitives may share one long list of vertices.
    mesh.dropUnusedVertices();
    return mesh;
}

std::vector<Mat4> instancesOf(const GltfDocument& document, const tinygltf::Node& node) {
    const tinygltf::Value& attributes = fieldOf(extensionIn(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    const auto read = [&](const char* name) {
        return attributes.Has(name) ? readAccessor(document, indexOf(attributes, name)) : AccessorData();
    };
    const AccessorData positions = read("TRANSLATION");
    const AccessorData rotations = read("ROTATION");
    const AccessorData scales = read("SCALE");
    std::vector<Mat4> instances(std::max({positions.size(), rotations.size(), scales.size()}));
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const Vec4 turn = i < rotations.size() ? rotations.at(i) : Vec4(0, 0, 0, 1);
        instances[i] =
            Transform{i < positions.size() ? positions.at(i) : Vec4(0),
                      glm::normalize(Quat(turn.w, turn.x, turn.y, turn.z)), i < scales.size() ? scales.at(i) : Vec4(1)}
                .matrix();
    }
    return instances;
}

} // namespace hitmark
