#include "render/shaders/sunlit.h"
#include "render/shading.h"

namespace hitmark {

namespace {

class SunlitShader final : public Shader {
public:
    void prepare(const Sitting& sitting) override {
        m_sitting = &sitting;
        m_macros = sitting.figures.isDraft() ? "#define DRAFT 1\n" : "#define DRAFT 0\n";
    }

    gl::Program& use(Recipe recipe) override {
        const Environment& environment = m_sitting->picture.environment;
        gl::Program& program = (recipe == Recipe::Vertices ? m_small : m_large).use(m_macros);
        return m_sitting->sun.giveTo(setView(program, m_sitting->camera), 1.2)
            .set("toSun", environment.toSun)
            .set("sunlight", srgbToLinear(environment.sun) * environment.strength)
            .set("skylight", srgbToLinear(environment.ambient))
            .set("toon", environment.toon ? 1.0 : 0.0)
            .set("shadowBias", 2.5 * m_sitting->sun.texel());
    }

    gl::Program& useForBackdrop(const Sitting& sitting) override {
        const Camera& camera = sitting.camera;
        const bool isShot = sitting.picture.isShot;
        const Vec3 forward = camera.forward();
        const bool edgeOn = camera.orthographic && std::abs(forward.y) < 1e-3;
        const Environment& environment = sitting.picture.environment;
        const Vec3 skylight = srgbToLinear(environment.ambient) + 1e-6;
        const Vec3 sunlight =
            0.9 * srgbToLinear(environment.sun) * environment.strength * std::max(environment.toSun.y, 0.5);
        return sitting.sun.giveTo(m_backdrop.use(m_macros), 2.2)
            .set("sky", environment.sky)
            .set("zenith", isShot ? environment.zenith : environment.sky * 0.55)
            .set("ground", environment.ground)
            .set("groundLevel", sitting.figures.groundLevel())
            .set("shade", linearToSrgb(srgbToLinear(environment.ground) * skylight / (skylight + sunlight)))
            .set("axes", isShot ? 0.0 : 1.0)
            .set("worldOrigin", sitting.picture.origin)
            .set("gridU", edgeOn && std::abs(forward.x) > std::abs(forward.z) ? unitZ : unitX)
            .set("gridV", edgeOn ? unitY : unitZ)
            .set("focus", isShot ? camera.pose.position : camera.focus())
            .set("haze", isShot ? hazeOf(sitting) : 25 + 3 * camera.focusDistance)
            .set("gridStrength", gridStrengthOf(environment))
            .set("parallel", camera.orthographic ? 1.0 : 0.0);
    }

private:
    gl::Variants m_large{shaders::figureVertex, shaders::litFragment};
    gl::Variants m_small{shaders::smallLitVertex, shaders::smallLitFragment};
    gl::Variants m_backdrop{shaders::backdropVertex, shaders::backdropFragment};

    // Of the picture being drawn.
    const Sitting* m_sitting = nullptr;
    std::string m_macros;
};

} // namespace

std::unique_ptr<Shader> makeSunlitShader() {
    return std::make_unique<SunlitShader>();
}

} // namespace hitmark
