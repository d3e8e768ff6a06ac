#include "render/renderer.h"

#include "render/gpu_model.h"
#include "render/shaders.h"

#include "render/batches.h"
#include <glm/gtc/matrix_transform.hpp>

namespace hitmark {

namespace {

using Style = Picture::Figure::Style;
constexpr double selectionNudge = 3.5;

using BatchList = std::span<const Batch>;

constexpr int shadowSize = 2048;

constexpr int shadowUnit = 1;
constexpr int matrixUnit = 2;

void setEnabled(GLenum capability, bool isOn) {
    if (isOn) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

/// Whether its alpha may change across it.
bool hasHoles(const Material& material) {
    if (material.alpha == Material::Alpha::Unstated) {
        return material.texture.image && material.texture.image->hasAlpha;
    }
    return material.alpha != Material::Alpha::Opaque;
}

/// The least alpha that is drawn, when it is the pass for what is seen through or that for what is solid. Nothing if
/// the material has no part in that pass. What blends is solid where it nearly is, so that hair hides what is behind
/// it.
std::optional<double> cutoffOf(const Material& material, bool seeThrough) {
    if (material.alpha == Material::Alpha::Mask) {
        return seeThrough ? std::nullopt : std::optional(material.alphaCutoff);
    }
    if (seeThrough) {
        return material.opacity < 1 || hasHoles(material) ? std::optional(0.004) : std::nullopt;
    }
    if (material.opacity < 1) {
        return std::nullopt;
    }
    return hasHoles(material) ? 0.9 : 0.0;
}

/// Covers the casters, but no more than the part of the stage that the camera sees sharply.
Bounds shadowRegion(const Bounds& casters, const Camera& camera, const Quat& toLight) {
    const Vec3 focus = toLight * camera.focus();
    const Vec3 reach(Vec2(std::max(2.5 * camera.focusDistance, 20.0)), infinity);
    const Bounds region{glm::max(casters.min, focus - reach), glm::min(casters.max, focus + reach)};
    if (casters.empty() || glm::any(glm::greaterThanEqual(region.min, region.max))) {
        return {};
    }
    // A least size keeps the texels, and so the blur of a shadow's edge, about a centimetre wide. It grows in steps and
    // moves by whole texels, so that the edges of still shadows do not crawl.
    const Vec3 half = 9.0 * glm::exp2(glm::ceil(3.0 * glm::log2(glm::max(0.52 * region.size() / 9.0, 1.0))) / 3.0);
    const Vec3 texel = 2.0 * half / double{shadowSize};
    const Vec3 center = glm::round(region.center() / texel) * texel;
    return {center - half, center + half};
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
        const Quat toLight = glm::conjugate(facing(picture.environment.toSun));
        std::erase_if(m_models, [](const auto& entry) { return entry.second.isOrphan(); });
        glActiveTexture(GL_TEXTURE0 + imageUnit);
        m_batches = Batches::of(picture, camera, toLight, [&](const ModelPtr& model) {
            return pixelRatio * m_models.try_emplace(model.get(), model).first->second.longestEdge();
        });
        // The plane gives way to a set that goes further down than a floor's thickness.
        const double lowest = picture.ground.bounds().min.y;
        const bool setDips = lowest < picture.ground.level() - 0.25;
        m_groundLevel = setDips && camera.pose.position.y < picture.ground.level() ? lowest : picture.ground.level();
        m_digLevel = setDips ? lowest : m_groundLevel;
        m_groundHidesAll = picture.isShot;
        uploadFigures();
        m_isDrawingShadows = true;
        drawShadows(camera, toLight);
        m_isDrawingShadows = false;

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

    void uploadFigures() {
        std::vector<glm::mat3x4>& rows = m_batches.matrices;
        rows.emplace_back(1);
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

    /// Draws each mesh that `prepare` takes, of each batch that `wanted` takes.
    template <class Wanted, class Prepare>
    void drawMeshes(gl::Program& program, BatchList batches, const Wanted& wanted, const Prepare& prepare) {
        glEnable(GL_CLIP_DISTANCE0);
        for (const Batch& batch : batches) {
            const Model& model = *batch.first->model;
            for (std::size_t mesh = 0; wanted(batch) && mesh < model.meshes.size(); ++mesh) {
                if (const Material& material = model.materials[model.meshes[mesh].material]; prepare(material)) {
                    program.set("firstMatrix", batch.firstMatrix).set("matricesEach", batch.matricesEach);
                    // Mesa clips whether or not that is enabled, so the level is moved instead.
                    program.set("groundLevel", batch.first->digsIn || m_groundHidesAll ? m_digLevel - 1e-3 : -1e9);
                    setEnabled(GL_CULL_FACE, batch.first->style == Style::Ghost ||
                                                 (material.isOneSided && !batch.mirrors && !m_isDrawingShadows));
                    m_models.at(&model).drawMesh(mesh, batch.first->morphWeights, batch.count);
                }
            }
        }
        glDisable(GL_CLIP_DISTANCE0);
        glDisable(GL_CULL_FACE);
    }

    static gl::Program& setAlpha(gl::Program& program, const Material& material, double cutoff) {
        return program.set("isTextured", static_cast<int>(material.texture.image != nullptr))
            .set("alpha", Vec3(material.opacity, hasHoles(material), cutoff));
    }

    void drawShadows(const Camera& camera, const Quat& toLight) {
        const Bounds region = shadowRegion(m_batches.shadowCasters, camera, toLight);
        const bool any = !region.empty();
        m_toShadow =
            any ? glm::ortho(region.min.x, region.max.x, region.min.y, region.max.y, -region.max.z, -region.min.z) *
                      glm::mat4_cast(toLight)
                : Mat4(1);
        m_shadowTexel = any ? std::max(region.size().x, region.size().y) / shadowSize : 1;
        const auto onMap = [&](const Vec3& corner, double margin) {
            return glm::clamp(Vec2(corner - region.min) / Vec2(region.size()) + margin / shadowSize, 0.0, 1.0);
        };
        const auto cornersOf = [&](const Bounds& casters) {
            return any && !casters.empty() ? Vec4(onMap(casters.min, -4), onMap(casters.max, 4)) : Vec4(0);
        };
        m_shadowed = cornersOf(m_batches.shadowCasters);
        m_dithered = cornersOf(m_batches.fadedCasters);
        glBindFramebuffer(GL_FRAMEBUFFER, m_shadowTarget);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, m_shadowMap, 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        glViewport(0, 0, shadowSize, shadowSize);
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(3, 4);
        const auto casts = [&](const Batch& batch) { return any && batch.isLit(); };
        bool anyHoles = false;
        m_flat.use()
            .set("matrices", matrixUnit)
            .set("colorRow", 1)
            .set("viewProjection", m_toShadow)
            .set("outline", Vec3(0));
        drawMeshes(m_flat, m_batches.batches, casts, [&](const Material& material) {
            anyHoles = anyHoles || hasHoles(material);
            return !hasHoles(material);
        });
        if (any && (anyHoles || !m_batches.faded.empty())) {
            drawBrokenShadows();
        }
        glDisable(GL_POLYGON_OFFSET_FILL);
    }

    /// Of textures with holes, and of faded figures.
    void drawBrokenShadows() {
        gl::Program& program = m_cutOut ? *m_cutOut : m_cutOut.emplace(shaders::figureVertex, shaders::cutOutFragment);
        program.use().set("matrices", matrixUnit).set("image", imageUnit).set("viewProjection", m_toShadow);
        const auto casts = [](const Batch& batch) { return batch.isLit(); };
        const auto prepare = [&](const Material& material) {
            const double cutoff =
                material.alpha == Material::Alpha::Mask ? material.alphaCutoff : 0.5 * material.opacity;
            setAlpha(program, material, hasHoles(material) ? cutoff : 0);
            return true;
        };
        drawMeshes(program.set("opacity", 1.0), m_batches.batches, casts,
                   [&](const Material& material) { return hasHoles(material) && prepare(material); });
        for (const Batch& batch : m_batches.faded) {
            drawMeshes(program.set("opacity", batch.first->opacity), {&batch, 1}, casts, prepare);
        }
    }

    gl::Program& useWithShadows(gl::Program& program, double softness) {
        return program.use()
            .set("shadowMap", shadowUnit)
            .set("toShadow", m_toShadow)
            .set("shadowed", m_shadowed)
            .set("dithered", m_dithered)
            .set("shadowSoftness", softness / shadowSize);
    }

    void drawBackdrop(const Picture& picture, const Camera& camera) {
        const Vec3 forward = camera.forward();
        const bool edgeOn = camera.orthographic && std::abs(forward.y) < 1e-3;
        const Environment& environment = picture.environment;
        const Vec3 skylight = srgbToLinear(environment.ambient) + 1e-6;
        const Vec3 sunlight =
            0.9 * srgbToLinear(environment.sun) * environment.strength * std::max(environment.toSun.y, 0.5);
        const bool isPale = glm::dot(environment.ground, Vec3(1)) > 1.3;
        const double gridStrength = isPale ? -0.8 : 1.0;
        const double eyeHeight = std::abs(camera.pose.position.y - m_groundLevel);
        useWithShadows(m_backdrop, 2.2)
            .set("sky", environment.sky)
            .set("zenith", picture.isShot ? glm::pow(environment.sky, Vec3(2.6)) * 0.9 + environment.sky * 0.05
                                          : environment.sky * 0.55)
            .set("ground", environment.ground)
            .set("groundLevel", m_groundLevel)
            .set("shade", linearToSrgb(srgbToLinear(environment.ground) * skylight / (skylight + sunlight)))
            .set("axes", picture.isShot ? 0.0 : 1.0)
            .set("gridU", edgeOn && std::abs(forward.x) > std::abs(forward.z) ? unitZ : unitX)
            .set("gridV", edgeOn ? unitY : unitZ)
            .set("focus", picture.isShot ? camera.pose.position : camera.focus())
            .set("haze", picture.isShot ? 260 + 8 * eyeHeight : 25 + 3 * camera.focusDistance)
            .set("gridStrength", environment.grid ? gridStrength : 0.0)
            .set("parallel", camera.orthographic ? 1.0 : 0.0);
        const std::array<Vec2, 3> corners{Vec2(0, 1), Vec2(2, 1), Vec2(0, -1)};
        const std::array origins{"origin[0]", "origin[1]", "origin[2]"};
        const std::array directions{"direction[0]", "direction[1]", "direction[2]"};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Ray ray = camera.rayThrough(corners[i] * camera.size);
            m_backdrop.set(origins[i], camera.orthographic ? ray.at(-camera.nearest()) : ray.origin)
                .set(directions[i], ray.direction / glm::dot(ray.direction, forward));
        }

        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(m_emptyArray);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEnable(GL_DEPTH_TEST);
    }

    /// Either the materials that can be seen through, with their opacity times `fade`, or the others.
    void drawLit(BatchList batches, Style style, bool seeThrough, double fade = 1) {
        drawLit(m_lit, batches, style, seeThrough, fade);
        if (!seeThrough) {
            drawLit(m_smallLit, batches, style, false, fade);
        }
    }

    void drawLit(gl::Program& program, BatchList batches, Style style, bool seeThrough, double fade) {
        drawMeshes(
            program.use(), batches,
            [&](const Batch& batch) {
                return batch.first->style == style && batch.isSmall == (&program == &m_smallLit);
            },
            [&](const Material& material) {
                const std::optional<double> cutoff = cutoffOf(material, seeThrough);
                if (!cutoff) {
                    return false;
                }
                setAlpha(program, material, *cutoff)
                    .set("color", Vec4(srgbToLinear(material.color), fade))
                    .set("tinting",
                         Vec2(material.tint == Material::Tint::Replace, material.tint == Material::Tint::Multiply))
                    .set("roughness", material.roughness)
                    .set("emission", Vec4(material.emission, material.isUnlit))
                    .set("hasEmissionImage", static_cast<int>(material.emissionTexture.image != nullptr));
                return true;
            });
    }

    void drawFlat(Style style) {
        drawMeshes(
            m_flat, m_batches.batches, [&](const Batch& batch) { return batch.first->style == style; },
            [](const Material& /*material*/) { return true; });
    }

    /// An outline is the figure drawn several times, a little to each side and behind, before the figure itself.
    void drawOutlines(BatchList batches, Style style, const Vec2& nudge, double behind, int copies) {
        for (int i = 0; i < copies; ++i) {
            const double angle = 2 * pi * (i + 0.5) / copies;
            m_flat.set("outline", Vec3(nudge * Vec2(std::cos(angle), std::sin(angle)), behind));
            drawMeshes(
                m_flat, batches, [&](const Batch& batch) { return batch.first->style == style; },
                [&](const Material& material) {
                    return behind == 0 || (material.opacity == 1 && !hasHoles(material));
                });
        }
        m_flat.set("outline", Vec3(0));
    }

    /// How far back an outline goes, so that a sloping face does not cover itself: about eight widths of the line,
    /// at any distance.
    static double setBackOf(double width, const Camera& camera) {
        return 32 * width * camera.nearest() * std::tan(camera.fieldOfView / 2) / camera.size.y;
    }

    void drawInk(BatchList batches, const Camera& camera) {
        const double width = std::max(camera.size.y / 420, 1.0);
        m_flat.use().set("ink", Vec4(0.07, 0.06, 0.08, 1));
        drawOutlines(batches, Style::Solid, 2 * width / camera.size, setBackOf(width, camera), 4);
        m_flat.set("ink", Vec4(0));
    }

    /// Its depth is drawn first, so that only its nearest surface is blended in, and not the limbs behind that.
    void drawFaded(const Batch& batch, const Picture& picture, const Camera& camera) {
        const BatchList alone(&batch, 1);
        const Picture::Figure& figure = *batch.first;
        if (figure.opacity == 0 && figure.style == Style::Solid) {
            return;
        }
        glDepthMask(GL_TRUE);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        drawLit(alone, figure.style, false);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthMask(GL_FALSE);
        // The selection's outline does not fade, so that what cannot be seen can still be found.
        m_flat.use();
        drawOutlines(alone, Style::Selected, selectionNudge / camera.size, setBackOf(2 * selectionNudge, camera), 8);

        glBlendColor(0, 0, 0, static_cast<float>(figure.opacity));
        glBlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_ZERO, GL_ONE);
        if (picture.environment.toon) {
            drawInk(alone, camera);
        }
        drawLit(alone, figure.style, false);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthFunc(GL_LESS);
        drawLit(alone, figure.style, true, figure.opacity);
        glDepthFunc(GL_LEQUAL);
    }

    void drawFigures(const Picture& picture, const Camera& camera) {
        const Environment& environment = picture.environment;
        for (gl::Program* program : {&m_lit, &m_smallLit}) {
            useWithShadows(*program, 1.2)
                .set("matrices", matrixUnit)
                .set("image", imageUnit)
                .set("emissionImage", emissionUnit)
                .set("viewProjection", camera.viewProjection())
                .set("eye", camera.orthographic ? Vec4(-camera.forward(), 0) : Vec4(camera.pose.position, 1))
                .set("toSun", environment.toSun)
                .set("sunlight", srgbToLinear(environment.sun) * environment.strength)
                .set("skylight", srgbToLinear(environment.ambient))
                .set("toon", environment.toon ? 1.0 : 0.0)
                .set("shadowBias", 2.5 * m_shadowTexel);
        }
        m_flat.use().set("viewProjection", camera.viewProjection());
        if (environment.toon) {
            drawInk(m_batches.batches, camera);
        }
        drawLit(m_batches.batches, Style::Solid, false);
        glDepthMask(GL_FALSE);
        m_flat.use();
        drawOutlines(m_batches.batches, Style::Selected, selectionNudge / camera.size, 0, 8);
        glDepthMask(GL_TRUE);
        drawLit(m_batches.batches, Style::Selected, false);

        glEnable(GL_BLEND);
        glDepthMask(GL_FALSE);
        glDepthFunc(GL_LESS);
        drawLit(m_batches.batches, Style::Solid, true);
        drawLit(m_batches.batches, Style::Selected, true);
        glDepthFunc(GL_LEQUAL);
        for (const Batch& batch : m_batches.faded) {
            drawFaded(batch, picture, camera);
        }
        m_flat.use();
        drawFlat(Style::Ghost);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        drawFlat(Style::Wire);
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
    gl::Program m_smallLit{shaders::smallLitVertex, shaders::smallLitFragment};
    gl::Program m_flat{shaders::figureVertex, shaders::flatFragment};
    std::optional<gl::Program> m_cutOut;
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

    Batches m_batches;               ///< Of the picture being drawn.
    bool m_isDrawingShadows = false; ///< The back of a one-sided wall still stops the sun.
    double m_groundLevel = 0;
    double m_digLevel = 0; ///< Under which the ground hides things.
    bool m_groundHidesAll = false;
    Mat4 m_toShadow{1};
    Vec4 m_shadowed{0};
    Vec4 m_dithered{0};
    double m_shadowTexel = 1; ///< In metres.
};

Renderer::Renderer() : m_passes(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::draw(const Picture& picture, const Camera& camera, double pixelRatio) {
    m_passes->draw(picture, camera, pixelRatio);
}

} // namespace hitmark
