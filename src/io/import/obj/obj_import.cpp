#include "io/import/obj/obj_import.h"

#include "base/limits.h"
#include "base/text.h"
#include "geometry/crease.h"
#include "geometry/surface.h"
#include "io/import/obj/mtl_import.h"
#include "io/import/obj/obj_data.h"

#include <set>
#include <span>

namespace hitmark {

namespace {

class MtlFinder {
public:
    explicit MtlFinder(const LibraryReader& read) : m_read(read) {}

    bool addFile(const std::string& name) {
        const std::optional<std::string> bytes = found.contains(name) ? "" : m_read(name);
        if (bytes) {
            found.insert(name);
            readMtl(*bytes, std::string_view(name).substr(0, name.find_last_of("/\\") + 1), library);
        }
        return bytes.has_value();
    }

    /// One name with spaces in it, or several names, in quotes or not.
    void addFiles(std::string_view names) {
        if (addFile(std::string(trim(names, "\"'")))) {
            return;
        }
        std::string name;
        const std::vector<std::string_view> words = split(names, whitespace);
        for (std::size_t i = 0; i < words.size(); ++i) {
            name += (name.empty() ? "" : " ") + std::string(trim(words[i], "\"'"));
            if (lowerCase(name).ends_with(".mtl") || i + 1 == words.size()) {
                if (!addFile(name)) {
                    missing.push_back(name);
                }
                name.clear();
            }
        }
    }

    MtlLibrary library;
    std::set<std::string> found;
    std::vector<std::string> missing;

private:
    const LibraryReader& m_read;
};

/// Makes a vertex of each distinct corner, and triangles of the faces.
class ObjMesher {
public:
    ObjMesher(const ObjData& data, const std::vector<MtlMaterial>& materials)
        : m_data(data), m_materials(materials), m_meshes(materials.size()), m_lastMade(data.positions.size() + 1) {
        const auto isByte = [](const glm::vec4& color) { return std::max({color.r, color.g, color.b}) > 1.5F; };
        m_colorRange = std::ranges::any_of(data.colors, isByte) ? 255 : 1;
    }

    std::vector<Mesh> build() {
        const ObjData::Corner* corners = m_data.corners.data();
        for (const ObjData::Face& face : m_data.faces) {
            Mesh& mesh = m_meshes[face.material];
            mesh.material = face.material;
            if (mesh.pieces.empty() || mesh.pieces.back().node != face.node) {
                mesh.pieces.push_back({face.node, mesh.indices.size()});
            }
            m_polygon.clear();
            for (const ObjData::Corner& corner : std::span(corners, face.corners)) {
                m_polygon.push_back(vertexFor(corner, face.material));
            }
            addPolygon(mesh, face.line);
            corners += face.corners;
        }
        for (Mesh& mesh : m_meshes) {
            if (!mesh.colors.empty()) {
                mesh.colors.resize(mesh.vertices.size(), glm::vec4(1));
            }
            addCreasedNormals(mesh, glm::radians(50.0));
        }
        return std::move(m_meshes);
    }

private:
    /// The vertices that were made from one position form a chain.
    struct Made {
        ObjData::Corner corner{};
        std::uint32_t material = 0;
        std::uint32_t vertex = 0;
        std::uint32_t before = 0; ///< 0 ends the chain.
    };

