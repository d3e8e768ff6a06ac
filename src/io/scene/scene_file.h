/// Scene files, read and written so that nothing in them is lost.
#pragma once

#include "base/files.h"
#include "scene/scene.h"

namespace hitmark {

/// Takes a scene or a bare list of AP elements, in any encoding that `toUtf8` knows.
/// Throws `FileError` only where it is not well-formed, is past a limit, or is of a newer version; other faults stay
/// in the scene.
Scene parseScene(std::string_view bytes);
Scene loadScene(const FilePath& file);
/// What can be made of a scene that is not well-formed, such as one that is cut off. It may lack parts of the file.
std::optional<Scene> salvageScene(std::string_view bytes);

/// UTF-8. Reading it back and writing again gives the same bytes.
std::string writeScene(const Scene& scene);
/// Throws `FileError`, leaving the old file as it was.
void saveScene(const Scene& scene, const FilePath& file);

} // namespace hitmark
