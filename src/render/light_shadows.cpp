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

/// How far a figure's shape may be out in a draft's shadow, in metres.
constexpr double lightStray = 0.02;

bool isBody(const Batch& batch) {
    return batch.first->model->skeleton.isHumanoid;
}

} // namespace

bool LightShadows::Face::shows(const Batch& batch) const {
    return batch.first->bulb != light && batch.first->role != Picture::Figure::Role::Ceiling &&
           mayShowOn(projection, batch.bounds);
}

int LightShadows::faceSizeFor(const FigureDrawer& figures) {
    static_assert(mostShadowedLights <= cubeFaces);
    return std::min(figures.isDraft() ? 256 : 512, figures.limits().textureSize / cubeFaces);
}

std::vector<LightShadows::Face> LightShadows::layOut(std::span<const Beam> lights, int faceSize) {
    m_right.clear();
    m_up.clear();
    m_ahead.clear();
    std::vector<Face> faces;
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
            faces.push_back(
                {glm::ivec2(face, row) * faceSize, projectionOnFace(light.frame.position, axes, face, spread), index});
        }
    }
    return faces;
}

void LightShadows::drawSet(FigureDrawer& figures, std::span<const Face> faces, const glm::ivec2& size) {
    const int faceSize = faceSizeFor(figures);
    m_setMaps.drawInto(size);
    m_setFaces.resize(faces.size());
    glEnable(GL_SCISSOR_TEST);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Face& face = faces[i];
        const auto isOfSet = [&](const Batch& batch) { return !isBody(batch) && face.shows(batch); };
        Fingerprint shown =
            fingerprintOf(face.projection) + static_cast<Fingerprint>(size.y + 8 * face.corner.y + face.corner.x);
        for (const BatchList batches : {BatchList(figures.batches().batches), BatchList(figures.batches().faded)}) {
            for (const Batch& batch : batches) {
                shown += isOfSet(batch) ? batch.fingerprint : 0;
            }
        }
        if (std::exchange(m_setFaces[i], shown) != shown) {
            glViewport(face.corner.x, face.corner.y, faceSize, faceSize);
            glScissor(face.corner.x, face.corner.y, faceSize, faceSize);
            glClear(GL_DEPTH_BUFFER_BIT);
            figures.drawCasters(face.projection, isOfSet, lightStray);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

void LightShadows::draw(FigureDrawer& figures, std::span<const Beam> lights) {
    const int faceSize = faceSizeFor(figures);
    const std::vector<Face> faces = layOut(lights, faceSize);
    if (m_right.empty()) {
        m_setFaces.clear();
        return;
    }
    const glm::ivec2 size = glm::ivec2(cubeFaces, m_right.size()) * faceSize;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    if (figures.isDraft()) {
        drawSet(figures, faces, size);
        m_maps.copyDepthsOf(m_setMaps);
    } else {
        m_maps.drawInto(size);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    for (const Face& face : faces) {
        glViewport(face.corner.x, face.corner.y, faceSize, faceSize);
        figures.drawCasters(
            face.projection,
            [&](const Batch& batch) { return (!figures.isDraft() || isBody(batch)) && face.shows(batch); }, lightStray);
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
