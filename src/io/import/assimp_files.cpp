#include "io/import/assimp_files.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"
#include "io/import/gltf_source.h"
#include "io/import/obj_text.h"
#include "io/import/uri.h"

#include <assimp/MemoryIOWrapper.h>

namespace hitmark {

namespace {

/// Assimp takes space before a number for a fault, as in `<color> 1 0 0 1</color>`.
std::string withoutSpaceAfterTags(std::string_view xml) {
    std::string tight;
    tight.reserve(xml.size());
    for (const char c : xml) {
        if (!tight.ends_with('>') || whitespace.find(c) == std::string_view::npos) {
            tight += c;
        }
    }
    return tight;
}

bool hasByteOrderMark(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xEF\xBB\xBF");
}

std::string withoutLeadingDot(std::string_view name) {
    return std::string(name.substr(name.starts_with("./") ? 2 : 0));
}

} // namespace

AssimpFiles::AssimpFiles(const FilePath& file, std::string bytes, ImportNotes& notes)
    : m_folder(file.parent_path()), m_modelName("model" + extensionOf(file)), m_notes(notes) {
    const std::string extension = extensionOf(file);
    // Two spaces and a zero byte should follow.
    if (bytes.starts_with("Kaydara FBX Binary   ")) {
        throw FileError("it is a binary FBX that was saved as text, which turned its zero bytes into spaces");
    }
    if (hasByteOrderMark(bytes)) {
        bytes = toUtf8(bytes);
    }
    if (extension == ".obj") {
        bytes = plainObjFrom(bytes, file);
    } else if (extension == ".dae") {
        bytes = withoutSpaceAfterTags(bytes);
    } else if (extension == ".gltf" || extension == ".glb") {
        bytes = withUniqueNodeNames(std::move(bytes));
    } else {
        // Some formats find their other files by the model's own name.
        m_modelName = file.filename().string();
    }
    m_contents[m_modelName] = std::move(bytes);
}

std::string AssimpFiles::plainObjFrom(std::string_view bytes, const FilePath& file) {
    PlainObj plain = normalizeObj(bytes, [this](const std::string& name) { return read(name); });
    // A pair of files that was renamed still has the old name inside.
    if (m_notes.besideModel.empty() && !plain.missingLibraries.empty()) {
        if (const std::optional<std::string> namesake = read(file.stem().string() + ".mtl")) {
            plain.mtl.insert(0, normalizeMtl(*namesake, ""));
            plain.missingLibraries.clear();
        }
    }
    for (const std::string& library : plain.missingLibraries) {
        m_notes.warnings.push_back("cannot find the material library '" + library + "'");
    }
    if (!plain.harmlessFault.empty()) {
        m_notes.warnings.push_back(plain.harmlessFault);
    }
    m_contents[std::string(plainMaterialLibrary)] = std::move(plain.mtl);
    return std::move(plain.obj);
}

std::optional<FilePath> AssimpFiles::find(std::string_view name) const {
    for (const std::string& spelling : {std::string(name), percentDecoded(name)}) {
        for (const std::string& place : {spelling, spelling.substr(spelling.find_last_of("/\\") + 1)}) {
            if (std::optional<FilePath> found = findFile(m_folder, place)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

std::optional<std::string> AssimpFiles::read(std::string_view name) {
    const std::optional<FilePath> found = find(name);
    if (!found) {
        return std::nullopt;
    }
    m_notes.besideModel.emplace(nameFrom(m_folder, *found, name), *found);
    try {
        return readFile(*found, limits::modelMegabytes);
    } catch (const FileError& error) {
        throw FileError(std::string(name) + ": " + error.what());
    }
}

bool AssimpFiles::Exists(const char* name) const {
    return m_contents.contains(withoutLeadingDot(name)) || find(name);
}

Assimp::IOStream* AssimpFiles::Open(const char* name, const char* /*mode*/) {
    auto content = m_contents.find(withoutLeadingDot(name));
    if (content == m_contents.end()) {
        std::optional<std::string> bytes = read(name);
        if (!bytes) {
            return nullptr;
        }
        content = m_contents.emplace(withoutLeadingDot(name), std::move(*bytes)).first;
    }
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content->second.data()),
                                      content->second.size());
}

void AssimpFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

} // namespace hitmark
