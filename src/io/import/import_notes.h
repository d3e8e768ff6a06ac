#pragma once

#include "base/files.h"

#include <map>
#include <vector>

namespace hitmark {

/// Files on disk, by the name under which an importer would find each from the folder that it searched.
using FoundFiles = std::multimap<FilePath, FilePath>;

/// What reading a model gives besides the model.
struct ImportNotes {
    std::vector<std::string> warnings;
    /// Material libraries, buffers and textures.
    FoundFiles besideModel;
    FoundFiles inTextureFolder;
};

/// Reads the model only for its notes. Throws `FileError`.
ImportNotes notesOnModel(const FilePath& file, const FilePath& textureFolder);

/// The name for `FoundFiles` of what was `written` in a model and `found` from `folder`.
FilePath nameFrom(const FilePath& folder, const FilePath& found, std::string_view written);

} // namespace hitmark
