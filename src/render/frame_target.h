/// The framebuffer that a picture is drawn into and read from.
#pragma once

#include "geometry/material.h"
#include "render/gl_objects.h"

namespace hitmark {

class FrameTarget {
public:
    /// One that `isSampled` is anti-aliased. Throws `std::runtime_error` if it is too large for the driver.
    FrameTarget(const glm::ivec2& size, bool isSampled);

    const glm::ivec2& size() const { return m_size; }
    bool isSampled() const { return m_isSampled; }
    GLuint framebuffer() const { return m_drawn; }
    Image read() const;

private:
    glm::ivec2 m_size;
    bool m_isSampled;
    gl::Object m_drawn{gl::Type::Framebuffer};
    gl::Object m_color{gl::Type::Renderbuffer};
    gl::Object m_depth{gl::Type::Renderbuffer};
    gl::Object m_resolved{gl::Type::Framebuffer};
    gl::Object m_resolvedColor{gl::Type::Renderbuffer};
};

} // namespace hitmark
