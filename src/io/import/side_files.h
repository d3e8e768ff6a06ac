/// The other files that a model needs: its buffers, material libraries and textures.
#pragma once

#include "geometry/material.h"
#include "io/import/import_notes.h"

namespace hitmark {

/// Finds them despite Windows paths and letter case, and enters each in the notes, to which it keeps a reference.
class SideFiles {
public:
    /// Textures are looked for in `textureFolder`, unless that is empty, before they are beside the model.
    SideFiles(FilePath model, FilePath textureFolder, ImportNotes& notes)
        : m_model(std::move(model)), m_textureFolder(std::move(textureFolder)), m_notes(notes) {}

    const FilePath& model() const { return m_model; }
    void warn(std::string warning) { m_notes.warnings.push_back(std::move(warning)); }

    /// By its path, or else by its base name.
    std::optional<FilePath> find(std::string_view name) const;
    /// Nothing if there is no such file. Throws `FileError` if it cannot be read.
    std::optional<std::string> read(std::string_view name);

    /// Null, after one warning, if it is missing or cannot be read. See `keepImage` for one that is not drawn.
    ImagePtr image(const std::string& path, bool isDrawn = true);
    /// Reads those of its textures that are only named. `spare` stands in if it then has no texture.
    void loadTextures(Material& material, const FilePath& spare);

private:
    std::optional<FilePath> findImage(const std::string& path);

    FilePath m_model;
    FilePath m_textureFolder;
    ImportNotes& m_notes;
    std::map<std::pair<std::string, bool>, ImagePtr> m_images;
};

} // namespace hitmark
