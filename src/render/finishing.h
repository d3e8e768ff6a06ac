/// What is done to a picture once it is drawn, from its depths: occlusion, edge lines and depth of field.
#pragma once

#include "render/depth_of_field.h"
#include "stage/features/environment/environment.h"

namespace hitmark {

/// In the alpha of what is drawn for it, the top seven bits are the share of the light that occlusion may take away,
/// and the lowest marks what gets no lines: a body or a lampshade.
class Finishing {
public:
    Finishing();

    static bool isNeededFor(const Environment& environment, const Camera& camera);

    /// Binds the framebuffer that the picture is to be drawn into.
    void begin(const glm::ivec2& size);
    /// Fills the framebuffer `target`. A vertex array must be bound.
    void end(GLuint target, const Environment& environment, const Camera& camera, double groundLevel);

private:
    void findNearness(const Camera& camera, double groundLevel);
    void findOcclusion(const Camera& camera);
    double focalPixelsOf(const Camera& camera) const { return m_size.y / 2.0 / std::tan(camera.fieldOfView / 2); }

    glm::ivec2 m_size{0};
    gl::Object m_framebuffer{gl::Type::Framebuffer};
    gl::Object m_colors{gl::Type::Texture};
    gl::Object m_depths{gl::Type::Texture};
    gl::Canvas m_nearness{GL_RGBA32F};
    gl::Canvas m_occlusion{GL_RG32F};
    gl::Canvas m_halfBlurred{GL_RG32F};
    gl::Canvas m_sharp{GL_RGBA8, GL_LINEAR};
    gl::Variants m_measuring;
    gl::Variants m_occluding;
    gl::Variants m_blurring;
    gl::Variants m_finishing;
    DepthOfField m_depthOfField;
};

} // namespace hitmark
