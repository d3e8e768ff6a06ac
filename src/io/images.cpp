#include "io/images.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"
#include "io/import/uri.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <array>
#include <webp/decode.h>

namespace hitmark {

namespace {

bool isPngOrJpeg(std::string_view bytes) {
    return bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8");
}

void requireModestImage(const Image& image) {
    // A BMP that is stored top row first has a negative height.
    const auto width = static_cast<std::size_t>(std::abs(long{image.width}));
    const auto height = static_cast<std::size_t>(std::abs(long{image.height}));
    limits::require(std::max(width, height), limits::imageSide, "pixels along one side");
    limits::require(width * height, limits::imagePixels, "pixels");
}

} // namespace

Image decodeImage(std::string_view bytes) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    Image image;
    std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(nullptr, stbi_image_free);
    if (WebPGetInfo(data, bytes.size(), &image.width, &image.height) != 0) {
        requireModestImage(image);
        pixels = {WebPDecodeRGBA(data, bytes.size(), &image.width, &image.height), WebPFree};
    } else {
        int channels = 0;
        if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) != 0) {
            requireModestImage(image);
        }
        pixels.reset(stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4));
    }
    if (!pixels) {
        throw FileError("it is not a whole PNG, JPEG, WebP, TGA, BMP, GIF or PSD image");
    }
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    for (std::size_t i = 3; i < image.rgba.size() && !image.hasAlpha; i += 4) {
        image.hasAlpha = image.rgba[i] < 255;
    }
    if (isPngOrJpeg(bytes)) {
        image.original = bytes;
    }
    return image;
}

Image keepImage(std::string_view bytes) {
    return isPngOrJpeg(bytes) ? Image{.original = std::string(bytes)} : decodeImage(bytes);
}

bool exportsAsPng(const Image& image) {
    return image.original.empty() || image.original.starts_with("\x89PNG");
}

std::string exportedBytesOf(const Image& image) {
    return image.original.empty() ? encodePng(image) : image.original;
}

std::string encodePng(const Image& image) {
    std::string png;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    stbi_write_png_to_func(append, &png, image.width, image.height, 4, image.rgba.data(), 4 * image.width);
    return png;
}

std::optional<FilePath> findTexture(const FilePath& folder, std::string_view written) {
    constexpr std::array extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"};
    written = trim(written, " \t\r\n\"");
    const std::string base(written.substr(written.find_last_of("/\\") + 1));
    // Some exporters start a relative path with a slash.
    const std::array<std::string, 5> places{std::string(written), std::string(trim(written, "/\\")), base,
                                            "textures/" + base, "../textures/" + base};
    for (const std::string& place : places) {
        if (std::optional<FilePath> found = findFile(folder, place); found && extensionOf(*found) != ".dds") {
            return found;
        }
    }
    for (const std::string& place : places) {
        for (const char* extension : extensions) {
            if (std::optional<FilePath> found =
                    findFile(folder, FilePath(place).replace_extension(extension).string())) {
                return found;
            }
        }
    }
    const std::string decoded = percentDecoded(written);
    return decoded == written ? findFile(folder, written) : findTexture(folder, decoded);
}

} // namespace hitmark
