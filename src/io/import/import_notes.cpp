#include "io/import/import_notes.h"

#include "base/text.h"

namespace hitmark {

std::vector<FilePath> ImportNotes::filesRead() const {
    std::vector<FilePath> files;
    for (const FoundFiles* found : {&besideModel, &inTextureFolder}) {
        for (const auto& [name, file] : *found) {
            files.push_back(file);
        }
    }
    if (spareTexture) {
        files.push_back(*spareTexture);
    }
    return files;
}

FilePath nameFrom(const FilePath& folder, const FilePath& found, std::string_view written) {
    // An absolute path leads nowhere on another machine, where the search goes on to the base name.
    written = trim(written, " \t\"");
    const bool isAbsolute = (written.starts_with('/') || written.starts_with('\\')) &&
                            findFile(folder, FilePath(written).replace_extension(found.extension()).string()) == found;
    return isAbsolute ? found.filename() : found.lexically_relative(folder).lexically_normal();
}

} // namespace hitmark
