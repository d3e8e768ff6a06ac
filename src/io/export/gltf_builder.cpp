#include "io/export/gltf_builder.h"

#include "base/result.h"
#include "io/export/gltf_surfaces.h"
#include "io/images.h"

#include <sstream>

namespace hitmark {

namespace {

template <class Read>
std::vector<float> gather(const Mesh& mesh, const Read& read) {
    std::vector<float> values;
    for (const Vertex& vertex : mesh.vertices) {
        const auto value = read(vertex);
        for (int i = 0; i < value.length(); ++i) {
            values.push_back(value[i]);
        }
    }
    return values;
}

} // namespace

GltfBuilder::GltfBuilder() {
    m_gltf.asset.version = "2.0";
    m_gltf.asset.generator = "Hitmark " HITMARK_VERSION;
    m_gltf.buffers.emplace_back();
    m_gltf.scenes.emplace_back().name = "Scene";
    m_gltf.defaultScene = 0;
}

int GltfBuilder::addNode(const std::string& name, const Transform& transform, int parent) {
    const int index = static_cast<int>(m_gltf.nodes.size());
    tinygltf::Node& node = m_gltf.nodes.emplace_back();
    node.name = name;
    const auto& [position, rotation, scale] = transform;
    if (transform != Transform()) {
        const Quat unit = glm::normalize(rotation);
        node.translation = {position.x, position.y, position.z};
        node.rotation = {unit.x, unit.y, unit.z, unit.w};
        node.scale = {scale.x, scale.y, scale.z};
    }
    (parent < 0 ? m_gltf.scenes.front().nodes : m_gltf.nodes[static_cast<std::size_t>(parent)].children)
        .push_back(index);
    return index;
}

int GltfBuilder::meshFor(const Model& model, const std::string& name, const std::optional<Vec3>& color) {
    std::vector<int> materials;
    materials.reserve(model.meshes.size());
    for (const Mesh& mesh : model.meshes) {
        const Material& material = model.materials[mesh.material];
        materials.push_back(materialFor(material, color ? material.tinted(*color) : material.color));
    }
    const auto [entry, isNew] = m_meshes.emplace(std::pair(&model, materials), m_gltf.meshes.size());
    if (isNew) {
        tinygltf::Mesh built;
        built.name = name;
        if (!model.morphNames.empty()) {
            built.weights = model.weightsOfShape(0);
            const tinygltf::Value::Array names(model.morphNames.begin(), model.morphNames.end());
            built.extras = tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(names)}});
        }
        for (std::size_t i = 0; i < model.meshes.size(); ++i) {
            const Mesh& mesh = model.meshes[i];
            if (!m_geometry.contains(&mesh)) {
                m_geometry[&mesh] = geometryOf(mesh, model);
            }
            built.primitives.push_back(m_geometry[&mesh]);
            built.primitives.back().material = materials[i];
        }
        m_gltf.meshes.push_back(std::move(built));
    }
    return entry->second;
}

