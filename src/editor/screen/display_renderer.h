/// Drawing with the display's own OpenGL.
#pragma once

#include "render/renderer.h"

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace hitmark {

/// Its pictures come back as images. A window with an OpenGL widget in it is put together by OpenGL as a whole, which
/// without a graphics card takes longer than a draft does.
class DisplayRenderer {
public:
    /// Throws `std::runtime_error` where there is no OpenGL 3.3.
    DisplayRenderer();
    ~DisplayRenderer();
    DisplayRenderer(const DisplayRenderer&) = delete;
    DisplayRenderer& operator=(const DisplayRenderer&) = delete;

    /// With its context made current.
    Renderer& renderer();

private:
    QOffscreenSurface m_surface;
    QOpenGLContext m_context;
    std::optional<Renderer> m_renderer;
};

} // namespace hitmark
