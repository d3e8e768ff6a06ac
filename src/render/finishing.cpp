#include "render/finishing.h"

#include "render/gpu_model.h"
#include "render/shaders/finishing.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

constexpr int samplesInPixel = 4;

bool hasFocus(const Camera& camera) {
    return camera.lens.fstop > 0;
}

} // namespace

Finishing::Finishing()
    : m_measuring(shaders::screenVertex, shaders::nearnessFragment),
      m_occluding(shaders::screenVertex, shaders::occlusionFragment),
      m_blurring(shaders::screenVertex, shaders::occlusionBlurFragment),
      m_finishing(shaders::screenVertex, shaders::finishFragment) {}

bool Finishing::isNeededFor(const Environment& environment, const Camera& camera) {
    return !camera.orthographic && (environment.occlusion > 0 || environment.edges > 0 || hasFocus(camera));
}

void Finishing::begin(const glm::ivec2& size) {
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer);
    if (size == m_size) {
        return;
    }
    const auto attach = [&](GLuint texture, GLenum format, GLenum attachment) {
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samplesInPixel, format, size.x, size.y, GL_TRUE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D_MULTISAMPLE, texture, 0);
    };
    attach(m_colors, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(m_depths, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, 0);
    gl::requireCompleteFramebuffer();
    m_size = size;
}

void Finishing::findNearness(const Camera& camera, double groundLevel) {
    // How far the ray through a pixel rises in each metre of depth.
    const Vec3 up = glm::conjugate(camera.pose.rotation) * unitY;
    const Vec2 perPixel = Vec2(up) / focalPixelsOf(camera);
    const Vec3 rise(perPixel, -up.z - glm::dot(perPixel, Vec2(m_size) / 2.0));
    const double toGround = groundLevel - camera.pose.position.y;
    m_nearness.drawInto(m_size);
    m_measuring.use()
        .bind("colors", 0, m_colors, GL_TEXTURE_2D_MULTISAMPLE)
        .bind("depths", 1, m_depths, GL_TEXTURE_2D_MULTISAMPLE)
        .set("range", 1.0 / Vec2(camera.nearest(), camera.farthest()))
        .set("ground", std::abs(toGround) > 1e-6 ? rise / toGround : Vec3(0));
    gl::drawScreen();
}

void Finishing::findOcclusion(const Camera& camera) {
    const glm::ivec2 half = (m_size + 1) / 2;
    m_occlusion.drawInto(half);
    m_occluding.use()
        .bind("nearness", 0, m_nearness)
        .set("middle", Vec2(m_size) / 2.0)
        .set("focalPixels", focalPixelsOf(camera));
    gl::drawScreen();
    m_halfBlurred.drawInto(half);
    m_blurring.use().bind("occlusion", 0, m_occlusion).set("side", Vec2(1, 0));
    gl::drawScreen();
    m_occlusion.drawInto(half);
    m_blurring.use().bind("occlusion", 0, m_halfBlurred).set("side", Vec2(0, 1));
    gl::drawScreen();
}

void Finishing::end(GLuint target, const Environment& environment, const Camera& camera, double groundLevel) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    findNearness(camera, groundLevel);
    if (environment.occlusion > 0) {
        findOcclusion(camera);
    }
    if (hasFocus(camera)) {
        m_sharp.drawInto(m_size);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glViewport(0, 0, m_size.x, m_size.y);
    }
    // Lines keep their share of the picture: in a small one, they can only be fainter.
    const double width = m_size.y / 720.0;
    const double pixels = std::max(std::round(width), 1.0);
    const double depthGrain = 5 / camera.nearest() / (1 << 24);
    m_finishing
        .use(fmt::format("#define OCCLUSION {:d}\n#define EDGES {:d}\n#define FOCUS {:d}\n", environment.occlusion > 0,
                         environment.edges > 0, hasFocus(camera)))
        .bind("colors", 0, m_colors, GL_TEXTURE_2D_MULTISAMPLE)
        .bind("nearness", 1, m_nearness)
        .bind("occlusion", 3, m_occlusion)
        .set("occlusionStrength", environment.occlusion)
        .set("edges", Vec4(environment.edges * std::min(std::sqrt(width), 1.0), pixels, focalPixelsOf(camera) / pixels,
                           depthGrain))
        .set("blur", DepthOfField::blurOf(camera, m_size.y));
    gl::drawScreen();
    if (hasFocus(camera)) {
        m_depthOfField.draw(target, m_size, camera, m_sharp, m_nearness);
    }
    // A software renderer reads whatever is left where a figure's textures go, even for a figure that has none.
    for (const int unit : {emissionUnit, imageUnit}) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
}

} // namespace hitmark
