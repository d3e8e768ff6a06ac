/// Triangle meshes, with their skin weights and morph targets.
#pragma once

#include "base/math.h"

#include <array>
#include <cstdint>
#include <vector>

namespace hitmark {

/// The bones that move a vertex. The weights sum to 1, or are all 0 for a vertex that no bone moves.
struct Influences {
    std::array<std::uint16_t, 4> bones{};
    std::array<float, 4> weights{};

    /// Keeps the four heaviest, heaviest first. Call `normalize` after the last one.
    void add(std::size_t bone, double weight);
    void normalize();
    bool empty() const { return weights[0] == 0; }
};

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0}; ///< From the top left of the image.
    Influences skin;
};

/// What a weight of 1 adds to each vertex.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
};

/// A run of a mesh's triangles that one of the model's nodes shows. It lasts until the next begins.
struct MeshPiece {
    std::size_t node = 0;
    std::size_t firstIndex = 0;
};

/// Triangles, anticlockwise from outside, in one material.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::size_t material = 0;
    /// By the index of the model's morph target; empty for one that leaves this mesh alone.
    std::vector<MorphTarget> morphs;
    std::vector<MeshPiece> pieces; ///< Empty if it has no name.

    // Each of these is empty, or has an entry for every vertex.
    std::vector<glm::vec4> colors;   ///< Linear. They multiply the material's.
    std::vector<glm::vec4> tangents; ///< As glTF has them, and only for a bake.
    /// As the file had them, for a bake, where the material moves or chooses among them. `Vertex::uv` is the result.
    std::vector<std::vector<glm::vec2>> uvSets;

    std::size_t triangleCount() const { return indices.size() / 3; }
    std::vector<Vertex> morphed(const std::vector<double>& weights) const;
    void addTriangle(std::size_t a, std::size_t b, std::size_t c);
    /// Makes vertex i a copy of the present vertex `sources[i]`, with all that belongs to it. Leaves `indices` alone.
    void gatherVertices(const std::vector<std::uint32_t>& sources);
    void dropUnusedVertices();
    /// `other` has the same kinds of vertex data.
    void append(const Mesh& other);
};

/// Makes every normal a unit vector, taking those that are missing from the triangles around them.
void completeNormals(Mesh& mesh);
/// Morph targets too. A mirror turns the triangles over, so that they still face outwards.
void transformMesh(Mesh& mesh, const Mat4& matrix);

} // namespace hitmark
