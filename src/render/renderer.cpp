#include "render/renderer.h"

#include "render/gpu_model.h"
#include "render/shaders.h"

#include <glm/gtc/matrix_transform.hpp>

namespace hitmark {

namespace {

using Style = Picture::Figure::Style;

constexpr int shadowSize = 2048;
constexpr int imageUnit = 0;
constexpr int shadowUnit = 1;
constexpr int matrixUnit = 2;

Vec3 towardSun() {
    return glm::normalize(Vec3(0.45, 1, 0.55));
}

bool castsShadow(const Picture::Figure& figure) {
    return figure.style == Style::Solid || figure.style == Style::Selected;
}

/// Covers the figures, but no more than the part of the stage that the camera sees sharply.
Bounds shadowRegion(const Picture& picture, const Camera& camera, const Mat4& toLight) {
    Bounds region;
    for (const Picture::Figure& figure : picture.figures) {
        Bounds posed = figure.model->bounds;
        const Vec3 margin(0.2 * posed.radius());
        for (const Mat4& bone : figure.bones) {
            posed.add(positionOf(bone) - margin);
            posed.add(positionOf(bone) + margin);
        }
        region.add(posed, toLight * figure.world);
    }
    const Vec3 focus = transformPoint(toLight, camera.focus());
    const Vec3 reach(std::max(2.5 * camera.focusDistance, 6.0), std::max(2.5 * camera.focusDistance, 6.0), infinity);
    region = {glm::max(region.min, focus - reach), glm::min(region.max, focus + reach)};
    // A least size keeps the texels, and so the blur of a shadow's edge, about a centimetre wide.
    const Vec3 half = glm::max(0.52 * region.size(), Vec3(9));
    return region.empty() ? region : Bounds{region.center() - half, region.center() + half};
}

} // namespace

class Renderer::Passes {
public:
    Passes() {
        glBindTexture(GL_TEXTURE_2D, m_shadowMap);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, shadowSize, shadowSize, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_SHORT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glBindVertexArray(m_lineArray);
        glBindBuffer(GL_ARRAY_BUFFER, m_lineBuffer);
        gl::floatAttribute(0, 4, sizeof(GpuLine), offsetof(GpuLine, from), true);
        gl::floatAttribute(1, 3, sizeof(GpuLine), offsetof(GpuLine, to), true);
        gl::floatAttribute(2, 4, sizeof(GpuLine), offsetof(GpuLine, color), true);
    }

    void draw(const Picture& picture, const Camera& camera, double pixelRatio) {
        GLint target = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
        for (const GLenum unwanted : {GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_BLEND}) {
            glDisable(unwanted);
        }
        glEnable(GL_MULTISAMPLE);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        uploadFigures(picture);
        drawShadows(picture, camera);

        glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(target));
        const glm::ivec2 pixels = glm::round(camera.size * pixelRatio);
        glViewport(0, 0, pixels.x, pixels.y);
        glClear(GL_DEPTH_BUFFER_BIT);
        drawBackdrop(picture, camera);
        drawFigures(picture, camera);
        drawLines(picture, camera);

        glDepthMask(GL_TRUE);
        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(0);
        glUseProgram(0);
    }

private:
    struct GpuLine {
        glm::vec4 from;
        glm::vec3 to;
        glm::vec4 color;
    };

