#include "io/export/gltf_file.h"

#include "base/result.h"
#include "io/export/byte_writer.h"

#include <fmt/format.h>

#include <limits>
#include <sstream>

namespace hitmark {

namespace {

std::string base64Of(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
        }
    }
    return text;
}

/// An object that is not yet closed.
std::string openJsonOf(tinygltf::Model& gltf, bool isIndented) {
    std::ostringstream stream;
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    if (!writer.WriteGltfSceneToStream(&gltf, stream, isIndented, false)) {
        throw FileError("the glTF could not be put together");
    }
    std::string json = std::move(stream).str();
    json.erase(json.find_last_not_of(" \n", json.rfind('}') - 1) + 1);
    return json;
}

/// All the JSON but its buffer and its last brace.
std::vector<std::string_view> jsonPiecesOf(std::string_view start, const GltfBulk& bulk) {
    std::vector pieces{start};
    const auto addList = [&](std::string_view opening, const GltfList& list, std::string_view closing = "]") {
        if (list.count > 0) {
            pieces.push_back(opening);
            pieces.insert(pieces.end(), list.text.blocks().begin(), list.text.blocks().end());
            pieces.push_back(closing);
        }
    };
    addList(",\n\"nodes\":[", bulk.nodes);
    addList(",\n\"animations\":[{\"name\":\"Scene\",\"channels\":[", bulk.channels);
    addList(",\n\"samplers\":[", bulk.samplers, "]}]");
    addList(",\n\"accessors\":[", bulk.accessors);
    addList(",\n\"bufferViews\":[", bulk.bufferViews);
    return pieces;
}

void writeGltfText(Draft& draft, const std::vector<std::string_view>& json, const GltfSpool& buffer) {
    for (const std::string_view piece : json) {
        draft.write(piece);
    }
    if (buffer.size() > 0) {
        draft.write(fmt::format(",\n\"buffers\":[{{\"byteLength\":{},\"uri\":\"data:application/octet-stream;base64,",
                                buffer.size()));
        for (const std::string& block : buffer.blocks()) {
            draft.write(base64Of(block));
        }
        draft.write("\"}]");
    }
    draft.write("\n}\n");
}

void writeGltfBinary(Draft& draft, const std::vector<std::string_view>& json, const GltfSpool& buffer) {
    std::string ending = buffer.size() > 0 ? fmt::format(R"(,"buffers":[{{"byteLength":{}}}]}})", buffer.size()) : "}";
    std::size_t jsonSize = ending.size();
    for (const std::string_view piece : json) {
        jsonSize += piece.size();
    }
    for (; jsonSize % 4 != 0; ++jsonSize) {
        ending += ' ';
    }
    const std::size_t fileSize = 20 + jsonSize + (buffer.size() > 0 ? 8 + buffer.size() : 0);
    if (fileSize > std::numeric_limits<std::uint32_t>::max()) {
        throw FileError("it passes the 4 GB that a .glb holds; bake a shorter range or fewer actors");
    }
    ByteWriter header;
    header.text("glTF", 4);
    header.put<std::uint32_t>(2, fileSize, jsonSize);
    header.text("JSON", 4);
    draft.write(header.bytes);
    for (const std::string_view piece : json) {
        draft.write(piece);
    }
    draft.write(ending);
    if (buffer.size() > 0) {
        ByteWriter chunk;
        chunk.put<std::uint32_t>(buffer.size());
        chunk.text("BIN", 4);
        draft.write(chunk.bytes);
        for (const std::string& block : buffer.blocks()) {
            draft.write(block);
        }
    }
}

} // namespace

void writeGltf(Draft& draft, tinygltf::Model& rest, const GltfBulk& bulk, bool binary) {
    const std::string start = openJsonOf(rest, !binary);
    (binary ? writeGltfBinary : writeGltfText)(draft, jsonPiecesOf(start, bulk), bulk.buffer);
}

} // namespace hitmark
