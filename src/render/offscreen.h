/// Pictures for files and thumbnails, which need no window.
#pragma once

#include "render/renderer.h"

namespace hitmark {

/// Draws into memory, with no display and no graphics card, through EGL. It belongs to the thread that made it.
class OffscreenRenderer {
public:
    /// Throws `std::runtime_error` where there is no OpenGL 3.3 to be had.
    OffscreenRenderer();
    ~OffscreenRenderer();
    OffscreenRenderer(const OffscreenRenderer&) = delete;
    OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;

    /// Anti-aliased, and of the camera's size. Throws `std::runtime_error` if that is too large.
    Image render(const Picture& picture, const Camera& camera);

private:
    class Context;
    class Target;
    std::unique_ptr<Context> m_context;
    std::unique_ptr<Renderer> m_renderer;
    std::unique_ptr<Target> m_target;
};

} // namespace hitmark
