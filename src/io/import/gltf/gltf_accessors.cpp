#include "io/import/gltf/gltf_accessors.h"

#include "base/limits.h"
#include "io/gltf_material.h"

#include <draco/compression/decode.h>

#include <cstring>
#include <numeric>

namespace hitmark {

namespace {

/// Calls `use` with a zero of the C++ type.
template <class Use>
auto withComponentType(int componentType, const Use& use) {
    switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return use(std::int8_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return use(std::uint8_t{});
    case TINYGLTF_COMPONENT_TYPE_SHORT: return use(std::int16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return use(std::uint16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return use(std::uint32_t{});
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return use(float{});
    default: throw FileError(fmt::format("{} is not a component type of glTF", componentType));
    }
}

std::vector<double> readElements(const GltfDocument& document, int view, std::size_t offset, int componentType,
                                 std::size_t count, std::size_t width) {
    const std::string_view bytes = document.bytesOfView(view);
    return withComponentType(componentType, [&](auto component) {
        const std::size_t size = width * sizeof component;
        const std::size_t stride = std::max(gltfEntry(document.gltf.bufferViews, view, "view").byteStride, size);
        if (count > 0 && (offset > bytes.size() || (count - 1) * stride + size > bytes.size() - offset)) {
            throw FileError(fmt::format("an accessor runs past the end of buffer view {}", view));
        }
        std::vector<double> numbers(count * width);
        for (std::size_t element = 0; element < count; ++element) {
            for (std::size_t i = 0; i < width; ++i) {
                std::memcpy(&component, bytes.data() + offset + element * stride + i * sizeof component,
                            sizeof component);
                numbers[element * width + i] = component;
            }
        }
        return numbers;
    });
}

void applySparse(const GltfDocument& document, const tinygltf::Accessor& accessor, AccessorData& data) {
    const auto& sparse = accessor.sparse;
    const auto count = std::min(static_cast<std::size_t>(sparse.count), accessor.count);
    const std::vector<double> places =
        readElements(document, sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                     sparse.indices.componentType, count, 1);
    const std::vector<double> values =
        readElements(document, sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                     accessor.componentType, count, data.width);
    for (std::size_t i = 0; i < count; ++i) {
        if (!(places[i] >= 0 && places[i] < static_cast<double>(accessor.count))) {
            throw FileError(fmt::format("a sparse accessor sets element {} of {}", places[i], accessor.count));
        }
        std::copy_n(&values[i * data.width], data.width,
                    &data.numbers[static_cast<std::size_t>(places[i]) * data.width]);
    }
}

void normalize(const tinygltf::Accessor& accessor, AccessorData& data) {
    if (accessor.normalized && accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT) {
        const double most = withComponentType(
            accessor.componentType, []<class T>(T /*zero*/) -> double { return std::numeric_limits<T>::max(); });
        for (double& number : data.numbers) {
            number = std::max(number / most, -1.0);
        }
    }
}

const tinygltf::Value& dracoOf(const tinygltf::Primitive& primitive) {
    return extensionIn(primitive.extensions, "KHR_draco_mesh_compression");
}

AccessorData readDracoAttribute(draco::Mesh& mesh, int id) {
    const int index = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
    if (index < 0 || mesh.attribute(index)->num_components() == 0) {
        throw FileError(fmt::format("its Draco data has no attribute {}", id));
    }
    draco::PointAttribute& attribute = *mesh.attribute(index);
    // It is the accessor that says so.
    attribute.set_normalized(false);
    AccessorData data{.width = attribute.num_components()};
    data.numbers.resize(mesh.num_points() * data.width);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(point)), &data.numbers[point * data.width]);
    }
    return data;
}

} // namespace

AccessorData readAccessor(const GltfDocument& document, int accessor) {
    const tinygltf::Accessor& source = gltfEntry(document.gltf.accessors, accessor, "accessor");
    AccessorData data{
        .width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(source.type)))};
    limits::require(source.count, 4 * limits::modelVertices / data.width, "elements in one accessor");
    data.numbers = source.bufferView == document.noView ? std::vector<double>(source.count * data.width)
                                                        : readElements(document, source.bufferView, source.byteOffset,
                                                                       source.componentType, source.count, data.width);
    if (source.sparse.isSparse) {
        applySparse(document, source, data);
    }
    normalize(source, data);
    return data;
}

PrimitiveReader::PrimitiveReader(const GltfDocument& document, const tinygltf::Primitive& primitive)
    : m_document(document), m_primitive(primitive),
      m_vertexCount(gltfEntry(document.gltf.accessors, primitive.attributes.at("POSITION"), "accessor").count) {
    if (const int view = indexOf(dracoOf(primitive), "bufferView"); view >= 0) {
        const std::string_view bytes = document.bytesOfView(view);
        draco::DecoderBuffer buffer;
        buffer.Init(bytes.data(), bytes.size());
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) {
            throw FileError("its Draco data cannot be decoded: " + decoded.status().error_msg_string());
        }
        m_draco = std::move(decoded).value();
        m_vertexCount = m_draco->num_points();
    }
}

AccessorData PrimitiveReader::forEachVertex(AccessorData data, const std::string& name) const {
    if (data.size() < m_vertexCount) {
        throw FileError(fmt::format("a mesh has {} vertices, but {} of {}", m_vertexCount, data.size(), name));
    }
    data.numbers.resize(m_vertexCount * data.width);
    return data;
}

AccessorData PrimitiveReader::attribute(const std::string& name) const {
    const auto found = m_primitive.attributes.find(name);
    if (found == m_primitive.attributes.end()) {
        return {};
    }
    if (const int id = indexOf(fieldOf(dracoOf(m_primitive), "attributes"), name); m_draco && id >= 0) {
        AccessorData data = readDracoAttribute(*m_draco, id);
        normalize(gltfEntry(m_document.gltf.accessors, found->second, "accessor"), data);
        return data;
    }
    return forEachVertex(readAccessor(m_document, found->second), name);
}

AccessorData PrimitiveReader::morphAttribute(std::size_t target, const std::string& name) const {
    const auto found = m_primitive.targets[target].find(name);
    return found == m_primitive.targets[target].end()
               ? AccessorData()
               : forEachVertex(readAccessor(m_document, found->second), "a morph target's " + name);
}

std::vector<std::uint32_t> PrimitiveReader::triangles() const {
    std::vector<double> listed;
    if (m_draco) {
        for (draco::FaceIndex face(0); face < m_draco->num_faces(); ++face) {
            for (const draco::PointIndex& corner : m_draco->face(face)) {
                listed.push_back(corner.value());
            }
        }
    } else if (m_primitive.indices >= 0) {
        listed = readAccessor(m_document, m_primitive.indices).numbers;
    } else {
        listed.resize(m_vertexCount);
        std::iota(listed.begin(), listed.end(), 0);
    }
    const int mode = m_draco ? TINYGLTF_MODE_TRIANGLES : m_primitive.mode;
    std::vector<std::uint32_t> corners;
    for (std::size_t i = 0; i + 2 < listed.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        std::array places{i, i + 1, i + 2};
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            places[0] = 0;
        } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) {
            std::swap(places[1], places[2]);
        }
        for (const std::size_t place : places) {
            if (!(listed[place] >= 0 && listed[place] < static_cast<double>(m_vertexCount))) {
                throw FileError(
                    fmt::format("a triangle uses vertex {}, but its mesh has only {}", listed[place], m_vertexCount));
            }
            corners.push_back(static_cast<std::uint32_t>(listed[place]));
        }
    }
    return corners;
}

} // namespace hitmark
