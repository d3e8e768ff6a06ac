#include "io/import/gltf/gltf_document.h"

#include "base/limits.h"
#include "base/text.h"
#include "io/gltf_material.h"

#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cstring>

namespace hitmark {

namespace {

using GltfJson = nlohmann::json;

struct GlbChunks {
    std::string_view json;
    std::string_view binary;
};

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

/// `glb` has at least its header.
GlbChunks chunksOf(std::string_view glb) {
    GlbChunks chunks;
    for (std::string_view unread = glb.substr(0, std::max(wordAt(glb, 8), 12U)).substr(12); unread.size() >= 8;) {
        const std::string_view type = unread.substr(4, 3);
        const std::string_view content = unread.substr(8, wordAt(unread, 0));
        if (content.size() < wordAt(unread, 0)) {
            throw FileError(
                fmt::format("it is cut off: it should have {} bytes, but has {}", wordAt(glb, 8), glb.size()));
        }
        chunks.json = type == "JSO" ? content : chunks.json;
        chunks.binary = type == "BIN" ? content : chunks.binary;
        unread.remove_prefix(8 + content.size());
    }
    return chunks;
}

GltfJson parseGltfJson(std::string_view bytes) {
    const std::string text = toUtf8(bytes);
    GltfJson json;
    try {
        json = GltfJson::parse(text);
    } catch (const GltfJson::parse_error& error) {
        const std::string_view message = error.what();
        const std::string_view before = std::string_view(text).substr(0, error.byte);
        throw FileError(toUtf8(fmt::format("its JSON is wrong{:.200}", message.substr(message.find(": ")))),
                        1 + static_cast<int>(std::ranges::count(before, '\n')));
    }
    // All that follows recurses.
    for (std::vector<std::pair<const GltfJson*, std::size_t>> waiting{{&json, 0}}; !waiting.empty();) {
        const auto [value, depth] = waiting.back();
        waiting.pop_back();
        limits::require(depth, 100, "levels in its JSON");
        for (const GltfJson& child : *value) {
            if (child.is_structured()) {
                waiting.emplace_back(&child, depth + 1);
            }
        }
    }
    return json;
}

void requireKnownExtensions(const GltfJson& json, SideFiles& files) {
    constexpr std::array known{"EXT_mesh_gpu_instancing",
                               "EXT_meshopt_compression",
                               "EXT_texture_webp",
                               "KHR_animation_pointer",
                               "KHR_draco_mesh_compression",
                               "KHR_lights_punctual",
                               "KHR_materials_emissive_strength",
                               "KHR_materials_pbrSpecularGlossiness",
                               "KHR_materials_unlit",
                               "KHR_mesh_quantization",
                               "KHR_texture_transform",
                               "VRM",
                               "VRMC_vrm",
                               "VRMC_vrm_animation"};
    for (const std::string& name : json.value("extensionsRequired", std::vector<std::string>())) {
        if (std::ranges::count(known, name) > 0) {
            continue;
        }
        if (!name.starts_with("KHR_materials_")) {
            throw FileError(fmt::format("it requires the glTF extension {}, which Hitmark does not read", name));
        }
        files.warn(fmt::format("it requires the glTF extension {}, which Hitmark does not draw", name));
    }
}

/// Makes plain channels of the pointers to nodes, and drops the other channels with no node, which tinygltf refuses.
void resolvePointers(GltfJson& json, SideFiles& files) {
    bool animatesMaterials = false;
    for (GltfJson& animation : json["animations"]) {
        GltfJson kept = GltfJson::array();
        for (GltfJson& channel : animation["channels"]) {
            GltfJson& target = channel.at("target");
            const std::string pointer = target.value("/extensions/KHR_animation_pointer/pointer"_json_pointer, "");
            const std::vector<std::string_view> steps = split(pointer, "/");
            if (int node = 0; steps.size() == 3 && steps[0] == "nodes" &&
                              std::from_chars(steps[1].begin(), steps[1].end(), node).ptr == steps[1].end()) {
                target = {{"node", node}, {"path", steps[2]}};
            }
            animatesMaterials = animatesMaterials || pointer.starts_with("/materials/");
            if (target.contains("node")) {
                kept.push_back(std::move(channel));
            }
        }
        animation["channels"] = std::move(kept);
    }
    if (animatesMaterials) {
        files.warn("the animation of its materials is left out");
    }
}

std::vector<tinygltf::Buffer> readBuffers(const GltfJson& buffers, std::string_view binary, SideFiles& files) {
    std::vector<tinygltf::Buffer> read;
    std::size_t total = 0;
    for (const GltfJson& buffer : buffers) {
        // What a fallback holds is also there compressed, and its file may have been left behind.
        const bool isFallback = buffer.value("/extensions/EXT_meshopt_compression/fallback"_json_pointer, false);
        const std::string uri = isFallback ? "" : buffer.value("uri", "");
        std::optional<std::string> bytes = bytesOfDataUri(uri);
        if (uri.empty()) {
            bytes = read.empty() ? binary : "";
        } else if (!bytes) {
            bytes = files.read(uri);
        }
        if (!bytes) {
            throw FileError(fmt::format("cannot find its buffer '{}'", uri));
        }
        limits::require((total += bytes->size()) >> 20U, limits::modelMegabytes, "megabytes in its buffers");
        read.emplace_back().data.assign(bytes->begin(), bytes->end());
    }
    return read;
}

std::string_view bytesOfBuffer(const tinygltf::Model& gltf, int buffer, std::size_t offset, std::size_t length) {
    const std::vector<unsigned char>& data = gltfEntry(gltf.buffers, buffer, "buffer").data;
    if (offset > data.size() || length > data.size() - offset) {
        throw FileError(fmt::format("its buffer {} is cut off, at {} bytes", buffer, data.size()));
    }
    return {reinterpret_cast<const char*>(data.data()) + offset, length};
}

std::vector<unsigned char> decodeMeshopt(const tinygltf::Model& gltf, const tinygltf::Value& packing) {
    const auto sizeOf = [&](const char* key) { return static_cast<std::size_t>(std::max(indexOf(packing, key), 0)); };
    const std::string_view packed =
        bytesOfBuffer(gltf, indexOf(packing, "buffer"), sizeOf("byteOffset"), sizeOf("byteLength"));
    const std::size_t count = sizeOf("count");
    const std::size_t stride = sizeOf("byteStride");
    const auto& mode = fieldOf(packing, "mode").Get<std::string>();
    const auto& filter = fieldOf(packing, "filter").Get<std::string>();
    limits::require((count * stride) >> 20U, limits::modelMegabytes, "megabytes in its buffers");

    // The library asserts what the extension demands of the stride.
    std::vector<unsigned char> data(count * stride);
    const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
    const bool holdsIndices = stride == 2 || stride == 4;
    int status = -1;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
        status = meshopt_decodeVertexBuffer(data.data(), count, stride, source, packed.size());
    } else if (mode == "TRIANGLES" && holdsIndices && count % 3 == 0) {
        status = meshopt_decodeIndexBuffer(data.data(), count, stride, source, packed.size());
    } else if (mode == "INDICES" && holdsIndices) {
        status = meshopt_decodeIndexSequence(data.data(), count, stride, source, packed.size());
    }
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(data.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(data.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride > 0 && stride % 4 == 0) {
        meshopt_decodeFilterExp(data.data(), count, stride);
    } else if (!filter.empty() && filter != "NONE") {
        status = -1;
    }
    if (status != 0) {
        throw FileError("its EXT_meshopt_compression data cannot be decoded");
    }
    return data;
}

void decompressViews(tinygltf::Model& gltf) {
    std::size_t total = 0;
    for (tinygltf::BufferView& view : gltf.bufferViews) {
        if (const tinygltf::Value& packing = extensionIn(view.extensions, "EXT_meshopt_compression");
            packing.Has("buffer")) {
            std::vector<unsigned char> data = decodeMeshopt(gltf, packing);
            limits::require((total += data.size()) >> 20U, limits::modelMegabytes, "megabytes in its buffers");
            view.buffer = static_cast<int>(gltf.buffers.size());
            view.byteOffset = 0;
            gltf.buffers.emplace_back().data = std::move(data);
        }
    }
}

GltfDocument documentOf(GltfJson json, std::string_view binary, SideFiles& files) {
    requireKnownExtensions(json, files);
    resolvePointers(json, files);
    GltfDocument document{.noView = static_cast<int>(json["bufferViews"].size())};
    json["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 1}});
    for (GltfJson& accessor : json["accessors"]) {
        accessor.emplace("bufferView", document.noView);
    }
    // tinygltf would look for these files in its own way, and refuse a compressed file's buffer that has no bytes.
    const GltfJson buffers = std::move(json["buffers"]);
    const GltfJson images = std::move(json["images"]);
    json.erase("cameras");

    const std::string text = json.dump();
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document.gltf, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        throw FileError(fmt::format("it is not valid glTF: {:.200}", replaceAll(trim(error), "\n", " ")));
    }
    document.gltf.buffers = readBuffers(buffers, binary, files);
    for (const GltfJson& image : images) {
        tinygltf::Image& added = document.gltf.images.emplace_back();
        added.uri = image.value("uri", "");
        added.bufferView = image.value("bufferView", -1);
    }
    decompressViews(document.gltf);
    return document;
}

} // namespace

std::optional<GltfDocument> GltfDocument::parse(std::string_view bytes, SideFiles& files) {
    const bool isBinary = bytes.starts_with("glTF") && bytes.size() >= 12;
    if (isBinary && wordAt(bytes, 4) == 1) {
        return std::nullopt;
    }
    const GlbChunks chunks = isBinary ? chunksOf(bytes) : GlbChunks{bytes};
    try {
        GltfJson json = parseGltfJson(chunks.json);
        // The first version keeps its things by name, and not in arrays.
        if (json.contains("nodes") && json["nodes"].is_object()) {
            return std::nullopt;
        }
        if (const std::string version = json.value("/asset/minVersion"_json_pointer, "2.0"); version != "2.0") {
            throw FileError(fmt::format("it needs glTF {}, and Hitmark reads 2.0", version));
        }
        return documentOf(std::move(json), chunks.binary, files);
    } catch (const GltfJson::exception& error) {
        const std::string_view message = error.what();
        throw FileError(fmt::format("it is not valid glTF: {:.200}", message.substr(message.find("] ") + 2)));
    }
}

std::string_view GltfDocument::bytesOfView(int view) const {
    const tinygltf::BufferView& found = gltfEntry(gltf.bufferViews, view, "buffer view");
    return bytesOfBuffer(gltf, found.buffer, found.byteOffset, found.byteLength);
}

std::optional<std::string> bytesOfDataUri(const std::string& uri) {
    if (!uri.starts_with("data:")) {
        return std::nullopt;
    }
    // tinygltf knows only a few media types.
    const std::string plain = "data:application/octet-stream;base64," + uri.substr(uri.find(',') + 1);
    std::vector<unsigned char> bytes;
    std::string type;
    tinygltf::DecodeDataURI(&bytes, type, plain, 0, false);
    return std::string(bytes.begin(), bytes.end());
}

const tinygltf::Value& fieldOf(const tinygltf::Value& object, const std::string& key) {
    static const tinygltf::Value none;
    return object.Has(key) ? object.Get(key) : none;
}

double numberOf(const tinygltf::Value& object, const std::string& key, double otherwise) {
    const tinygltf::Value& field = fieldOf(object, key);
    return field.IsNumber() ? field.GetNumberAsDouble() : otherwise;
}

int indexOf(const tinygltf::Value& object, const std::string& key) {
    return static_cast<int>(std::clamp<double>(numberOf(object, key, -1), -1, std::numeric_limits<int>::max()));
}

std::vector<double> numbersOf(const tinygltf::Value& object, const std::string& key, std::vector<double> otherwise) {
    const tinygltf::Value& field = fieldOf(object, key);
    for (std::size_t i = 0; i < std::min(field.ArrayLen(), otherwise.size()); ++i) {
        otherwise[i] = field.Get(static_cast<int>(i)).GetNumberAsDouble();
    }
    return otherwise;
}

} // namespace hitmark
