#include "io/export/fbx/fbx_geometry.h"

#include <glm/gtc/type_ptr.hpp>

namespace hitmark {

namespace {

template <glm::length_t Width, class T>
void appendDoubles(std::vector<double>& values, const glm::vec<Width, T>& vector, double factor = 1) {
    for (glm::length_t i = 0; i < Width; ++i) {
        values.push_back(vector[i] * factor);
    }
}

/// `read` is given a mesh and one of its vertices.
template <class Read>
FbxArray packEachVertex(const Model& model, const Read& read) {
    std::vector<double> values;
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            appendDoubles(values, read(mesh, i));
        }
    }
    return FbxArray(values);
}

} // namespace

FbxArray fbxArrayOf(const Mat4& matrix) {
    return FbxArray(std::vector(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16));
}

FbxGeometry::FbxGeometry(const Model& model) : m_model(model) {
    packVertices();
    packTriangles();
    packWeights();
    for (std::size_t target = 0; target < model.morphNames.size(); ++target) {
        m_shapes.push_back(packShape(target));
    }
}

void FbxGeometry::packVertices() {
    m_positions = packEachVertex(
        m_model, [](const Mesh& mesh, std::size_t i) { return Vec3(mesh.vertices[i].position) * fbxUnitsInMetre; });
    m_normals = packEachVertex(m_model, [](const Mesh& mesh, std::size_t i) { return mesh.vertices[i].normal; });
    m_uvs = packEachVertex(m_model, [](const Mesh& mesh, std::size_t i) {
        return Vec2(mesh.vertices[i].uv.x, 1.0 - mesh.vertices[i].uv.y);
    });
    if (std::ranges::any_of(m_model.meshes, [](const Mesh& mesh) { return !mesh.colors.empty(); })) {
        m_colors = packEachVertex(m_model, [](const Mesh& mesh, std::size_t i) {
            return mesh.colors.empty() ? Vec4(1) : Vec4(linearToSrgb(Vec3(mesh.colors[i])), mesh.colors[i].a);
        });
    }
}

void FbxGeometry::packTriangles() {
    std::map<std::size_t, std::int32_t> slots;
    std::vector<std::int32_t> corners;
    std::vector<std::int32_t> slotOfPolygon;
    std::size_t firstVertex = 0;
    for (const Mesh& mesh : m_model.meshes) {
        const auto [slot, isNew] = slots.emplace(mesh.material, m_materials.size());
        if (isNew) {
            m_materials.push_back(mesh.material);
        }
        slotOfPolygon.insert(slotOfPolygon.end(), mesh.triangleCount(), slot->second);
        for (const std::uint32_t index : mesh.indices) {
            corners.push_back(static_cast<std::int32_t>(firstVertex + index));
        }
        firstVertex += mesh.vertices.size();
    }
    m_corners = FbxArray(corners);
    // A polygon ends with the complement of its last index.
    for (std::size_t i = 2; i < corners.size(); i += 3) {
        corners[i] = ~corners[i];
    }
    m_polygons = FbxArray(corners);
    m_materialOfPolygon = FbxArray(m_materials.size() == 1 ? std::vector<std::int32_t>{0} : slotOfPolygon);
}

void FbxGeometry::packWeights() {
    m_weights.resize(m_model.skeleton.size() + 1);
    if (!m_model.isSkinned()) {
        return;
    }
    std::vector<std::vector<std::int32_t>> vertices(m_weights.size());
    std::vector<std::vector<double>> amounts(m_weights.size());
    std::int32_t index = 0;
    const auto weigh = [&](std::size_t joint, double amount) {
        // A file may name one bone twice for a vertex.
        if (vertices[joint].empty() || vertices[joint].back() != index) {
            vertices[joint].push_back(index);
            amounts[joint].push_back(0);
        }
        amounts[joint].back() += amount;
    };
    for (const Mesh& mesh : m_model.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            if (vertex.skin.empty()) {
                weigh(0, 1);
            }
            for (std::size_t i = 0; i < vertex.skin.bones.size() && vertex.skin.weights[i] > 0; ++i) {
                weigh(std::size_t{vertex.skin.bones[i]} + 1, vertex.skin.weights[i]);
            }
            ++index;
        }
    }
    for (std::size_t joint = 0; joint < m_weights.size(); ++joint) {
        if (!vertices[joint].empty()) {
            m_weights[joint] = Weights{FbxArray(vertices[joint]), FbxArray(amounts[joint])};
        }
    }
}

FbxGeometry::Shape FbxGeometry::packShape(std::size_t target) const {
    std::vector<std::int32_t> vertices;
    std::vector<double> positions;
    std::vector<double> normals;
    std::int32_t index = 0;
    for (const Mesh& mesh : m_model.meshes) {
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i, ++index) {
            const auto deltaOf = [&](std::vector<glm::vec3> MorphTarget::* part) {
                const bool hasDelta = target < mesh.morphs.size() && i < (mesh.morphs[target].*part).size();
                return hasDelta ? (mesh.morphs[target].*part)[i] : glm::vec3(0);
            };
            const glm::vec3 position = deltaOf(&MorphTarget::positions);
            const glm::vec3 normal = deltaOf(&MorphTarget::normals);
            // The first vertex is always there, as importers refuse a shape with none.
            if (index == 0 || position != glm::vec3(0) || normal != glm::vec3(0)) {
                vertices.push_back(index);
                appendDoubles(positions, position, fbxUnitsInMetre);
                appendDoubles(normals, normal);
            }
        }
    }
    return {FbxArray(vertices), FbxArray(positions), FbxArray(normals)};
}