    void uploadFigures(const Picture& picture) {
        std::erase_if(m_models, [](const auto& entry) { return entry.second.isOrphan(); });
        std::vector<glm::mat3x4> rows{glm::mat3x4(1)};
        m_firstMatrix.clear();
        glActiveTexture(GL_TEXTURE0 + imageUnit);
        for (const Picture::Figure& figure : picture.figures) {
            m_models.try_emplace(figure.model.get(), figure.model);
            m_firstMatrix.push_back(static_cast<int>(rows.size()));
            rows.emplace_back(glm::transpose(figure.world));
            for (const Mat4& skin : figure.model->skinMatrices(figure.bones)) {
                rows.emplace_back(glm::transpose(figure.world * skin));
            }
        }
        glBindBuffer(GL_TEXTURE_BUFFER, m_matrixBuffer);
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(rows.size() * sizeof(rows[0])), rows.data(),
                     GL_STREAM_DRAW);
        glActiveTexture(GL_TEXTURE0 + matrixUnit);
        glBindTexture(GL_TEXTURE_BUFFER, m_matrixTexture);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, m_matrixBuffer);
        glActiveTexture(GL_TEXTURE0 + shadowUnit);
        glBindTexture(GL_TEXTURE_2D, m_shadowMap);
        glActiveTexture(GL_TEXTURE0 + imageUnit);
    }

    void drawFlat(const Picture& picture, std::size_t index, int instances = 1) {
        const Picture::Figure& figure = picture.figures[index];
        m_flat.set("firstMatrix", m_firstMatrix[index]).set("color", figure.flatColor);
        for (std::size_t mesh = 0; mesh < figure.model->meshes.size(); ++mesh) {
            m_models.at(figure.model.get()).drawMesh(mesh, figure.morphWeights, instances);
        }
    }

    void drawShadows(const Picture& picture, const Camera& camera) {
        const Mat4 toLight = glm::mat4_cast(glm::conjugate(facing(towardSun())));
        const Bounds region = shadowRegion(picture, camera, toLight);
        const bool any = glm::all(glm::lessThan(region.min, region.max));
        m_toShadow =
            any ? glm::ortho(region.min.x, region.max.x, region.min.y, region.max.y, -region.max.z, -region.min.z) *
                      toLight
                : Mat4(1);
        m_shadowTexel = any ? std::max(region.size().x, region.size().y) / shadowSize : 1;
        glBindFramebuffer(GL_FRAMEBUFFER, m_shadowTarget);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, m_shadowMap, 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        glViewport(0, 0, shadowSize, shadowSize);
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(3, 4);
        m_flat.use().set("matrices", matrixUnit).set("viewProjection", m_toShadow).set("outline", Vec2(0));
        for (std::size_t i = 0; any && i < picture.figures.size(); ++i) {
            if (castsShadow(picture.figures[i])) {
                drawFlat(picture, i);
            }
        }
        glDisable(GL_POLYGON_OFFSET_FILL);
    }

    gl::Program& useWithShadows(gl::Program& program, double softness) {
        return program.use()
            .set("shadowMap", shadowUnit)
            .set("toShadow", m_toShadow)
            .set("shadowSoftness", softness / shadowSize);
    }

    void drawBackdrop(const Picture& picture, const Camera& camera) {
        const Vec3 forward = camera.forward();
        const bool edgeOn = camera.orthographic && std::abs(forward.y) < 1e-3;
        useWithShadows(m_backdrop, 2.2)
            .set("sky", picture.sky)
            .set("ground", picture.ground)
            .set("gridU", edgeOn && std::abs(forward.x) > std::abs(forward.z) ? unitZ : unitX)
            .set("gridV", edgeOn ? unitY : unitZ)
            .set("focus", camera.focus())
            .set("haze", 25 + 3 * camera.focusDistance)
            .set("gridStrength", picture.grid ? 1.0 : 0.0)
            .set("parallel", camera.orthographic ? 1.0 : 0.0);
        const std::array<Vec2, 3> corners{Vec2(0, 1), Vec2(2, 1), Vec2(0, -1)};
        const std::array origins{"origin[0]", "origin[1]", "origin[2]"};
        const std::array directions{"direction[0]", "direction[1]", "direction[2]"};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Ray ray = camera.rayThrough(corners[i] * camera.size);
            m_backdrop.set(origins[i], camera.orthographic ? ray.at(-camera.nearest()) : ray.origin)
                .set(directions[i], ray.direction / glm::dot(ray.direction, forward));
        }
        // The ground hides nothing, so that whatever has sunk through it can still be seen and picked.
        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(m_emptyArray);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEnable(GL_DEPTH_TEST);
    }

    void drawLit(const Picture& picture, Style style, bool seeThrough) {
        m_lit.use();
        for (std::size_t i = 0; i < picture.figures.size(); ++i) {
            const Picture::Figure& figure = picture.figures[i];
            for (std::size_t mesh = 0; figure.style == style && mesh < figure.model->meshes.size(); ++mesh) {
                const Material& material = figure.model->materials[figure.model->meshes[mesh].material];
                if ((material.opacity < 1) == seeThrough) {
                    const Vec3 color = srgbToLinear(figure.color ? material.tinted(*figure.color) : material.color);
                    m_lit.set("firstMatrix", m_firstMatrix[i])
                        .set("color", Vec4(color, material.opacity))
                        .set("roughness", material.roughness)
                        .set("texturing", material.texture ? 1 + static_cast<int>(material.texture->hasAlpha) : 0);
                    m_models.at(figure.model.get()).drawMesh(mesh, figure.morphWeights);
                }
            }
        }
    }

    void drawFlatFigures(const Picture& picture, Style style, int instances = 1) {
        for (std::size_t i = 0; i < picture.figures.size(); ++i) {
            if (picture.figures[i].style == style) {
                drawFlat(picture, i, instances);
            }
        }
    }

    void drawFigures(const Picture& picture, const Camera& camera) {
        useWithShadows(m_lit, 1.2)
            .set("matrices", matrixUnit)
            .set("image", imageUnit)
            .set("viewProjection", camera.viewProjection())
            .set("outline", Vec2(0))
            .set("eye", camera.orthographic ? Vec4(-camera.forward(), 0) : Vec4(camera.pose.position, 1))
            .set("toSun", towardSun())
            .set("shadowBias", 2.5 * m_shadowTexel);
        drawLit(picture, Style::Solid, false);

        // An outline is the figure drawn eight times, a little to each side, before the figure itself.
        glDepthMask(GL_FALSE);
        m_flat.use().set("viewProjection", camera.viewProjection()).set("outline", 3.5 / camera.size);
        drawFlatFigures(picture, Style::Selected, 8);
        m_flat.set("outline", Vec2(0));
        glDepthMask(GL_TRUE);
        drawLit(picture, Style::Selected, false);

        glEnable(GL_BLEND);
        glDepthMask(GL_FALSE);
        drawLit(picture, Style::Solid, true);
        drawLit(picture, Style::Selected, true);
        m_flat.use();
        glEnable(GL_CULL_FACE);
        drawFlatFigures(picture, Style::Ghost);
        glDisable(GL_CULL_FACE);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        drawFlatFigures(picture, Style::Wire);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }

    void drawLines(const Picture& picture, const Camera& camera) {
        std::vector<GpuLine> lines;
        lines.reserve(picture.lines.size());
        for (const Picture::Line& line : picture.lines) {
            lines.push_back({Vec4(line.from, line.width), line.to, line.color});
        }
        m_lines.use().set("viewProjection", camera.viewProjection()).set("size", camera.size);
        glBindVertexArray(m_lineArray);
        glBindBuffer(GL_ARRAY_BUFFER, m_lineBuffer);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(lines.size() * sizeof(GpuLine)), lines.data(),
                     GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(lines.size()));
        glBindBuffer(GL_ARRAY_BUFFER, 0);
    }

    gl::Program m_lit{shaders::figureVertex, shaders::litFragment};
    gl::Program m_flat{shaders::figureVertex, shaders::flatFragment};
    gl::Program m_backdrop{shaders::backdropVertex, shaders::backdropFragment};
    gl::Program m_lines{shaders::lineVertex, shaders::lineFragment};
    gl::Object m_shadowMap{gl::Type::Texture};
    gl::Object m_shadowTarget{gl::Type::Framebuffer};
    gl::Object m_matrixBuffer{gl::Type::Buffer};
    gl::Object m_matrixTexture{gl::Type::Texture};
    gl::Object m_lineBuffer{gl::Type::Buffer};
    gl::Object m_lineArray{gl::Type::VertexArray};
    gl::Object m_emptyArray{gl::Type::VertexArray};
    std::map<const Model*, GpuModel> m_models;

    std::vector<int> m_firstMatrix; ///< For each figure.
    Mat4 m_toShadow{1};
    double m_shadowTexel = 1; ///< In metres.
};

Renderer::Renderer() : m_passes(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::draw(const Picture& picture, const Camera& camera, double pixelRatio) {
    m_passes->draw(picture, camera, pixelRatio);
}

} // namespace hitmark
