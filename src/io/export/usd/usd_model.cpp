#include "io/export/usd/usd_model.h"

#include "io/export/usd/usd_material.h"

namespace hitmark {

namespace {

constexpr std::string_view forEachVertex = R"(interpolation = "vertex")";

/// That of its node if it has only one, and else that of its material.
std::string usdNameOf(const Model& model, const Mesh& mesh) {
    const std::string node = mesh.pieces.size() == 1 ? model.nodes[mesh.pieces.front().node].name : "";
    const std::string& name = node.empty() ? model.materials[mesh.material].name : node;
    return name.empty() ? "mesh" : name;
}

/// USD counts from the bottom of the image.
std::string usdCoordinates(const glm::vec2& uv) {
    return usdTuple(glm::vec2(uv.x, 1 - uv.y));
}

std::vector<std::size_t> verticesMovedBy(const MorphTarget& target) {
    std::vector<std::size_t> moved;
    for (std::size_t i = 0; i < target.positions.size(); ++i) {
        if (target.positions[i] != glm::vec3(0) || (!target.normals.empty() && target.normals[i] != glm::vec3(0))) {
            moved.push_back(i);
        }
    }
    return moved;
}

} // namespace

UsdModel::UsdModel(const BakedActor& first, std::string path, const UsdNames& reserved)
    : m_model(first.performer.model), m_color(first.performer.color), m_path(std::move(path)) {
    UsdNames names(&reserved);
    if (UsdSkeleton::isNeededBy(*m_model)) {
        m_skeleton.emplace(first, names);
    }
    for (const Mesh& mesh : m_model->meshes) {
        m_meshNames.push_back(names.add(usdNameOf(*m_model, mesh)));
        m_fadingNames.push_back(names.add(m_meshNames.back() + "_fading"));
    }
}

void UsdModel::write(UsdText& out) const {
    out.open(m_skeleton ? "def SkelRoot" : "def Xform", m_path.substr(m_path.rfind('/') + 1));
    if (m_skeleton) {
        m_skeleton->write(out, m_path);
    }
    for (std::size_t i = 0; i < m_model->meshes.size(); ++i) {
        writeMesh(out, i);
    }
    out.close();
}

void UsdModel::writeMesh(UsdText& out, std::size_t index) const {
    const Mesh& mesh = m_model->meshes[index];
    const std::vector<Vertex>& vertices = mesh.vertices;
    out.open(
        "def Mesh", m_meshNames[index],
        fmt::format(R"(prepend apiSchemas = ["MaterialBindingAPI"{}])", m_skeleton ? R"(, "SkelBindingAPI")" : ""));
    out.line("uniform token subdivisionScheme = \"none\"");
    out.line("uniform bool doubleSided = {}", !m_model->materials[mesh.material].isOneSided);
    Bounds extent;
    for (const Vertex& vertex : vertices) {
        extent.add(Vec3(vertex.position));
    }
    out.line("float3[] extent = [{}, {}]", usdTuple(glm::vec3(extent.min)), usdTuple(glm::vec3(extent.max)));
    out.array("int[] faceVertexCounts", mesh.triangleCount(), [](std::size_t /*face*/) { return "3"; });
    out.array("int[] faceVertexIndices", mesh.indices.size(),
              [&](std::size_t i) { return std::to_string(mesh.indices[i]); });
    out.array("point3f[] points", vertices.size(), [&](std::size_t i) { return usdTuple(vertices[i].position); });
    out.array(
        "normal3f[] normals", vertices.size(), [&](std::size_t i) { return usdTuple(vertices[i].normal); },
        forEachVertex);
    writeSurface(out, mesh);
    if (m_skeleton) {
        writeSkin(out, mesh);
        writeShapes(out, mesh, m_path + "/" + m_meshNames[index]);
    }
    out.close();
}

void UsdModel::writeSurface(UsdText& out, const Mesh& mesh) const {
    const UsdLook look(*m_model, mesh, m_color);
    const std::vector<UsdMap> maps = usdMapsOf(look.material);
    const auto writePrimvar = [&](std::string_view type, std::string_view name, const UsdValueAt& valueAt) {
        out.array(fmt::format("{}[] primvars:{}", type, name), mesh.vertices.size(), valueAt, forEachVertex);
    };
    if (!maps.empty() || std::ranges::any_of(mesh.vertices, [](const Vertex& v) { return v.uv != glm::vec2(0); })) {
        writePrimvar("texCoord2f", "st", [&](std::size_t i) { return usdCoordinates(mesh.vertices[i].uv); });
    }
    for (const UsdMap& map : maps) {
        if (const std::string name = map.coordinatesOn(mesh); name != "st") {
            writePrimvar("texCoord2f", name,
                         [&](std::size_t i) { return usdCoordinates(map.mapping.uvOf(mesh.uvSets, i)); });
        }
    }
    if (!mesh.colors.empty()) {
        writePrimvar("color3f", "displayColor",
                     [&](std::size_t i) { return usdTuple(glm::vec3(mesh.colors[i]) * glm::vec3(look.color)); });
    }
    if (look.material.alpha != Material::Alpha::Opaque &&
        std::ranges::any_of(mesh.colors, [](const glm::vec4& color) { return color.a < 1; })) {
        writePrimvar("float", "displayOpacity",
                     [&](std::size_t i) { return usdNumber(mesh.colors[i].a * look.material.opacity); });
    }
}

void UsdModel::writeSkin(UsdText& out, const Mesh& mesh) const {
    std::size_t slots = 1;
    for (const Vertex& vertex : mesh.vertices) {
        while (slots < vertex.skin.weights.size() && vertex.skin.weights[slots] > 0) {
            ++slots;
        }
    }
    const auto skinAt = [&](std::size_t i) -> const Influences& { return mesh.vertices[i / slots].skin; };
    const std::string metadata = fmt::format("elementSize = {}; {}", slots, forEachVertex);
    out.line("rel skel:skeleton = <{}/{}>", m_path, m_skeleton->name());
    out.line("matrix4d primvars:skel:geomBindTransform = {}", usdMatrix(Mat4(1)));
    out.array(
        "int[] primvars:skel:jointIndices", slots * mesh.vertices.size(),
        [&](std::size_t i) { return std::to_string(m_skeleton->jointOf(skinAt(i), i % slots)); }, metadata);
    out.array(
        "float[] primvars:skel:jointWeights", slots * mesh.vertices.size(),
        [&](std::size_t i) {
            return usdNumber(i % slots == 0 && skinAt(i).empty() ? 1 : skinAt(i).weights[i % slots]);
        },
        metadata);
}

void UsdModel::writeShapes(UsdText& out, const Mesh& mesh, const std::string& meshPath) const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(mesh.morphs.size(), m_model->morphNames.size()); ++i) {
        const MorphTarget& target = mesh.morphs[i];
        const std::vector<std::size_t> moved = verticesMovedBy(target);
        if (moved.empty()) {
            continue;
        }
        names.push_back(m_skeleton->nameOfShape(i));
        out.open("def BlendShape", names.back());
        out.array("uniform int[] pointIndices", moved.size(), [&](std::size_t k) { return std::to_string(moved[k]); });
        out.array("uniform vector3f[] offsets", moved.size(),
                  [&](std::size_t k) { return usdTuple(target.positions[moved[k]]); });
        if (!target.normals.empty()) {
            out.array("uniform vector3f[] normalOffsets", moved.size(),
                      [&](std::size_t k) { return usdTuple(target.normals[moved[k]]); });
        }
        out.close();
    }
    if (!names.empty()) {
        out.array("uniform token[] skel:blendShapes", names.size(), [&](std::size_t i) { return usdString(names[i]); });
        out.array("rel skel:blendShapeTargets", names.size(),
                  [&](std::size_t i) { return fmt::format("<{}/{}>", meshPath, names[i]); });
    }
}

} // namespace hitmark
