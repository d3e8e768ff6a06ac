#include "geometry/mesh.h"

#include "base/transform.h"

namespace hitmark {

namespace {

/// Calls `visit` with each list that has an entry for every vertex, of `first` and of all `others` together.
template <class Visit, class... Others>
void forEachVertexList(const Visit& visit, Mesh& first, const Others&... others) {
    visit(first.vertices, others.vertices...);
    visit(first.colors, others.colors...);
    visit(first.tangents, others.tangents...);
    for (std::size_t set = 0; set < first.uvSets.size(); ++set) {
        visit(first.uvSets[set], others.uvSets[set]...);
    }
    for (std::size_t target = 0; target < first.morphs.size(); ++target) {
        visit(first.morphs[target].positions, others.morphs[target].positions...);
        visit(first.morphs[target].normals, others.morphs[target].normals...);
    }
}

} // namespace

void Influences::add(std::size_t bone, double weight) {
    if (!(weight > 1e-6) || !std::isfinite(static_cast<float>(weight))) {
        return;
    }
    std::size_t slot = 0;
    while (slot + 1 < bones.size() && weights[slot] > 0 && bones[slot] != bone) {
        ++slot;
    }
    if (bones[slot] == bone) {
        weights[slot] += static_cast<float>(weight);
    } else if (weight > weights[slot]) {
        bones[slot] = static_cast<std::uint16_t>(bone);
        weights[slot] = static_cast<float>(weight);
    }
    for (; slot > 0 && weights[slot] > weights[slot - 1]; --slot) {
        std::swap(weights[slot], weights[slot - 1]);
        std::swap(bones[slot], bones[slot - 1]);
    }
}

void Influences::normalize() {
    const float total = weights[0] + weights[1] + weights[2] + weights[3];
    for (float& weight : weights) {
        weight = total > 0 ? weight / total : 0;
    }
}

void Mesh::addTriangle(std::size_t a, std::size_t b, std::size_t c) {
    for (const std::size_t corner : {a, b, c}) {
        indices.push_back(static_cast<std::uint32_t>(corner));
    }
}

void Mesh::gatherVertices(const std::vector<std::uint32_t>& sources) {
    const auto gather = [&]<class T>(std::vector<T>& list) {
        std::vector<T> gathered(list.empty() ? 0 : sources.size());
        for (std::size_t i = 0; i < gathered.size(); ++i) {
            gathered[i] = list[sources[i]];
        }
        list = std::move(gathered);
    };
    forEachVertexList(gather, *this);
}

void Mesh::dropUnusedVertices() {
    std::vector<bool> isUsed(vertices.size());
    for (const std::uint32_t index : indices) {
        isUsed[index] = true;
    }
    std::vector<std::uint32_t> kept;
    std::vector<std::uint32_t> newIndex(vertices.size());
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        newIndex[vertex] = static_cast<std::uint32_t>(kept.size());
        if (isUsed[vertex]) {
            kept.push_back(vertex);
        }
    }
    for (std::uint32_t& index : indices) {
        index = newIndex[index];
    }
    gatherVertices(kept);
}

void Mesh::append(const Mesh& other) {
    for (const std::uint32_t index : other.indices) {
        indices.push_back(index + static_cast<std::uint32_t>(vertices.size()));
    }
    forEachVertexList([](auto& own, const auto& added) { own.insert(own.end(), added.begin(), added.end()); }, *this,
                      other);
}

std::vector<Vertex> Mesh::morphed(const std::vector<double>& weights) const {
    std::vector<Vertex> result = vertices;
    for (std::size_t target = 0; target < std::min(morphs.size(), weights.size()); ++target) {
        const auto weight = static_cast<float>(weights[target]);
        for (std::size_t i = 0; weight != 0 && i < morphs[target].positions.size(); ++i) {
            result[i].position += morphs[target].positions[i] * weight;
            result[i].normal += morphs[target].normals[i] * weight;
        }
    }
    return result;
}

void completeNormals(Mesh& mesh) {
    std::vector<Vec3> fromFaces(mesh.vertices.size(), Vec3(0));
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return Vec3(mesh.vertices[mesh.indices[i + k]].position); };
        const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t k = 0; k < 3; ++k) {
            fromFaces[mesh.indices[i + k]] += normal;
        }
    }
    for (std::size_t i = 0; i < fromFaces.size(); ++i) {
        const Vec3 given(mesh.vertices[i].normal);
        const Vec3 fallback = unitOr(fromFaces[i], unitY);
        mesh.vertices[i].normal = std::isfinite(glm::length(given)) ? unitOr(given, fallback) : fallback;
    }
}

void transformMesh(Mesh& mesh, const Mat4& matrix) {
    const double determinant = glm::determinant(Mat3(matrix));
    const Mat3 forNormals = determinant == 0 ? Mat3(1) : glm::transpose(glm::inverse(Mat3(matrix)));
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = transformPoint(matrix, vertex.position);
        vertex.normal = unitOr(forNormals * Vec3(vertex.normal), Vec3(vertex.normal));
    }
    for (glm::vec4& tangent : mesh.tangents) {
        tangent = {unitOr(Mat3(matrix) * Vec3(tangent), unitX), determinant < 0 ? -tangent.w : tangent.w};
    }
    for (MorphTarget& target : mesh.morphs) {
        for (std::size_t i = 0; i < target.positions.size(); ++i) {
            target.positions[i] = Mat3(matrix) * Vec3(target.positions[i]);
            target.normals[i] = forNormals * Vec3(target.normals[i]) * std::cbrt(std::abs(determinant));
        }
    }
    for (std::size_t i = 0; determinant < 0 && i + 2 < mesh.indices.size(); i += 3) {
        std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    }
}

} // namespace hitmark
