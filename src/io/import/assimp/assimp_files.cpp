#include "io/import/assimp/assimp_files.h"

#include "base/result.h"
#include "base/text.h"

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

AssimpFiles::AssimpFiles(std::string bytes, SideFiles& files)
    // Some formats find their other files by the model's own name.
    : m_files(files), m_modelName(files.model().filename().string()) {
    // Two spaces and a zero byte should follow.
    if (bytes.starts_with("Kaydara FBX Binary   ")) {
        throw FileError("it is a binary FBX that was saved as text, which turned its zero bytes into spaces");
    }
    if (hasByteOrderMark(bytes)) {
        bytes = toUtf8(bytes);
    }
    if (extensionOf(files.model()) == ".dae") {
        bytes = withoutSpaceAfterTags(bytes);
    }
    m_contents[m_modelName] = std::move(bytes);
}

bool AssimpFiles::Exists(const char* name) const {
    return m_contents.contains(withoutLeadingDot(name)) || m_files.find(name);
}

Assimp::IOStream* AssimpFiles::Open(const char* name, const char* /*mode*/) {
    auto content = m_contents.find(withoutLeadingDot(name));
    if (content == m_contents.end()) {
        std::optional<std::string> bytes = m_files.read(name);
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
