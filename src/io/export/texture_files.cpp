#include "io/export/texture_files.h"

#include "base/contract.h"
#include "io/images.h"

#include <fmt/format.h>

namespace hitmark {

TextureFiles::TextureFiles(const Take& take, const Cast& performers) : m_folder(take.file.parent_path()) {
    for (const Performer& performer : performers) {
        if (!performer.model) {
            continue;
        }
        for (const Mesh& mesh : performer.model->meshes) {
            const Image* image = performer.model->materials[mesh.material].texture.image.get();
            if (image && !m_names.contains(image)) {
                const std::size_t number = m_names.size() + 1;
                m_names.emplace(
                    image, fmt::format("{}_texture{}.{}", take.stem(), number, exportsAsPng(*image) ? "png" : "jpg"));
            }
        }
    }
}

std::vector<FilePath> TextureFiles::files() const {
    std::vector<FilePath> all;
    all.reserve(m_names.size());
    for (const auto& [image, name] : m_names) {
        all.push_back(m_folder / name);
    }
    std::ranges::sort(all);
    return all;
}

const std::string& TextureFiles::nameOf(const Image& image) const {
    const auto found = m_names.find(&image);
    HITMARK_ASSERT(found != m_names.end());
    return found->second;
}

void TextureFiles::write(const ExportFiles& files) const {
    for (const auto& [image, name] : m_names) {
        files.write(m_folder / name, exportedBytesOf(*image));
    }
}

} // namespace hitmark
