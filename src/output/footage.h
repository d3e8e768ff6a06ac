/// Exporting what the cameras see: frames, a video or a storyboard.
#pragma once

#include "base/progress.h"
#include "io/export/edit_list.h"
#include "io/export/export_files.h"
#include "io/export/frame_range.h"
#include "output/board_layout.h"
#include "stage/stage.h"

namespace hitmark {

struct RenderOptions {
    std::optional<Vec2> size; ///< Without it, 1280 wide and of the scene's aspect.
    std::string camera;       ///< Empty for the cut.
    bool burnIn = false;
    bool skipExisting = false;
    bool subtitles = false;
    BoardOptions boards;
};

/// Draws PNG files, a video or a storyboard, as the extension says, simulating first if need be. Each file is replaced
/// only on success. Returns what the format could not carry, and what no font could draw, as words for the user.
/// Throws `WouldReplaceSource` before anything is written, another `FileError`, `std::runtime_error` where there is no
/// OpenGL, or whatever `progress` throws.
Names renderFootage(const Stage& stage, const Destination& destination, const FrameRange& frames,
                    const Progress& progress = ignoreProgress, const RenderOptions& options = {});

/// The video of each event of an edit list, with its sound and timecode. Its shot goes on through its handles.
/// Returns and throws as `renderFootage` does. There is at least one event, and `options.camera` is not used.
Names renderClips(const Stage& stage, const Destination& list, const std::vector<EditEvent>& events,
                  const Progress& progress, const RenderOptions& options);

/// Every file that `renderFootage` would write. Throws `FileError` for a name that does not suit.
std::vector<FilePath> filesOfFootage(const FilePath& file, const FrameRange& frames, const RenderOptions& options = {});

/// In pixels, and even.
Vec2 usualSizeOf(const Stage& stage);

} // namespace hitmark
