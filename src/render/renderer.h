/// The one renderer, for the viewport and for files alike.
#pragma once

#include "geometry/camera.h"
#include "render/picture.h"

namespace hitmark {

/// Draws with OpenGL 3.3. The context in which it was made must be current for every call, and when it is destroyed.
class Renderer {
public:
    /// Throws `std::runtime_error` if the driver cannot compile the shaders.
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Fills the bound framebuffer, which has `pixelRatio` pixels for each of the camera's.
    void draw(const Picture& picture, const Camera& camera, double pixelRatio = 1);
    /// Whether that framebuffer needs depths, and samples to be anti-aliased. Otherwise the renderer uses its own.
    static bool needsSamples(const Picture& picture, const Camera& camera);

private:
    class Passes;
    std::unique_ptr<Passes> m_passes;
};

} // namespace hitmark
