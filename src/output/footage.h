#pragma once

#include "io/export/bake.h"

namespace hitmark {

struct RenderOptions {
    std::optional<Vec2> size; ///< Without it, 1280 wide and of the scene's aspect.
    std::string camera;       ///< Empty for the cut.
    bool burnIn = false;
    bool skipExisting = false;
};

/// Each with its dot.
inline constexpr std::array<std::string_view, 5> renderExtensions{".png", ".mp4", ".webm", ".gif", ".pdf"};
inline bool isRenderFormat(const FilePath& file) {
    return std::ranges::count(renderExtensions, extensionOf(file)) > 0;
}

/// Draws PNG files, a video or a storyboard, as the extension says, simulating first if need be. Each file is replaced
/// only on success. Returns what the format could not carry, as words for the user.
/// Throws `FileError`, `std::runtime_error` where there is no OpenGL, or whatever `progress` throws.
Names renderFootage(const Stage& stage, const FilePath& file, const FrameRange& frames,
                    const Progress& progress = ignoreProgress, const RenderOptions& options = {});

Vec2 usualSizeOf(const Stage& stage);

} // namespace hitmark
