/// Any export, for the commands, the Export dialog and Python alike.
#pragma once

#include "io/export/bake.h"
#include "output/footage.h"

namespace hitmark {

/// Bakes or renders, as the extension says. An edit list takes both: its videos have the size, burn-in and subtitles of
/// `rendering`. Returns and throws as `bake` and `renderFootage` do.
Names exportScene(const Stage& stage, const Destination& destination, const FrameRange& frames,
                  const Progress& progress = ignoreProgress, const BakeOptions& baking = {},
                  const RenderOptions& rendering = {});

/// Every file that `exportScene` would write. Throws `FileError` for an export that is certain to be refused.
std::vector<FilePath> filesOfExport(const Stage& stage, const FilePath& file, const FrameRange& frames,
                                    const BakeOptions& baking = {}, const RenderOptions& rendering = {});

} // namespace hitmark
