#include "render/frame_target.h"

namespace hitmark {

FrameTarget::FrameTarget(const glm::ivec2& size, bool isSampled) : m_size(size), m_isSampled(isSampled) {
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment, int samples) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    if (isSampled) {
        glBindFramebuffer(GL_FRAMEBUFFER, m_resolved);
        attach(m_resolvedColor, GL_RGBA8, GL_COLOR_ATTACHMENT0, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, m_drawn);
    attach(m_color, GL_RGBA8, GL_COLOR_ATTACHMENT0, isSampled ? 4 : 0);
    attach(m_depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, isSampled ? 4 : 0);
    gl::requireCompleteFramebuffer();
}

Image FrameTarget::read() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, m_drawn);
    if (m_isSampled) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_resolved);
        glBlitFramebuffer(0, 0, m_size.x, m_size.y, 0, 0, m_size.x, m_size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, m_resolved);
    }
    const std::ptrdiff_t row = std::ptrdiff_t{4} * m_size.x;
    Image image{m_size.x, m_size.y, std::vector<std::uint8_t>(static_cast<std::size_t>(row * m_size.y))};
    glReadPixels(0, 0, m_size.x, m_size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    // OpenGL counts rows from the bottom.
    std::vector<std::uint8_t> spare(static_cast<std::size_t>(row));
    for (auto top = image.rgba.begin(), bottom = image.rgba.end() - row; top < bottom; top += row, bottom -= row) {
        std::copy_n(top, row, spare.begin());
        std::copy_n(bottom, row, top);
        std::ranges::copy(spare, bottom);
    }
    return image;
}

} // namespace hitmark
