/// The textures of a format that keeps them in files of their own, beside the exported file.
#pragma once

#include "io/export/export_files.h"
#include "io/export/take.h"

#include <map>

namespace hitmark {

class TextureFiles {
public:
    /// Numbers the textures of `performers` in the order in which their meshes use them.
    TextureFiles(const Take& take, const Cast& performers);

    std::vector<FilePath> files() const;
    /// Without its folder. `image` must be a texture of one of the performers.
    const std::string& nameOf(const Image& image) const;
    void write(const ExportFiles& files) const;

private:
    FilePath m_folder;
    std::map<const Image*, std::string> m_names;
};

} // namespace hitmark
