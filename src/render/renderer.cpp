#include "render/renderer.h"

#include "render/damage.h"
#include "render/finishing.h"
#include "render/frame_target.h"
#include "render/gap_filler.h"
#include "render/shaders/lines.h"
#include "render/shading.h"

namespace hitmark {

namespace {

using Style = Picture::Figure::Style;
constexpr double selectionNudge = 3.5;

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

DrawingLimits withinDriver(DrawingLimits limits) {
    for (const auto& [limit, name] : {std::pair(&limits.bufferTexels, GLenum{GL_MAX_TEXTURE_BUFFER_SIZE}),
                                      std::pair(&limits.textureSize, GLenum{GL_MAX_TEXTURE_SIZE})}) {
        GLint drivers = 0;
        glGetIntegerv(name, &drivers);
        *limit = std::min(*limit, drivers);
    }
    return limits;
}

/// Runs `draw` once in each patch, or else once in all.
void inPatches(const Damage& damage, const std::function<void()>& draw) {
    if (damage.isWhole) {
        draw();
        return;
    }
    glEnable(GL_SCISSOR_TEST);
    for (const glm::ivec4& patch : damage.patches) {
        glScissor(patch.x, patch.y, patch.z, patch.w);
        draw();
    }
    glDisable(GL_SCISSOR_TEST);
}

} // namespace

class Renderer::Passes {
public:
    explicit Passes(const DrawingLimits& limits) : m_figures(limits) {
        glBindVertexArray(m_lineArray);
        glBindBuffer(GL_ARRAY_BUFFER, m_lineBuffer);
        gl::floatAttribute(0, 4, sizeof(GpuLine), offsetof(GpuLine, from), true);
        gl::floatAttribute(1, 3, sizeof(GpuLine), offsetof(GpuLine, to), true);
        gl::floatAttribute(2, 4, sizeof(GpuLine), offsetof(GpuLine, color), true);
    }

    Image render(const Picture& picture, const Camera& camera, double pixelRatio, bool isDraft) {
        // OpenGL's numbers are single, so far from the origin the picture is moved to it. The step is a whole number of
        // the grid's squares.
        constexpr double step = 500;
        if (const Vec3 origin = glm::round(camera.pose.position / step) * step; origin != Vec3(0)) {
            Camera moved = camera;
            moved.pose.position -= origin;
            return renderNearOrigin(picture.about(origin), moved, pixelRatio, isDraft);
        }
        return renderNearOrigin(picture, camera, pixelRatio, isDraft);
    }

    const bool isSoftware = std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).find("pipe") !=
                            std::string_view::npos;

private:
    struct GpuLine {
        glm::vec4 from;
        glm::vec3 to;
        glm::vec4 color;
    };

    Image renderNearOrigin(const Picture& picture, const Camera& camera, double pixelRatio, bool isDraft) {
        const glm::ivec2 pixels = glm::max(glm::round(camera.size * pixelRatio), 1.0);
        const bool isFinished = !isDraft && Finishing::isNeededFor(picture.environment, camera);
        const bool isSampled = !isDraft && !isFinished;
        std::optional<FrameTarget>& kept = isDraft ? m_draftTarget : m_fullTarget;
        const FrameTarget& target =
            kept && kept->size() == pixels && kept->isSampled() == isSampled ? *kept : kept.emplace(pixels, isSampled);
        m_damage = isDraft ? m_tracker.next(picture, camera, pixels) : Damage();
        if (m_damage.isWhole || !m_damage.patches.empty()) {
            draw({picture, camera, m_figures, m_sun, isFinished}, target,
                 {.pixelRatio = pixelRatio, .isDraft = isDraft, .wanted = m_damage.figures});
        }
        return target.read();
    }

