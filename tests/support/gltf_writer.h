/// Small glTF files, written number by number, with no help from the product.
#pragma once

#include "support/testing.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace hitmark::test {

/// Starts as one node that shows one mesh, whose primitive has no attributes yet.
class GltfWriter {
public:
    nlohmann::json json = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "thing", "mesh": 0}], "meshes": [{"primitives": [{"attributes": {}}]}]})");

    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }

    /// Each element starts on four bytes, as those of a vertex must. Returns the accessor's index.
    template <class T>
    std::size_t add(const std::vector<T>& numbers, std::size_t width, bool isNormalized = false) {
        const std::size_t size = width * sizeof(T);
        const std::size_t stride = width == 1 ? size : (size + 3) / 4 * 4;
        const std::size_t count = numbers.size() / width;
        const std::size_t start = m_bytes.size();
        m_bytes.resize((start + count * stride + 3) / 4 * 4);
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(&m_bytes[start + i * stride], &numbers[i * width], size);
        }
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", start}, {"byteLength", count * stride}});
        if (stride != size) {
            json["bufferViews"].back()["byteStride"] = stride;
        }
        json["accessors"].push_back({{"bufferView", json["bufferViews"].size() - 1},
                                     {"componentType", componentType<T>()},
                                     {"normalized", isNormalized},
                                     {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)},
                                     {"count", count}});
        return json["accessors"].size() - 1;
    }

    void addTriangle() { primitive()["attributes"]["POSITION"] = add<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3); }

    /// Of the first node, in an animation called `go`.
    void addChannel(const std::string& path, const std::vector<float>& times, std::size_t values) {
        const std::size_t input = add(times, 1);
        nlohmann::json& animation = json["animations"][0];
        animation["name"] = "go";
        animation["channels"].push_back(
            {{"sampler", animation["samplers"].size()}, {"target", {{"node", 0}, {"path", path}}}});
        animation["samplers"].push_back({{"input", input}, {"output", values}});
    }

    /// As `made.gltf`.
    FilePath write(const TempFolder& folder) {
        json["buffers"][0] = {{"uri", "made.bin"}, {"byteLength", m_bytes.size()}};
        folder.write("made.bin", m_bytes);
        return folder.write("made.gltf", json.dump());
    }

private:
    template <class T>
    static int componentType() {
        if constexpr (std::is_floating_point_v<T>) {
            return 5126;
        } else {
            return 5120 + 2 * static_cast<int>(sizeof(T) / 2) + (std::is_signed_v<T> ? 0 : 1);
        }
    }

    std::string m_bytes;
};

} // namespace hitmark::test
