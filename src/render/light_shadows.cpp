#include "render/light_shadows.h"

namespace hitmark {

namespace {

constexpr int cubeFaces = 6;

/// `axes` has the light's right, up and ahead. A face is `spread` wide each way at a depth of 1, and has no far plane.
Mat4 projectionOnFace(const Vec3& light, const Mat3& axes, int face, double spread) {
    const auto rowOf = [&](const Vec3& axis) { return Vec4(axis, -glm::dot(axis, light)); };
    const int turn = face / 2;
    const Vec4 depth = rowOf(axes[(turn + 2) % 3]) * (face % 2 == 0 ? 1.0 : -1.0);
    return glm::transpose(Mat4(rowOf(axes[turn]) / spread, rowOf(axes[(turn + 1) % 3]) / spread,
                               depth - Vec4(0, 0, 0, 2 * LightShadows::nearest), depth));
}

bool mayShowOn(const Mat4& projection, const Bounds& box) {
    const Mat4 rows = glm::transpose(projection);
    return std::ranges::none_of(
        std::array{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3]},
        [&](const Vec4& side) {
            return glm::dot(side, Vec4(box.center(), 1)) + glm::dot(glm::abs(Vec3(side)), box.size()) / 2 < 0;
        });
}

} // namespace

void LightShadows::draw(FigureDrawer& figures, std::span<const Beam> lights) {
    m_right.clear();
    m_up.clear();
    m_ahead.clear();
    const auto rows = static_cast<int>(std::ranges::count(lights, true, &Beam::castsShadows));
    if (rows == 0) {
        return;
    }
    m_maps.drawInto(glm::ivec2(cubeFaces, rows) * faceSize);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const Beam& light = lights[index];
        if (!light.castsShadows) {
            continue;
        }
        const double angle = light.outerAngle.value_or(pi);
        const bool isNarrow = angle < pi / 4;
        // The margin keeps a soft edge from reading the next face.
        const double spread = 1.03 * (isNarrow ? std::tan(angle) : 1);
        const Mat3 axes = glm::mat3_cast(light.frame.rotation) * Mat3(unitX, unitY, -unitZ);
        const auto row = static_cast<int>(m_right.size());
        m_right.emplace_back(axes[0], spread);
        m_up.emplace_back(axes[1], 0);
        m_ahead.emplace_back(axes[2], 0);
        for (int face = 0; face < (isNarrow ? 1 : cubeFaces) && light.lumens > 0; ++face) {
            const Mat4 projection = projectionOnFace(light.frame.position, axes, face, spread);
            glViewport(face * faceSize, row * faceSize, faceSize, faceSize);
            figures.drawCasters(projection, [&](const Batch& batch) {
                return batch.first->bulb != index && batch.first->role != Picture::Figure::Role::Ceiling &&
                       mayShowOn(projection, batch.bounds);
            });
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

gl::Program& LightShadows::giveTo(gl::Program& program) const {
    return program.bind("lightMaps", lightShadowUnit, m_maps)
        .set("mapRight", m_right)
        .set("mapUp", m_up)
        .set("mapAhead", m_ahead)
        .set("mapTile", 1.0 / Vec2(cubeFaces, std::max<std::size_t>(m_right.size(), 1)));
}

} // namespace hitmark
