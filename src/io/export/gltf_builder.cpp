#include "io/export/gltf_builder.h"

#include "io/export/gltf_surfaces.h"
#include "io/images.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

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

std::string gltfJsonOf(const GltfNode& node) {
    nlohmann::json json{{"name", node.name}};
    if (const auto& [position, rotation, scale] = node.transform; node.transform != Transform()) {
        const Quat unit = glm::normalize(rotation);
        json["translation"] = {position.x, position.y, position.z};
        json["rotation"] = {unit.x, unit.y, unit.z, unit.w};
        json["scale"] = {scale.x, scale.y, scale.z};
    }
    if (!node.children.empty()) {
        json["children"] = node.children;
    }
    for (const auto& [field, index] : {std::pair{"mesh", node.mesh}, {"skin", node.skin}, {"camera", node.camera}}) {
        if (index >= 0) {
            json[field] = index;
        }
    }
    if (node.light >= 0) {
        json["extensions"]["KHR_lights_punctual"]["light"] = node.light;
    }
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace

GltfBuilder::GltfBuilder() {
    m_gltf.asset.version = "2.0";
    m_gltf.asset.generator = "Hitmark " HITMARK_VERSION;
    m_gltf.scenes.emplace_back().name = "Scene";
    m_gltf.defaultScene = 0;
}

int GltfBuilder::addNode(const std::string& name, const Transform& transform, int parent) {
    const int index = static_cast<int>(m_nodes.size());
    m_nodes.push_back({name, transform});
    (parent < 0 ? m_gltf.scenes.front().nodes : node(parent).children).push_back(index);
    return index;
}

int GltfBuilder::meshFor(const Model& model, const std::string& name, const std::optional<Vec3>& color, int firstBone) {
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
                m_geometry[&mesh] = geometryOf(mesh, model, firstBone);
            }
            built.primitives.push_back(m_geometry[&mesh]);
            built.primitives.back().material = materials[i];
        }
        m_gltf.meshes.push_back(std::move(built));
    }
    return entry->second;
}

tinygltf::Primitive GltfBuilder::geometryOf(const Mesh& mesh, const Model& model, int firstBone) {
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
                joints.push_back(vertex.skin.weights[i] > 0 ? vertex.skin.bones[i] + firstBone : 0);
                weights.push_back(i == 0 && vertex.skin.empty() ? 1 : vertex.skin.weights[i]);
            }
        }
        attributes["JOINTS_0"] = addAccessor(std::as_bytes(std::span(joints)), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                                             TINYGLTF_TYPE_VEC4, vertexData);
        attributes["WEIGHTS_0"] = addFloats(weights, TINYGLTF_TYPE_VEC4, false, vertexData);
    }
    return primitive;
}

int GltfBuilder::inverseBindsFor(const Model& model, int firstBone) {
    const auto [entry, isNew] = m_inverseBinds.emplace(&model, 0);
    if (isNew) {
        std::vector<glm::mat4> matrices(static_cast<std::size_t>(firstBone), glm::mat4(1));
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
    const std::size_t offset = m_bulk.buffer.size();
    m_bulk.buffer.append({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    m_bulk.buffer.append(std::string((4 - bytes.size() % 4) % 4, '\0'));
    return m_bulk.bufferViews.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", offset,
                                              bytes.size(), target == 0 ? "" : fmt::format(R"(,"target":{})", target)));
}

int GltfBuilder::addAccessor(std::span<const std::byte> bytes, int componentType, int type, int target,
                             std::string_view bounds) {
    const int width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type));
    const int size = width * tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(componentType));
    const std::string typeName = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    return m_bulk.accessors.add(fmt::format(R"({{"bufferView":{},"componentType":{},"type":"{}","count":{}{}}})",
                                            addView(bytes, target), componentType, typeName, std::ssize(bytes) / size,
                                            bounds));
}

int GltfBuilder::addFloats(std::span<const float> values, int type, bool bounded, int target) {
    std::string bounds;
    if (bounded) {
        const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
        std::vector<double> least(values.data(), values.data() + width);
        std::vector<double> greatest = least;
        for (std::size_t i = 0; i < values.size(); ++i) {
            least[i % width] = std::min<double>(least[i % width], values[i]);
            greatest[i % width] = std::max<double>(greatest[i % width], values[i]);
        }
        bounds = fmt::format(R"(,"min":[{}],"max":[{}])", fmt::join(least, ","), fmt::join(greatest, ","));
    }
    return addAccessor(std::as_bytes(values), TINYGLTF_COMPONENT_TYPE_FLOAT, type, target, bounds);
}

void GltfBuilder::write(Draft& draft, bool binary) {
    for (; !m_nodes.empty(); m_nodes.pop_front()) {
        m_bulk.nodes.add(gltfJsonOf(m_nodes.front()));
    }
    writeGltf(draft, m_gltf, m_bulk, binary);
}

} // namespace hitmark
