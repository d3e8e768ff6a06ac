/// Screenplays in Fountain, the plain-text markup of fountain.io.
#pragma once

#include "base/files.h"
#include "scene/screenplay.h"

namespace hitmark {

/// Takes any encoding that `toUtf8` knows. Throws `FileError` for what is not a screenplay, or has no scene.
Screenplay parseFountain(std::string_view bytes);
Screenplay loadFountain(const FilePath& file);

} // namespace hitmark
