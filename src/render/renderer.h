/// The one renderer, for the viewport and for files alike.
#pragma once

#include "geometry/camera.h"
#include "render/drawing_limits.h"
#include "render/picture.h"

namespace hitmark {

/// Draws with OpenGL 3.3. The context in which it was made must be current for every call, and when it is destroyed.
class Renderer {
public:
    /// Throws `std::runtime_error` if the driver cannot compile the shaders.
    explicit Renderer(const DrawingLimits& limits = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// The full picture, with `pixelRatio` pixels for each of the camera's. Throws `std::runtime_error` if that is too
    /// large.
    Image render(const Picture& picture, const Camera& camera, double pixelRatio = 1);
    /// The same, quickly: with coarser meshes and hard shadows, and no anti-aliasing, occlusion, edge lines or blur.
    /// Only what differs from the last draft is drawn.
    Image draft(const Picture& picture, const Camera& camera, double pixelRatio = 1);
    /// Whether it has no graphics card to draw with.
    bool isSoftware() const;

private:
    class Passes;
    std::unique_ptr<Passes> m_passes;
};

} // namespace hitmark
