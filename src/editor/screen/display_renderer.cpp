#include "editor/screen/display_renderer.h"

#include "base/contract.h"

namespace hitmark {

DisplayRenderer::DisplayRenderer() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    m_surface.setFormat(format);
    m_surface.create();
    m_context.setFormat(format);
    if (!m_context.create() || !m_context.makeCurrent(&m_surface)) {
        throw std::runtime_error("OpenGL 3.3 is needed, and this display does not have it");
    }
    m_renderer.emplace();
}

DisplayRenderer::~DisplayRenderer() {
    m_context.makeCurrent(&m_surface);
}

Renderer& DisplayRenderer::renderer() {
    m_context.makeCurrent(&m_surface);
    return required(m_renderer);
}

} // namespace hitmark
