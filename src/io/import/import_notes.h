/// What reading a model tells besides the model: its warnings, and the other files that it needed.
#pragma once

#include "base/files.h"

#include <map>
#include <vector>

namespace hitmark {

/// Files on disk, by the name under which an importer would find each from the folder that it searched.
using FoundFiles = std::multimap<FilePath, FilePath>;

struct ImportNotes {
    std::vector<std::string> warnings;
    /// Material libraries, buffers and textures.
    FoundFiles besideModel;
    FoundFiles inTextureFolder;
    std::optional<FilePath> spareTexture; ///< As it was found, if a material needed it.

    /// All of those.
    std::vector<FilePath> filesRead() const;
};

/// Reads the model only for its notes. Throws `FileError`.
ImportNotes notesOnModel(const FilePath& file, const FilePath& textureFolder);

/// The name for `FoundFiles` of what was `written` in a model and `found` from `folder`.
FilePath nameFrom(const FilePath& folder, const FilePath& found, std::string_view written);

} // namespace hitmark
