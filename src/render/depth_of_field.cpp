#include "render/depth_of_field.h"

#include "render/shaders/depth_of_field.h"

namespace hitmark {

DepthOfField::DepthOfField()
    : m_halving(shaders::screenVertex, shaders::halvingFragment),
      m_tiling(shaders::screenVertex, shaders::tileFragment),
      m_reaching(shaders::screenVertex, shaders::tileReachFragment),
      m_neighbouring(shaders::screenVertex, shaders::neighbourFragment),
      m_backLayer(shaders::screenVertex, shaders::backLayerFragment),
      m_frontLayer(shaders::screenVertex, shaders::frontLayerFragment),
      m_smoothing(shaders::screenVertex, shaders::smoothingFragment),
      m_focusing(shaders::screenVertex, shaders::focusFragment) {}

Vec2 DepthOfField::blurOf(const Camera& camera, int height) {
    // At twice the focus the circle is half as wide as at the horizon.
    const double atHorizon = camera.blurAt(2 * camera.lens.sharpAt) * height / camera.size.y;
    return {atHorizon, -atHorizon * camera.lens.sharpAt};
}

void DepthOfField::draw(GLuint target, const glm::ivec2& size, const Camera& camera, GLuint sharp, GLuint nearness) {
    const glm::ivec2 half = (size + 1) / 2;
    const glm::ivec2 tiles = (half + 7) / 8;
    // A circle is at most a quarter as wide as the picture's longer side.
    const double widest = std::max(half.x, half.y) / 8.0;

    m_halved.drawInto(half);
    m_halving.use()
        .bind("sharp", 0, sharp)
        .bind("nearness", 1, nearness)
        .set("blur", blurOf(camera, size.y))
        .set("widest", widest);
    gl::drawScreen();
    m_tiles.drawInto(tiles);
    m_tiling.use().bind("halved", 0, m_halved);
    gl::drawScreen();
    m_reaches.drawInto(tiles);
    m_reaching.use().bind("tiles", 0, m_tiles).set("reach", static_cast<int>(std::ceil(widest / 8)));
    gl::drawScreen();
    m_neighbours.drawInto(half);
    m_neighbouring.use().bind("halved", 0, m_halved);
    gl::drawScreen();

    for (const auto& [layer, smoothed] : {std::pair(&m_backLayer, &m_back), {&m_frontLayer, &m_front}}) {
        m_rough.drawInto(half);
        layer->use().bind("halved", 0, m_halved).bind("tiles", 1, m_reaches);
        gl::drawScreen();
        smoothed->drawInto(half);
        m_smoothing.use().bind("layer", 0, m_rough);
        gl::drawScreen();
    }

    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, size.x, size.y);
    m_focusing.use()
        .bind("sharp", 0, sharp)
        .bind("back", 1, m_back)
        .bind("front", 3, m_front)
        .bind("neighbours", 4, m_neighbours);
    gl::drawScreen();
}

} // namespace hitmark
