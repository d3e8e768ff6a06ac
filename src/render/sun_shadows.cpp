#include "render/sun_shadows.h"

#include <glm/gtc/matrix_transform.hpp>

namespace hitmark {

namespace {

/// Covers the casters, but no more than the part of the stage that the camera sees sharply.
Bounds shadowRegion(const Bounds& casters, const Camera& camera, const Quat& toLight, int shadowSize) {
    const Vec3 focus = toLight * camera.focus();
    const Vec3 reach(Vec2(std::max(2.5 * camera.focusDistance, 20.0)), infinity);
    const Bounds region{glm::max(casters.min, focus - reach), glm::min(casters.max, focus + reach)};
    if (casters.empty() || glm::any(glm::greaterThanEqual(region.min, region.max))) {
        return {};
    }
    // A least size keeps the texels, and so the blur of a shadow's edge, about a centimetre wide. It grows in steps and
    // moves by whole texels, so that the edges of still shadows do not crawl.
    const Vec3 half = 9.0 * glm::exp2(glm::ceil(3.0 * glm::log2(glm::max(0.52 * region.size() / 9.0, 1.0))) / 3.0);
    const Vec3 texel = 2.0 * half / static_cast<double>(shadowSize);
    const Vec3 center = glm::round(region.center() / texel) * texel;
    return {center - half, center + half};
}

} // namespace

void SunShadows::draw(FigureDrawer& figures, const Environment& environment, const Camera& camera,
                      const Quat& toLight) {
    const Batches& batches = figures.batches();
    m_size = std::min(figures.isDraft() ? 1024 : 2048, figures.limits().textureSize);
    const Bounds region = shadowRegion(batches.shadowCasters, camera, toLight, m_size);
    const bool any = !region.empty() && (environment.strength > 0 || !environment.isLit);
    m_toShadow =
        any ? glm::ortho(region.min.x, region.max.x, region.min.y, region.max.y, -region.max.z, -region.min.z) *
                  glm::mat4_cast(toLight)
            : Mat4(1);
    m_texel = any ? std::max(region.size().x, region.size().y) / m_size : 1;
    const auto onMap = [&](const Vec3& corner, double margin) {
        return glm::clamp(Vec2(corner - region.min) / Vec2(region.size()) + margin / m_size, 0.0, 1.0);
    };
    const auto cornersOf = [&](const Bounds& casters) {
        return any && !casters.empty() ? Vec4(onMap(casters.min, -4), onMap(casters.max, 4)) : Vec4(0);
    };
    m_shadowed = cornersOf(batches.shadowCasters);
    m_dithered = cornersOf(batches.fadedCasters);
    m_map.drawInto(glm::ivec2(m_size));
    m_map.setFilter(environment.isLit ? GL_NEAREST : GL_LINEAR);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (any) {
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(3, 4);
        figures.drawCasters(m_toShadow, [](const Batch& batch) { return !batch.isOffstage; }, m_texel);
        glDisable(GL_POLYGON_OFFSET_FILL);
    }
}

gl::Program& SunShadows::giveTo(gl::Program& program, double softness) const {
    return program.bind("shadowMap", sunShadowUnit, m_map)
        .set("toShadow", m_toShadow)
        .set("shadowed", m_shadowed)
        .set("dithered", m_dithered)
        .set("shadowSoftness", softness / m_size);
}

} // namespace hitmark