    void draw(const Sitting& sitting, const FrameTarget& target, const Batching& batching) {
        const Picture& picture = sitting.picture;
        const Camera& camera = sitting.camera;
        for (const GLenum unwanted : {GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_BLEND, GL_DITHER}) {
            glDisable(unwanted);
        }
        glEnable(GL_MULTISAMPLE);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(GL_TRUE);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        const Quat toLight = glm::conjugate(facing(picture.environment.toSun));
        m_figures.load(picture, camera, toLight, batching);
        m_sun.draw(m_figures, picture.environment, camera, toLight);
        m_shader = picture.environment.isLit ? m_litShader.get() : m_sunlitShader.get();
        m_shader->prepare(sitting);

        if (sitting.isFinished) {
            m_finishing.begin(target.size());
        } else {
            glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer());
        }
        glViewport(0, 0, target.size().x, target.size().y);
        if (!m_damage.isWhole) {
            // Nothing is nearer than this, so nothing is drawn outside the patches.
            glClearDepth(0);
            glClear(GL_DEPTH_BUFFER_BIT);
            glClearDepth(1);
        }
        inPatches(m_damage, [] { glClear(GL_DEPTH_BUFFER_BIT); });
        drawFigures(sitting);
        drawLines(picture, camera);
        if (sitting.isFinished) {
            glBindVertexArray(m_emptyArray);
            m_finishing.end(target.framebuffer(), picture.environment, camera, m_figures.groundLevel());
        }
    }

    /// It leaves no depths. It is drawn first; but where there are rooms, which hide most of it, after what is solid.
    void drawBackdrop(const Sitting& sitting) {
        const Camera& camera = sitting.camera;
        gl::Program& program = m_shader->useForBackdrop(sitting);
        const std::array<Vec2, 3> corners{Vec2(0, 1), Vec2(2, 1), Vec2(0, -1)};
        const std::array origins{"origin[0]", "origin[1]", "origin[2]"};
        const std::array directions{"direction[0]", "direction[1]", "direction[2]"};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Ray ray = camera.rayThrough(corners[i] * camera.size);
            program.set(origins[i], camera.orthographic ? ray.at(-camera.nearest()) : ray.origin)
                .set(directions[i], ray.direction / glm::dot(ray.direction, camera.forward()));
        }
        glDepthMask(GL_FALSE);
        glBindVertexArray(m_emptyArray);
        if (sitting.picture.rooms.empty()) {
            glDisable(GL_DEPTH_TEST);
            inPatches(m_damage, gl::drawScreen);
            glEnable(GL_DEPTH_TEST);
        } else {
            m_gaps.fill(program);
        }
        glDepthMask(GL_TRUE);
    }

    /// Either the materials that can be seen through, with their opacity times `fade`, or the others.
    void drawLit(BatchList batches, Style style, bool seeThrough, double fade = 1) {
        for (const Recipe recipe : {Recipe::Pixels, Recipe::Vertices, Recipe::Wall, Recipe::Floor}) {
            const auto wanted = [&](const Batch& batch) {
                return batch.first->style == style && !batch.isOffstage && m_shader->recipeOf(batch) == recipe;
            };
            if ((recipe == Recipe::Pixels || !seeThrough) && std::ranges::any_of(batches, wanted)) {
                if (recipe == Recipe::Floor) {
                    // A floor of the scene's own, at the same level, must win over a room's.
                    glEnable(GL_POLYGON_OFFSET_FILL);
                    glPolygonOffset(0.1F, 2);
                }
                drawLitWith(m_shader->use(recipe), batches, wanted, seeThrough, fade);
                glDisable(GL_POLYGON_OFFSET_FILL);
            }
        }
    }

    void drawLitWith(gl::Program& program, BatchList batches, const BatchFilter& wanted, bool seeThrough, double fade) {
        m_figures.draw(program, batches, wanted, [&](const Batch& batch, const Material& material) {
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
            m_shader->ready(program, batch, seeThrough);
            return true;
        });
    }

    void drawFlat(Style style) {
        m_figures.draw(
            m_figures.flat(), m_figures.batches().batches,
            [&](const Batch& batch) { return batch.first->style == style; },
            [](const Batch& /*batch*/, const Material& /*material*/) { return true; });
    }

    /// An outline is the figure drawn several times, a little to each side and behind, before the figure itself.
    void drawOutlines(BatchList batches, Style style, const Vec2& nudge, double behind, int copies) {
        gl::Program& flat = m_figures.flat();
        for (int i = 0; i < copies; ++i) {
            const double angle = 2 * pi * (i + 0.5) / copies;
            flat.set("outline", Vec3(nudge * Vec2(std::cos(angle), std::sin(angle)), behind));
            m_figures.draw(
                flat, batches, [&](const Batch& batch) { return batch.first->style == style; },
                [&](const Batch& /*batch*/, const Material& material) {
                    return behind == 0 || (material.opacity == 1 && !hasHoles(material));
                });
        }
        flat.set("outline", Vec3(0));
    }

    /// How far back an outline goes, so that a sloping face does not cover itself: about eight widths of the line,
    /// at any distance.
    static double setBackOf(double width, const Camera& camera) {
        return 32 * width * camera.nearest() * std::tan(camera.fieldOfView / 2) / camera.size.y;
    }

    void drawInk(BatchList batches, const Camera& camera) {
        const double width = std::max(camera.size.y / 420, 1.0);
        m_figures.flat().set("ink", Vec4(0.07, 0.06, 0.08, 1));
        drawOutlines(batches, Style::Solid, 2 * width / camera.size, setBackOf(width, camera), 4);
        m_figures.flat().set("ink", Vec4(0));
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

    void drawFigures(const Sitting& sitting) {
        const Camera& camera = sitting.camera;
        const Batches& batches = m_figures.batches();
        if (sitting.picture.rooms.empty()) {
            drawBackdrop(sitting);
        }
        m_figures.flat().set("viewProjection", camera.viewProjection());
        if (sitting.picture.environment.toon) {
            drawInk(batches.batches, camera);
        }
        drawLit(batches.batches, Style::Solid, false);
        if (!sitting.picture.rooms.empty()) {
            drawBackdrop(sitting);
        }
        glDepthMask(GL_FALSE);
        drawOutlines(batches.batches, Style::Selected, selectionNudge / camera.size, 0, 8);
        glDepthMask(GL_TRUE);
        drawLit(batches.batches, Style::Selected, false);

        glEnable(GL_BLEND);
        glDepthMask(GL_FALSE);
        glDepthFunc(GL_LESS);
        drawLit(batches.batches, Style::Solid, true);
        drawLit(batches.batches, Style::Selected, true);
        glDepthFunc(GL_LEQUAL);
        for (const Batch& batch : batches.faded) {
            drawFaded(batch, sitting.picture, camera);
        }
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

    FigureDrawer m_figures;
    SunShadows m_sun;
    std::unique_ptr<Shader> m_sunlitShader = makeSunlitShader();
    std::unique_ptr<Shader> m_litShader = makeLitShader();
    Shader* m_shader = nullptr; ///< For the picture being drawn.
    std::optional<FrameTarget> m_fullTarget;
    std::optional<FrameTarget> m_draftTarget; ///< It holds the last draft.
    DamageTracker m_tracker;
    Damage m_damage; ///< Of the picture being drawn.
    GapFiller m_gaps;
    Finishing m_finishing;
    gl::Program m_lines{shaders::lineVertex, shaders::lineFragment};
    gl::Object m_lineBuffer{gl::Type::Buffer};
    gl::Object m_lineArray{gl::Type::VertexArray};
    gl::Object m_emptyArray{gl::Type::VertexArray};
};

Renderer::Renderer(const DrawingLimits& limits) : m_passes(std::make_unique<Passes>(withinDriver(limits))) {}

Renderer::~Renderer() = default;

Image Renderer::render(const Picture& picture, const Camera& camera, double pixelRatio) {
    return m_passes->render(picture, camera, pixelRatio, false);
}

Image Renderer::draft(const Picture& picture, const Camera& camera, double pixelRatio) {
    return m_passes->render(picture, camera, pixelRatio, true);
}

bool Renderer::isSoftware() const {
    return m_passes->isSoftware;
}

} // namespace hitmark
