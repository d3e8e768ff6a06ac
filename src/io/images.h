/// Image files: decoding them, encoding them for an export, and finding the one that a model names.
#pragma once

#include "base/files.h"
#include "geometry/material.h"

namespace hitmark {

/// PNG, JPEG, WebP, TGA, BMP, GIF or PSD. Throws `FileError`.
Image decodeImage(std::string_view bytes);
/// For an image that is never drawn. It is decoded only if it cannot be exported as it is.
Image keepImage(std::string_view bytes);
std::string encodePng(const Image& image);

/// A PNG or JPEG file goes out as it came in, and any other image as a PNG.
std::string exportedBytesOf(const Image& image);
bool exportsAsPng(const Image& image);

/// Tries the path as written, then its base name in `folder` and the usual texture folders, then other extensions,
/// each in any letter case.
std::optional<FilePath> findTexture(const FilePath& folder, std::string_view written);

} // namespace hitmark
