#include "render/offscreen.h"

#include "render/gl_objects.h"

#define EGL_NO_X11
#include <epoxy/egl.h>

namespace hitmark {

class OffscreenRenderer::Context {
public:
    Context() {
        const auto fail = [] {
            throw std::runtime_error(
                "OpenGL 3.3 is not available through EGL; install libegl1, libegl-mesa0 and libgl1-mesa-dri");
        };
        if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
            fail();
        }
        m_display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        if (eglInitialize(m_display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
            fail();
        }
        const std::array<EGLint, 7> wanted{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        m_context = eglCreateContext(m_display, nullptr, EGL_NO_CONTEXT, wanted.data());
        if (m_context == EGL_NO_CONTEXT ||
            eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context) == EGL_FALSE) {
            fail();
        }
    }

    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    ~Context() {
        eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(m_display, m_context);
    }

private:
    EGLDisplay m_display = EGL_NO_DISPLAY;
    EGLContext m_context = EGL_NO_CONTEXT;
};

/// A multisampled framebuffer, and the plain one into which it is resolved.
class OffscreenRenderer::Target {
public:
    explicit Target(const glm::ivec2& size) : m_size(size) {
        const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment, int samples) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        };
        glBindFramebuffer(GL_FRAMEBUFFER, m_resolved);
        attach(m_resolvedColor, GL_RGBA8, GL_COLOR_ATTACHMENT0, 0);
        bind(true);
        attach(m_color, GL_RGBA8, GL_COLOR_ATTACHMENT0, 4);
        attach(m_depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, 4);
        gl::requireCompleteFramebuffer();
    }

    const glm::ivec2& size() const { return m_size; }
    void bind(bool isSampled) const { glBindFramebuffer(GL_FRAMEBUFFER, isSampled ? m_sampled : m_resolved); }

    /// Of the one that is bound.
    Image read(bool isSampled) const {
        if (isSampled) {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_resolved);
            glBlitFramebuffer(0, 0, m_size.x, m_size.y, 0, 0, m_size.x, m_size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        }
        glBindFramebuffer(GL_READ_FRAMEBUFFER, m_resolved);
        const std::ptrdiff_t row = std::ptrdiff_t{4} * m_size.x;
        Image image{m_size.x, m_size.y, std::vector<std::uint8_t>(static_cast<std::size_t>(row * m_size.y))};
        glReadPixels(0, 0, m_size.x, m_size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
        // OpenGL counts rows from the bottom.
        for (auto top = image.rgba.begin(), bottom = image.rgba.end() - row; top < bottom; top += row, bottom -= row) {
            std::swap_ranges(top, top + row, bottom);
        }
        return image;
    }

private:
    glm::ivec2 m_size;
    gl::Object m_sampled{gl::Type::Framebuffer};
    gl::Object m_resolved{gl::Type::Framebuffer};
    gl::Object m_color{gl::Type::Renderbuffer};
    gl::Object m_depth{gl::Type::Renderbuffer};
    gl::Object m_resolvedColor{gl::Type::Renderbuffer};
};

OffscreenRenderer::OffscreenRenderer()
    : m_context(std::make_unique<Context>()), m_renderer(std::make_unique<Renderer>()) {}

OffscreenRenderer::~OffscreenRenderer() = default;

Image OffscreenRenderer::render(const Picture& picture, const Camera& camera) {
    if (!m_target || m_target->size() != glm::ivec2(camera.size)) {
        m_target = std::make_unique<Target>(camera.size);
    }
    const bool isSampled = Renderer::needsSamples(picture, camera);
    m_target->bind(isSampled);
    m_renderer->draw(picture, camera);
    return m_target->read(isSampled);
}

} // namespace hitmark
