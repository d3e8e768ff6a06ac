/// The numbers in a glTF's accessors, whatever their type and however they are packed.
#pragma once

#include "io/import/gltf/gltf_document.h"

namespace draco {
class Mesh;
}

namespace hitmark {

/// Every type that glTF has fits in a double. A normalised integer is already between -1 and 1.
struct AccessorData {
    std::vector<double> numbers;
    std::size_t width = 1; ///< Numbers in one element.

    std::size_t size() const { return numbers.size() / width; }
    /// Components that it lacks are those of `rest`.
    Vec4 at(std::size_t element, Vec4 rest = Vec4(0)) const {
        std::copy_n(numbers.data() + element * width, std::min<std::size_t>(width, 4), &rest.x);
        return rest;
    }
};

/// Throws `FileError`.
AccessorData readAccessor(const GltfDocument& document, int accessor);

/// Reads a primitive's vertices and indices, from its accessors or from its Draco data. Its functions throw
/// `FileError`. It keeps references to both arguments.
class PrimitiveReader {
public:
    PrimitiveReader(const GltfDocument& document, const tinygltf::Primitive& primitive);

    /// Empty if the primitive lacks it. Otherwise it has an element for each position.
    AccessorData attribute(const std::string& name) const;
    AccessorData morphAttribute(std::size_t target, const std::string& name) const;
    /// Three for each triangle, also of a strip or a fan.
    std::vector<std::uint32_t> triangles() const;

private:
    AccessorData forEachVertex(AccessorData data, const std::string& name) const;

    const GltfDocument& m_document;
    const tinygltf::Primitive& m_primitive;
    std::shared_ptr<draco::Mesh> m_draco;
    std::size_t m_vertexCount = 0;
};

} // namespace hitmark
