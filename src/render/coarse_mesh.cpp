#include "render/coarse_mesh.h"
#include "render/holes.h"

#include <meshoptimizer.h>

namespace hitmark {

namespace {

/// For a person, from 4 mm to 13 cm.
double strayOf(const Model& model, int coarseness) {
    return std::ldexp(model.bounds.radius(), coarseness - 9);
}

/// Skinned, since a mesh may be bound in other units than the model's.
std::vector<glm::vec3> restPointsOf(const Model& model, const Mesh& mesh) {
    const std::vector<Mat4> skin = model.skinMatrices(model.skeleton.modelMatrices(model.skeleton.restPose()));
    std::vector<glm::vec3> points;
    points.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) {
        Vec3 point = vertex.skin.empty() ? Vec3(vertex.position) : Vec3(0);
        for (std::size_t i = 0; i < vertex.skin.weights.size() && vertex.skin.weights[i] > 0; ++i) {
            point += transformPoint(skin[vertex.skin.bones[i]], vertex.position) * double{vertex.skin.weights[i]};
        }
        points.emplace_back(point);
    }
    return points;
}

} // namespace

int coarsenessWithin(const Model& model, double error) {
    int coarseness = 0;
    while (coarseness < coarsest && strayOf(model, coarseness + 1) <= error) {
        ++coarseness;
    }
    return coarseness;
}

std::vector<std::uint32_t> coarseIndicesOf(const Model& model, std::size_t mesh, int coarseness) {
    // Collapsing edges keeps seams and shapes, but above this many triangles it would hold up the first draft.
    constexpr std::size_t mostToCollapse = 60'000;
    const Mesh& source = model.meshes[mesh];
    // A straight limb has no error at any count, but needs vertices to bend at.
    const std::size_t fewest = model.isSkinned() ? source.indices.size() >> (coarseness + 1) : 0;
    const std::vector<glm::vec3> points = restPointsOf(model, source);
    const float* first = &points.front().x;
    const double extent = meshopt_simplifyScale(first, points.size(), sizeof(glm::vec3));
    const auto error = static_cast<float>(std::min(strayOf(model, coarseness) / std::max(extent, 1e-9), 0.25));
    std::vector<std::uint32_t> indices(source.indices.size());
    if (source.triangleCount() > mostToCollapse && !model.isSkinned()) {
        indices.resize(meshopt_simplifySloppy(indices.data(), source.indices.data(), indices.size(), first,
                                              points.size(), sizeof(glm::vec3), fewest, error, nullptr));
    } else {
        indices.resize(meshopt_simplify(indices.data(), source.indices.data(), indices.size(), first, points.size(),
                                        sizeof(glm::vec3), fewest, error, 0, nullptr));
    }
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), points.size());
    return indices;
}

ModelPtr silhouetteOf(const Model& model) {
    // A body's morphs are of its face.
    const bool changesShape = !model.morphNames.empty() && !model.skeleton.isHumanoid;
    if (model.meshes.empty() || changesShape || std::ranges::any_of(model.materials, hasHoles)) {
        return nullptr;
    }
    Mesh whole;
    for (const Mesh& mesh : model.meshes) {
        for (const std::uint32_t index : mesh.indices) {
            whole.indices.push_back(static_cast<std::uint32_t>(whole.vertices.size()) + index);
        }
        for (const Vertex& vertex : mesh.vertices) {
            whole.vertices.push_back({.position = vertex.position, .skin = vertex.skin});
        }
    }
    meshopt_generateShadowIndexBuffer(whole.indices.data(), whole.indices.data(), whole.indices.size(),
                                      whole.vertices.data(), whole.vertices.size(), sizeof(Vertex), sizeof(Vertex));
    whole.dropUnusedVertices();
    return std::make_shared<const Model>(Model{
        .meshes = {std::move(whole)}, .materials = {Material()}, .skeleton = model.skeleton, .bounds = model.bounds});
}

} // namespace hitmark
