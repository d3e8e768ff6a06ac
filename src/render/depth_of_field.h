/// Blurs a finished picture as its camera's lens would.
#pragma once

#include "geometry/camera.h"
#include "render/gl_objects.h"

namespace hitmark {

/// Wide blurs are made at half size, in two layers: what is in front of the focus spreads over everything, and what is
/// behind it spreads over nothing nearer.
class DepthOfField {
public:
    DepthOfField();

    /// The radius of the circle of confusion, in a picture that is `height` pixels high, is x + y / depth. It is
    /// negative in front of the focus.
    static Vec2 blurOf(const Camera& camera, int height);

    /// Fills the framebuffer `target`. The two textures are `Finishing`'s. A vertex array must be bound.
    void draw(GLuint target, const glm::ivec2& size, const Camera& camera, GLuint sharp, GLuint nearness);

private:
    gl::Variants m_halving;
    gl::Variants m_tiling;
    gl::Variants m_reaching;
    gl::Variants m_neighbouring;
    gl::Variants m_backLayer;
    gl::Variants m_frontLayer;
    gl::Variants m_smoothing;
    gl::Variants m_focusing;
    gl::Canvas m_halved{GL_RGBA16F};
    gl::Canvas m_tiles{GL_R32F};
    gl::Canvas m_reaches{GL_R32F};
    gl::Canvas m_neighbours{GL_R32F};
    gl::Canvas m_rough{GL_RGBA16F, GL_LINEAR};
    gl::Canvas m_back{GL_RGBA16F, GL_LINEAR};
    gl::Canvas m_front{GL_RGBA16F, GL_LINEAR};
};

} // namespace hitmark