tinygltf::Primitive GltfBuilder::geometryOf(const Mesh& mesh, const Model& model) {
    constexpr int vertexData = TINYGLTF_TARGET_ARRAY_BUFFER;
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.indices = addAccessor(std::as_bytes(std::span(mesh.indices)), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                                    TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    auto& attributes = primitive.attributes;
    attributes["POSITION"] =
        addFloats(gather(mesh, [](const Vertex& v) { return v.position; }), TINYGLTF_TYPE_VEC3, true, vertexData);
    attributes["NORMAL"] =
        addFloats(gather(mesh, [](const Vertex& v) { return v.normal; }), TINYGLTF_TYPE_VEC3, false, vertexData);
    const auto addList = [&]<class Vector>(const std::string& name, const std::vector<Vector>& list, int type) {
        if (!list.empty()) {
            attributes[name] = addFloats({&list.front().x, Vector::length() * list.size()}, type, false, vertexData);
        }
    };
    if (mesh.uvSets.empty()) {
        attributes["TEXCOORD_0"] =
            addFloats(gather(mesh, [](const Vertex& v) { return v.uv; }), TINYGLTF_TYPE_VEC2, false, vertexData);
    }
    for (std::size_t set = 0; set < mesh.uvSets.size(); ++set) {
        addList("TEXCOORD_" + std::to_string(set), mesh.uvSets[set], TINYGLTF_TYPE_VEC2);
    }
    addList("COLOR_0", mesh.colors, TINYGLTF_TYPE_VEC4);
    addList("TANGENT", mesh.tangents, TINYGLTF_TYPE_VEC4);
    std::optional<int> zeros;
    for (std::size_t target = 0; target < model.morphNames.size(); ++target) {
        const auto add = [&](std::vector<glm::vec3> MorphTarget::* part) {
            std::vector<glm::vec3> deltas =
                target < mesh.morphs.size() ? mesh.morphs[target].*part : std::vector<glm::vec3>();
            const bool isZero = std::ranges::count(deltas, glm::vec3(0)) == std::ssize(deltas);
            if (isZero && zeros) {
                return *zeros;
            }
            deltas.resize(mesh.vertices.size(), glm::vec3(0));
            const int accessor =
                addFloats({&deltas.front().x, 3 * deltas.size()}, TINYGLTF_TYPE_VEC3, true, vertexData);
            zeros = isZero ? accessor : zeros;
            return accessor;
        };
        primitive.targets.push_back(
            {{"POSITION", add(&MorphTarget::positions)}, {"NORMAL", add(&MorphTarget::normals)}});
    }
    if (model.isSkinned()) {
        std::vector<std::uint16_t> joints;
        std::vector<float> weights;
        for (const Vertex& vertex : mesh.vertices) {
            for (std::size_t i = 0; i < vertex.skin.bones.size(); ++i) {
                joints.push_back(vertex.skin.weights[i] > 0 ? vertex.skin.bones[i] + 1 : 0);
                weights.push_back(i == 0 && vertex.skin.empty() ? 1 : vertex.skin.weights[i]);
            }
        }
        attributes["JOINTS_0"] = addAccessor(std::as_bytes(std::span(joints)), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                                             TINYGLTF_TYPE_VEC4, vertexData);
        attributes["WEIGHTS_0"] = addFloats(weights, TINYGLTF_TYPE_VEC4, false, vertexData);
    }
    return primitive;
}

int GltfBuilder::inverseBindsFor(const Model& model) {
    const auto [entry, isNew] = m_inverseBinds.emplace(&model, 0);
    if (isNew) {
        std::vector<glm::mat4> matrices{glm::mat4(1)};
        for (const Bone& bone : model.skeleton.bones) {
            // Through 4x3, since the validator wants the last row exact.
            matrices.emplace_back(glm::mat4x3(bone.inverseBind));
        }
        entry->second =
            addAccessor(std::as_bytes(std::span(matrices)), TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_MAT4, 0);
    }
    return entry->second;
}

int GltfBuilder::materialFor(const Material& material, const Vec3& color) {
    const auto [entry, isNew] =
        m_materials.emplace(std::pair(&material, std::array{color.r, color.g, color.b}), m_gltf.materials.size());
    if (isNew) {
        m_gltf.materials.push_back(
            gltfMaterialOf(material, color, [this](const Texture& texture) { return textureFor(texture); }));
        for (const std::string& extension : extensionsUsedBy(m_gltf.materials.back())) {
            if (std::ranges::count(m_gltf.extensionsUsed, extension) == 0) {
                m_gltf.extensionsUsed.push_back(extension);
            }
        }
    }
    return entry->second;
}

int GltfBuilder::textureFor(const Texture& texture) {
    const auto [entry, isNew] =
        m_textures.emplace(std::pair(texture.image.get(), texture.sampler), m_gltf.textures.size());
    if (isNew) {
        m_gltf.textures.emplace_back().source = imageFor(*texture.image);
    }
    if (isNew && texture.sampler != Sampler()) {
        m_gltf.textures.back().sampler = static_cast<int>(m_gltf.samplers.size());
        tinygltf::Sampler& sampler = m_gltf.samplers.emplace_back();
        sampler.wrapS = texture.sampler.wrapU;
        sampler.wrapT = texture.sampler.wrapV;
        sampler.magFilter = texture.sampler.magnify;
        sampler.minFilter = texture.sampler.minify;
    }
    return entry->second;
}

int GltfBuilder::imageFor(const Image& image) {
    const auto [entry, isNew] = m_images.emplace(&image, m_gltf.images.size());
    if (isNew) {
        const std::string file = exportedBytesOf(image);
        tinygltf::Image& built = m_gltf.images.emplace_back();
        built.name = "texture" + std::to_string(m_gltf.images.size());
        built.mimeType = exportsAsPng(image) ? "image/png" : "image/jpeg";
        built.bufferView = addView(std::as_bytes(std::span(file)), 0);
    }
    return entry->second;
}

int GltfBuilder::addView(std::span<const std::byte> bytes, int target) {
    std::vector<unsigned char>& data = m_gltf.buffers.front().data;
    tinygltf::BufferView& view = m_gltf.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = target;
    const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
    data.insert(data.end(), first, first + bytes.size());
    data.resize((data.size() + 3) / 4 * 4);
    return static_cast<int>(m_gltf.bufferViews.size()) - 1;
}

int GltfBuilder::addAccessor(std::span<const std::byte> bytes, int componentType, int type, int target) {
    tinygltf::Accessor& accessor = m_gltf.accessors.emplace_back();
    accessor.bufferView = addView(bytes, target);
    accessor.componentType = componentType;
    accessor.type = type;
    accessor.count = bytes.size() / static_cast<std::size_t>(
                                        tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(componentType)) *
                                        tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
    return static_cast<int>(m_gltf.accessors.size()) - 1;
}

int GltfBuilder::addFloats(std::span<const float> values, int type, bool bounded, int target) {
    const int index = addAccessor(std::as_bytes(values), TINYGLTF_COMPONENT_TYPE_FLOAT, type, target);
    if (bounded) {
        tinygltf::Accessor& accessor = m_gltf.accessors.back();
        const std::size_t width = values.size() / accessor.count;
        accessor.minValues.assign(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(width));
        accessor.maxValues = accessor.minValues;
        for (std::size_t i = 0; i < values.size(); ++i) {
            accessor.minValues[i % width] = std::min<double>(accessor.minValues[i % width], values[i]);
            accessor.maxValues[i % width] = std::max<double>(accessor.maxValues[i % width], values[i]);
        }
    }
    return index;
}

std::string GltfBuilder::serialize(bool binary) {
    if (m_gltf.buffers.front().data.empty()) {
        m_gltf.buffers.clear();
    }
    std::ostringstream stream;
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    if (!writer.WriteGltfSceneToStream(&m_gltf, stream, !binary, binary)) {
        throw FileError("the glTF could not be put together");
    }
    std::string bytes = std::move(stream).str();
    // Earlier tinygltf gives a channel with no node the node -1. Blanks keep the lengths in a .glb's header true.
    const std::string_view noNode = binary ? R"("node":-1,)" : R"("node": -1,)";
    const std::size_t jsonEnd =
        bytes.size() - (binary && !m_gltf.buffers.empty() ? m_gltf.buffers.front().data.size() : 0);
    for (std::size_t at = 0; (at = std::string_view(bytes).substr(0, jsonEnd).find(noNode, at)) != std::string::npos;) {
        bytes.replace(at, noNode.size(), noNode.size(), ' ');
    }
    return bytes;
}

} // namespace hitmark
