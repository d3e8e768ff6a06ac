/// The files that an export of a scene must not replace.
#pragma once

#include "io/import/model_import.h"
#include "scene/takes.h"

namespace hitmark {

/// The scene's own `file`, all that `library` has read for it, and the files that only its kept takes name.
inline std::vector<FilePath> sourcesOf(const Scene& scene, const FilePath& file, const ModelLibrary& library) {
    std::vector<FilePath> sources = library.sourcesWith(file);
    std::ranges::move(filesOfKeptTakes(scene, file.parent_path()), std::back_inserter(sources));
    return sources;
}

} // namespace hitmark