    std::uint32_t vertexFor(const ObjData::Corner& corner, std::uint32_t material) {
        // Past this it is quicker to make the vertex again than to look for it.
        int looksLeft = 16;
        const auto [position, uv, normal] = corner;
        for (std::uint32_t i = m_lastMade[position]; i != 0 && looksLeft-- > 0; i = m_made[i].before) {
            if (m_made[i].corner == corner && m_made[i].material == material) {
                return m_made[i].vertex;
            }
        }
        Mesh& mesh = m_meshes[material];
        const auto index = static_cast<std::uint32_t>(mesh.vertices.size());
        m_made.push_back({corner, material, index, m_lastMade[position]});
        m_lastMade[position] = static_cast<std::uint32_t>(m_made.size() - 1);

        // A face that names normals or texture coordinates which the file lacks still has a shape.
        Vertex& vertex = mesh.vertices.emplace_back(Vertex{m_data.positions[position - 1]});
        if (normal > 0 && normal <= m_data.normals.size()) {
            vertex.normal = m_data.normals[normal - 1];
        }
        const Vec2 written = uv > 0 && uv <= m_data.uvs.size() ? Vec2(m_data.uvs[uv - 1]) : Vec2(0);
        const Vec2 tiled = m_materials[material].uvOffset + m_materials[material].uvScale * written;
        vertex.uv = {tiled.x, 1 - tiled.y};
        if (position <= m_data.colors.size() && m_data.colors[position - 1].a > 0) {
            mesh.colors.resize(mesh.vertices.size(), glm::vec4(1));
            const Vec3 color = glm::clamp(Vec3(m_data.colors[position - 1]) / m_colorRange, 0.0, 1.0);
            mesh.colors.back() = {srgbToLinear(color), 1};
        }
        return index;
    }

    void addPolygon(Mesh& mesh, int line) const {
        const auto at = [&](std::size_t i) { return Vec3(mesh.vertices[m_polygon[i]].position); };
        const auto fanNormal = [&](std::size_t i) { return glm::cross(at(i) - at(0), at(i + 1) - at(0)); };
        Vec3 normal(0);
        for (std::size_t i = 1; m_polygon.size() > 3 && i + 1 < m_polygon.size(); ++i) {
            normal += fanNormal(i);
        }
        bool fanFolds = false;
        for (std::size_t i = 1; m_polygon.size() > 3 && i + 1 < m_polygon.size(); ++i) {
            fanFolds = fanFolds || glm::dot(fanNormal(i), normal) < -1e-9 * glm::dot(normal, normal);
        }
        if (!fanFolds) {
            for (std::size_t i = 1; i + 1 < m_polygon.size(); ++i) {
                mesh.addTriangle(m_polygon[0], m_polygon[i], m_polygon[i + 1]);
            }
            return;
        }
        limits::require(m_polygon.size(), limits::concaveCorners, "corners on one concave face", line);
        const Quat toPlane = glm::conjugate(facing(unitOr(normal, unitZ)));
        std::vector<Vec2> outline;
        outline.reserve(m_polygon.size());
        for (std::size_t i = 0; i < m_polygon.size(); ++i) {
            outline.emplace_back(toPlane * at(i));
        }
        for (const auto& [a, b, c] : triangulate(outline)) {
            mesh.addTriangle(m_polygon[a], m_polygon[b], m_polygon[c]);
        }
    }

    const ObjData& m_data;
    const std::vector<MtlMaterial>& m_materials;
    std::vector<Mesh> m_meshes;
    std::vector<Made> m_made{{}};
    std::vector<std::uint32_t> m_lastMade; ///< By the position's number.
    std::vector<std::uint32_t> m_polygon;
    double m_colorRange = 1;
};

} // namespace

Model importObj(std::string_view bytes, const LibraryReader& readLibrary, const std::string& namesake,
                std::vector<std::string>& warnings) {
    const ObjData data = parseObj(bytes, warnings);
    MtlFinder finder(readLibrary);
    for (const std::string& names : data.libraries) {
        finder.addFiles(names);
    }
    // A pair of files that was renamed still has the old name inside.
    if (finder.found.empty() && !finder.missing.empty() && finder.addFile(namesake)) {
        finder.missing.clear();
    }
    for (const std::string& library : finder.missing) {
        warnings.push_back("cannot find the material library '" + library + "'");
    }
    Model model{.nodes = data.nodes};
    std::vector<MtlMaterial> materials;
    for (const std::string& name : data.materials) {
        const auto found = finder.library.find(name);
        const MtlMaterial grey{{.name = name.empty() ? "DefaultMaterial" : name, .color = Vec3(0.6)}};
        model.materials.push_back(
            materials.emplace_back(found == finder.library.end() ? grey : found->second).material);
    }
    model.meshes = ObjMesher(data, materials).build();
    return model;
}

} // namespace hitmark
