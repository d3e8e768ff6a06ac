#include "io/import/side_files.h"

#include "base/limits.h"
#include "base/result.h"
#include "io/images.h"
#include "io/import/uri.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// The alpha comes from the mask's own, or from its grey if it has none.
Image withAlphaOf(const Image& mask, const ImagePtr& colors) {
    Image merged = colors ? *colors : Image{mask.width, mask.height, std::vector<std::uint8_t>(mask.rgba.size(), 255)};
    merged.original.clear();
    merged.hasAlpha = true;
    const auto width = static_cast<std::size_t>(merged.width);
    for (std::size_t pixel = 0; pixel < merged.rgba.size() / 4; ++pixel) {
        const std::size_t x = pixel % width * mask.width / width;
        const std::size_t y = pixel / width * mask.height / merged.height;
        merged.rgba[4 * pixel + 3] = mask.rgba[4 * (y * mask.width + x) + (mask.hasAlpha ? 3 : 1)];
    }
    return merged;
}

} // namespace

std::optional<FilePath> SideFiles::find(std::string_view name) const {
    for (const std::string& spelling : {std::string(name), percentDecoded(name)}) {
        for (const std::string& place : {spelling, spelling.substr(spelling.find_last_of("/\\") + 1)}) {
            if (std::optional<FilePath> found = findFile(m_model.parent_path(), place)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

std::optional<std::string> SideFiles::read(std::string_view name) {
    const std::optional<FilePath> found = find(name);
    if (!found) {
        return std::nullopt;
    }
    m_notes.besideModel.emplace(nameFrom(m_model.parent_path(), *found, name), *found);
    try {
        return readFile(*found, limits::modelMegabytes);
    } catch (const FileError& error) {
        throw FileError(std::string(name) + ": " + error.what());
    }
}

std::optional<FilePath> SideFiles::findImage(const std::string& path) {
    const auto findIn = [&](const FilePath& folder, FoundFiles& files) {
        std::optional<FilePath> found = path.empty() ? std::nullopt : findTexture(folder, path);
        if (found) {
            files.emplace(nameFrom(folder, *found, path), *found);
        }
        return found;
    };
    const auto found = m_textureFolder.empty() ? std::nullopt : findIn(m_textureFolder, m_notes.inTextureFolder);
    return found ? found : findIn(m_model.parent_path(), m_notes.besideModel);
}

ImagePtr SideFiles::image(const std::string& path, bool isDrawn) {
    const auto [entry, isNew] = m_images.try_emplace({path, isDrawn});
    if (!isNew || path.empty()) {
        return entry->second;
    }
    const bool isSpare = m_notes.spareTexture && path == m_notes.spareTexture->string();
    try {
        if (const std::optional<FilePath> found = isSpare ? m_notes.spareTexture : findImage(path)) {
            const std::string bytes = readFile(*found, limits::imageMegabytes);
            entry->second = std::make_shared<const Image>(isDrawn ? decodeImage(bytes) : keepImage(bytes));
        } else {
            warn(fmt::format("cannot find the texture '{}'", path));
        }
    } catch (const FileError& error) {
        warn(fmt::format("cannot read the texture '{}': {}", path, error.what()));
    }
    return entry->second;
}

void SideFiles::loadTextures(Material& material, const FilePath& spare) {
    Texture& texture = material.texture;
    if (!texture.image && !spare.empty() && !findImage(texture.path)) {
        m_notes.spareTexture = findTexture({}, spare.string());
        texture.path = m_notes.spareTexture.value_or(spare).string();
    }
    for (Texture* each : {&texture, &material.emissionTexture}) {
        if (!each->image) {
            each->image = image(each->path);
        }
    }
    // Without its mask, the whole surface would glow.
    if (!material.emissionTexture.path.empty() && !material.emissionTexture.image) {
        material.emission = Vec3(0);
    }
    if (const ImagePtr mask = material.alphaPath == texture.path ? nullptr : image(material.alphaPath)) {
        texture.image = std::make_shared<const Image>(withAlphaOf(*mask, texture.image));
    }
}

} // namespace hitmark
