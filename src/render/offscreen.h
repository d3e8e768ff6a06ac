/// Pictures for files and thumbnails, which need no window.
#pragma once

#include "render/renderer.h"

namespace hitmark {

/// Draws into memory, with no display and no graphics card, through EGL. It belongs to the thread that made it.
class OffscreenRenderer {
public:
    /// Throws `std::runtime_error` where there is no OpenGL 3.3 to be had.
    explicit OffscreenRenderer(const DrawingLimits& limits = {});
    ~OffscreenRenderer();
    OffscreenRenderer(const OffscreenRenderer&) = delete;
    OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;

    /// As `Renderer` has them.
    Image render(const Picture& picture, const Camera& camera, double pixelRatio = 1) {
        return m_renderer.render(picture, camera, pixelRatio);
    }
    Image draft(const Picture& picture, const Camera& camera, double pixelRatio = 1) {
        return m_renderer.draft(picture, camera, pixelRatio);
    }

private:
    class Context;
    std::unique_ptr<Context> m_context;
    Renderer m_renderer;
};

} // namespace hitmark
