#include "geometry/crease.h"

#include <bit>
#include <numeric>
#include <span>

namespace hitmark {

namespace {

constexpr std::uint32_t noVertex = std::numeric_limits<std::uint32_t>::max();

/// For each vertex, the first that is in the same place.
std::vector<std::uint32_t> weld(const std::vector<Vertex>& vertices) {
    // Open addressing, since a hash map's allocations would take most of an import's time.
    std::vector<std::uint32_t> table(std::bit_ceil(2 * vertices.size()), noVertex);
    std::vector<std::uint32_t> first(vertices.size());
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        // Adding 0 turns -0 into 0.
        const glm::vec3 place = vertices[vertex].position + 0.0F;
        std::size_t slot = std::hash<std::string_view>()({reinterpret_cast<const char*>(&place), sizeof place});
        for (slot &= table.size() - 1; table[slot] != noVertex && vertices[table[slot]].position != place;) {
            slot = (slot + 1) & (table.size() - 1);
        }
        table[slot] = std::min(table[slot], vertex);
        first[vertex] = table[slot];
    }
    return first;
}

/// The corners of all triangles, grouped by where they are.
class CornerFans {
public:
    explicit CornerFans(const Mesh& mesh) : m_ends(mesh.vertices.size() + 1), m_corners(mesh.indices.size()) {
        const std::vector<std::uint32_t> placeOf = weld(mesh.vertices);
        for (const std::uint32_t vertex : mesh.indices) {
            ++m_ends[placeOf[vertex] + 1];
        }
        std::partial_sum(m_ends.begin(), m_ends.end(), m_ends.begin());
        for (std::uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
            m_corners[m_ends[placeOf[mesh.indices[corner]]]++] = corner;
        }
    }

    /// Empty for a vertex that is not the first in its place.
    std::span<const std::uint32_t> around(std::size_t vertex) const {
        return {m_corners.data() + (vertex == 0 ? 0 : m_ends[vertex - 1]), m_corners.data() + m_ends[vertex]};
    }

private:
    std::vector<std::uint32_t> m_ends;
    std::vector<std::uint32_t> m_corners;
};

std::vector<glm::vec3> faceNormalsOf(const Mesh& mesh) {
    std::vector<glm::vec3> normals(mesh.triangleCount());
    for (std::size_t face = 0; face < normals.size(); ++face) {
        const auto corner = [&](std::size_t k) { return Vec3(mesh.vertices[mesh.indices[3 * face + k]].position); };
        const Vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        const double length = glm::length(normal);
        normals[face] = length > 0 ? normal / length : Vec3(0);
    }
    return normals;
}

} // namespace

void addCreasedNormals(Mesh& mesh, double creaseAngle) {
    std::vector<bool> lacksNormal(mesh.vertices.size());
    for (std::size_t i = 0; i < lacksNormal.size(); ++i) {
        lacksNormal[i] = mesh.vertices[i].normal == glm::vec3(0);
    }
    if (std::ranges::count(lacksNormal, true) == 0) {
        return;
    }
    // A corner looks no further round its fan than this, or the middle of a fine disc would take quadratic time.
    constexpr std::size_t reach = 64;
    const auto leastCosine = static_cast<float>(std::cos(creaseAngle)) - 1e-6F;
    const std::vector<glm::vec3> faceNormals = faceNormalsOf(mesh);
    const CornerFans fans(mesh);
    std::vector<std::uint32_t> sources(mesh.vertices.size());
    std::iota(sources.begin(), sources.end(), 0);
    std::vector<glm::vec3> normals(mesh.vertices.size(), glm::vec3(0));

    for (std::size_t place = 0; place < mesh.vertices.size(); ++place) {
        const std::span<const std::uint32_t> fan = fans.around(place);
        for (std::size_t i = 0; i < fan.size(); ++i) {
            std::uint32_t& vertex = mesh.indices[fan[i]];
            const glm::vec3& own = faceNormals[fan[i] / 3];
            if (!lacksNormal[vertex] || own == glm::vec3(0)) {
                continue;
            }
            const std::size_t from = i - std::min(i, reach);
            glm::vec3 sum(0);
            for (const std::uint32_t other : fan.subspan(from, std::min(fan.size(), i + reach) - from)) {
                if (glm::dot(faceNormals[other / 3], own) >= leastCosine) {
                    sum += faceNormals[other / 3];
                }
            }
            const glm::vec3 normal = glm::normalize(sum);
            if (normals[vertex] == glm::vec3(0)) {
                normals[vertex] = normal;
                continue;
            }
            const std::span<const std::uint32_t> earlier = fan.subspan(from, i - from);
            const auto twin = std::ranges::find_if(earlier, [&](std::uint32_t corner) {
                return sources[mesh.indices[corner]] == vertex &&
                       glm::dot(normals[mesh.indices[corner]], normal) > 1 - 1e-6F;
            });
            if (twin != earlier.end()) {
                vertex = mesh.indices[*twin];
            } else {
                sources.push_back(vertex);
                normals.push_back(normal);
                vertex = static_cast<std::uint32_t>(sources.size() - 1);
            }
        }
    }
    if (sources.size() > mesh.vertices.size()) {
        mesh.gatherVertices(sources);
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (lacksNormal[sources[i]]) {
            mesh.vertices[i].normal = normals[i];
        }
    }
}

} // namespace hitmark