FbxId FbxGeometry::addMesh(FbxDocument& document, std::string_view name) const {
    std::vector<std::string_view> elements;
    const auto openElement = [&](std::string_view type, std::string_view label, std::string_view mapping,
                                 std::string_view reference) {
        elements.push_back(type);
        document.open(type, 0);
        document.leaf("Version", 101);
        document.leaf("Name", label);
        document.leaf("MappingInformationType", mapping);
        document.leaf("ReferenceInformationType", reference);
    };
    const FbxId id = document.openObject({"Geometry", "Geometry"}, name, "Mesh");
    document.leaf("Vertices", m_positions);
    document.leaf("PolygonVertexIndex", m_polygons);
    document.leaf("GeometryVersion", 124);
    openElement("LayerElementNormal", "", "ByVertice", "Direct");
    document.leaf("Normals", m_normals);
    document.close();
    if (m_colors) {
        openElement("LayerElementColor", "colorSet1", "ByPolygonVertex", "IndexToDirect");
        document.leaf("Colors", *m_colors);
        document.leaf("ColorIndex", m_corners);
        document.close();
    }
    openElement("LayerElementUV", "map1", "ByPolygonVertex", "IndexToDirect");
    document.leaf("UV", m_uvs);
    document.leaf("UVIndex", m_corners);
    document.close();
    openElement("LayerElementMaterial", "", m_materials.size() == 1 ? "AllSame" : "ByPolygon", "IndexToDirect");
    document.leaf("Materials", m_materialOfPolygon);
    document.close();
    document.open("Layer", 0);
    document.leaf("Version", 100);
    for (const std::string_view type : elements) {
        document.open("LayerElement");
        document.leaf("Type", type);
        document.leaf("TypedIndex", 0);
        document.close();
    }
    document.close();
    document.close();
    return id;
}

void FbxGeometry::addSkin(FbxDocument& document, FbxId mesh, std::span<const Joint> joints) const {
    const FbxId skin = document.openObject({"Deformer", "Deformer"}, "", "Skin");
    document.leaf("Version", 101);
    document.leaf("Link_DeformAcuracy", 50.0);
    document.leaf("SkinningType", "Linear");
    document.close();
    document.connect(skin, mesh);
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (joints[i].node == 0) {
            continue;
        }
        // A bone that moves no vertex has a cluster too, or an engine would leave it out of the skeleton.
        const FbxId cluster = document.openObject({"Deformer", "SubDeformer"}, "", "Cluster");
        document.leaf("Version", 100);
        document.leaf("UserData", "", "");
        if (const std::optional<Weights>& weights = m_weights[i]) {
            document.leaf("Indexes", weights->vertices);
            document.leaf("Weights", weights->amounts);
        }
        // In the file, unlike in Autodesk's API, this is the mesh's matrix in the bone's frame.
        document.leaf("Transform", fbxArrayOf(glm::inverse(joints[i].bind)));
        document.leaf("TransformLink", fbxArrayOf(joints[i].bind));
        document.close();
        document.connect(cluster, skin);
        document.connect(joints[i].node, cluster);
    }
}

void FbxGeometry::addShapes(FbxDocument& document, FbxCurves& curves, FbxId mesh, const BakedChannel& weights) const {
    if (m_shapes.empty()) {
        return;
    }
    const FbxId deformer = document.openObject({"Deformer", "Deformer"}, "shapes", "BlendShape");
    document.leaf("Version", 100);
    document.close();
    document.connect(deformer, mesh);
    const std::vector<double> rest = m_model.weightsOfShape(0);
    for (std::size_t target = 0; target < m_shapes.size(); ++target) {
        const std::string& name = m_model.morphNames[target];
        const FbxAnimCurve percent = target < weights.width() ? fbxCurveOf(weights, 100, target)
                                                              : FbxAnimCurve{static_cast<float>(100 * rest[target])};
        const FbxId channel = document.openObject({"Deformer", "SubDeformer"}, name, "BlendShapeChannel");
        document.leaf("Version", 100);
        document.open("Properties70");
        document.number("DeformPercent", percent.front(), percent.size() > 1);
        document.close();
        document.leaf("DeformPercent", double{percent.front()});
        document.leaf("FullWeights", FbxArray(std::vector{100.0}));
        document.close();
        document.connect(channel, deformer);

        document.connect(document.openObject({"Geometry", "Geometry"}, name, "Shape"), channel);
        document.leaf("Version", 100);
        document.leaf("Indexes", m_shapes[target].vertices);
        document.leaf("Vertices", m_shapes[target].positions);
        document.leaf("Normals", m_shapes[target].normals);
        document.close();
        if (percent.size() > 1) {
            curves.add(channel, "DeformPercent", percent);
        }
    }
}

} // namespace hitmark
