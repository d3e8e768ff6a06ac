#include "render/shaders/sunlit.h"
#include "render/shading.h"

namespace hitmark {

namespace {

class SunlitShader final : public Shader {
public:
    void prepare(const Sitting& sitting) override {
        const Environment& environment = sitting.picture.environment;
        for (const Recipe recipe : {Recipe::Pixels, Recipe::Vertices}) {
            sitting.sun.giveTo(setView(use(recipe), sitting.camera), 1.2)
                .set("toSun", environment.toSun)
                .set("sunlight", srgbToLinear(environment.sun) * environment.strength)
                .set("skylight", srgbToLinear(environment.ambient))
                .set("toon", environment.toon ? 1.0 : 0.0)
                .set("shadowBias", 2.5 * sitting.sun.texel());
        }
    }

    gl::Program& use(Recipe recipe) override { return (recipe == Recipe::Vertices ? m_small : m_large).use(); }

    gl::Program& useForBackdrop(const Sitting& sitting) override {
        const Camera& camera = sitting.camera;
        const bool isShot = sitting.picture.isShot;
        const Vec3 forward = camera.forward();
        const bool edgeOn = camera.orthographic && std::abs(forward.y) < 1e-3;
        const Environment& environment = sitting.picture.environment;
        const Vec3 skylight = srgbToLinear(environment.ambient) + 1e-6;
        const Vec3 sunlight =
            0.9 * srgbToLinear(environment.sun) * environment.strength * std::max(environment.toSun.y, 0.5);
        return sitting.sun.giveTo(m_backdrop.use(), 2.2)
            .set("sky", environment.sky)
            .set("zenith", isShot ? environment.zenith : environment.sky * 0.55)
            .set("ground", environment.ground)
            .set("groundLevel", sitting.figures.groundLevel())
            .set("shade", linearToSrgb(srgbToLinear(environment.ground) * skylight / (skylight + sunlight)))
            .set("axes", isShot ? 0.0 : 1.0)
            .set("gridU", edgeOn && std::abs(forward.x) > std::abs(forward.z) ? unitZ : unitX)
            .set("gridV", edgeOn ? unitY : unitZ)
            .set("focus", isShot ? camera.pose.position : camera.focus())
            .set("haze", isShot ? hazeOf(sitting) : 25 + 3 * camera.focusDistance)
            .set("gridStrength", gridStrengthOf(environment))
            .set("parallel", camera.orthographic ? 1.0 : 0.0);
    }

private:
    gl::Program m_large{shaders::figureVertex, shaders::litFragment};
    gl::Program m_small{shaders::smallLitVertex, shaders::smallLitFragment};
    gl::Program m_backdrop{shaders::backdropVertex, shaders::backdropFragment};
};

} // namespace

std::unique_ptr<Shader> makeSunlitShader() {
    return std::make_unique<SunlitShader>();
}

} // namespace hitmark
