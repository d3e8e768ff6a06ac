/// Gathering a scene and all its files into one folder, to hand on.
#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "scene/scene.h"

namespace hitmark {

/// Writes the scene as `target`, and beside it a copy of every file that it needs, so that the folder opens anywhere.
/// The scene's paths are relative to `folder`. The folder of `target` must be new or empty, and appears only once it
/// is complete. Returns warnings, such as of textures that were already missing.
/// Throws `FileError`, or whatever `progress` throws.
Diagnostics collectScene(const Scene& scene, const FilePath& folder, const FilePath& target,
                         const Progress& progress = ignoreProgress);

} // namespace hitmark
