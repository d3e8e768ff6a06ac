/// A .gltf, .glb or .vrm, parsed, with its buffers read and decompressed.
#pragma once

#include "base/result.h"
#include "io/import/side_files.h"

#include <fmt/format.h>
#include <tiny_gltf.h>

namespace hitmark {

struct GltfDocument {
    /// Its images have only their `uri` or `bufferView`.
    tinygltf::Model gltf;
    /// Stands in every accessor that has no view, since tinygltf refuses that of indices.
    int noView = -1;

    /// Nothing for glTF 1, which is another format. Throws `FileError`, also for a required extension that Hitmark
    /// lacks.
    static std::optional<GltfDocument> parse(std::string_view bytes, SideFiles& files);

    /// Throws `FileError` if there is no such view, or it runs past its buffer.
    std::string_view bytesOfView(int view) const;
};

/// The bytes in a `data:` URI. Nothing for any other.
std::optional<std::string> bytesOfDataUri(const std::string& uri);

/// Throws `FileError` if `list` has no such entry.
template <class List>
auto& gltfEntry(List& list, int index, std::string_view what) {
    if (index < 0 || index >= std::ssize(list)) {
        throw FileError(fmt::format("it refers to {} {}, but has only {}", what, index, list.size()));
    }
    return list[static_cast<std::size_t>(index)];
}

/// These read an extension's fields, and give `otherwise`, or an empty value, where one is missing or of another type.
const tinygltf::Value& fieldOf(const tinygltf::Value& object, const std::string& key);
double numberOf(const tinygltf::Value& object, const std::string& key, double otherwise);
int indexOf(const tinygltf::Value& object, const std::string& key);
std::vector<double> numbersOf(const tinygltf::Value& object, const std::string& key, std::vector<double> otherwise);

} // namespace hitmark
