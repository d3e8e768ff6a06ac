#include "render/gap_filler.h"

#include "render/shaders/backdrop.h"

namespace hitmark {

GapFiller::GapFiller() : m_probe(shaders::backdropVertex, shaders::probeFragment) {}

void GapFiller::fill(gl::Program& program) {
    constexpr int across = 8;
    glm::ivec4 viewport(0);
    glGetIntegerv(GL_VIEWPORT, &viewport[0]);
    const glm::ivec2 size = (glm::ivec2(viewport.z, viewport.w) + across - 1) / across;
    const auto drawTile = [&](int tile) {
        glScissor(tile % across * size.x, tile / across * size.y, size.x, size.y);
        gl::drawScreen();
    };
    while (std::ssize(m_queries) < std::ptrdiff_t{across} * across) {
        m_queries.emplace_back(gl::Type::Query);
    }
    glEnable(GL_SCISSOR_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    m_probe.use();
    for (int tile = 0; const gl::Object& query : m_queries) {
        glBeginQuery(GL_SAMPLES_PASSED, query);
        drawTile(tile++);
        glEndQuery(GL_SAMPLES_PASSED);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    program.use();
    for (int tile = 0; const gl::Object& query : m_queries) {
        glBeginConditionalRender(query, GL_QUERY_WAIT);
        drawTile(tile++);
        glEndConditionalRender();
    }
    glDisable(GL_SCISSOR_TEST);
}

} // namespace hitmark
