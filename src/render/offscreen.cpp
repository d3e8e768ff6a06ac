#include "render/offscreen.h"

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

OffscreenRenderer::OffscreenRenderer(const DrawingLimits& limits)
    : m_context(std::make_unique<Context>()), m_renderer(limits) {}

OffscreenRenderer::~OffscreenRenderer() = default;

} // namespace hitmark
