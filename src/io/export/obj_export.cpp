#include "io/export/obj_export.h"

#include <fmt/format.h>

namespace hitmark {

std::vector<Mesh> posedMeshes(const Model& model, const std::vector<Mat4>& boneMatrices, const Mat4& placement,
                              const std::vector<double>& morphWeights) {
    const std::vector<Mat4> skin = model.skinMatrices(boneMatrices);
    std::vector<Mesh> posed;
    for (const Mesh& mesh : model.meshes) {
        posed.push_back({.vertices = mesh.morphed(morphWeights),
                         .indices = mesh.indices,
                         .material = mesh.material,
                         .colors = mesh.colors});
        for (Vertex& vertex : posed.back().vertices) {
            Mat4 blended(vertex.skin.empty() ? 1 : 0);
            for (std::size_t i = 0; i < vertex.skin.bones.size() && vertex.skin.weights[i] > 0; ++i) {
                blended += skin[vertex.skin.bones[i]] * double{vertex.skin.weights[i]};
            }
            const Mat4 matrix = placement * blended;
            const Mat3 m(matrix);
            vertex.position = transformPoint(matrix, vertex.position);
            vertex.normal = unitOr(Mat3(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])) *
                                       Vec3(vertex.normal),
                                   unitY);
        }
    }
    return posed;
}

void ObjWriter::startObject(const std::string& name) {
    addLine("o " + name);
    m_places.clear();
}

void ObjWriter::addMesh(const Mesh& mesh) {
    const std::vector<std::uint32_t>& indices = mesh.indices;
    auto out = std::back_inserter(m_text);
    std::vector<std::size_t> placeOf;
    for (const auto& [position, normal, uv, skin] : mesh.vertices) {
        const glm::vec3 color = mesh.colors.empty() ? Vec3(1) : linearToSrgb(Vec3(mesh.colors[placeOf.size()]));
        const auto [place, isNew] = m_places.emplace(
            std::array{position.x, position.y, position.z, color.r, color.g, color.b}, m_placeCount + 1);
        placeOf.push_back(place->second);
        if (isNew) {
            ++m_placeCount;
            fmt::format_to(out, "v {} {} {}{}\n", position.x, position.y, position.z,
                           mesh.colors.empty() ? "" : fmt::format(" {:.4f} {:.4f} {:.4f}", color.r, color.g, color.b));
        }
        fmt::format_to(out, "vt {} {}\nvn {} {} {}\n", uv.x, 1 - uv.y, normal.x, normal.y, normal.z);
    }
    for (std::size_t i = 0; i < indices.size(); ++i) {
        fmt::format_to(out, "{0} {1}/{2}/{2}{3}", i % 3 == 0 ? "f" : "", placeOf[indices[i]],
                       m_normalCount + 1 + indices[i], i % 3 == 2 ? "\n" : "");
    }
    m_normalCount += mesh.vertices.size();
}

std::string writeObj(const Model& model, const std::string& name, double shape) {
    ObjWriter writer;
    writer.startObject(name);
    for (const Mesh& mesh : model.meshes) {
        writer.addMesh({mesh.morphed(model.weightsOfShape(shape)), mesh.indices});
    }
    return writer.text();
}

} // namespace hitmark
