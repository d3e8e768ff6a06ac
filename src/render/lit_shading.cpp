#include "render/light_plot.h"
#include "render/light_shadows.h"
#include "render/shaders/lit.h"
#include "render/shading.h"
#include "stage/features/environment/presets.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::string macrosFor(const LightPlot& plot, const Environment& environment) {
    std::string lights;
    for (std::size_t i = 0; i < plot.lightPlace.size(); ++i) {
        lights += fmt::format(" {}({})", i < plot.shadowed ? "SHADOWED" : "UNSHADOWED", i);
    }
    std::string rooms;
    for (std::size_t room = 0, edge = 0; room < plot.edgeCounts.size(); ++room) {
        rooms += fmt::format(" ROOM({}, 0.0", room);
        for (std::size_t i = 0; i < plot.edgeCounts[room]; ++i) {
            rooms += fmt::format(" + EDGE({})", edge++);
        }
        rooms += ")";
    }
    std::string macros;
    const auto define = [&](std::string_view name, const auto& value) {
        macros += fmt::format("#define {} {}\n", name, value);
    };
    define("EACH_LIGHT", lights);
    define("EACH_ROOM", rooms);
    define("ROOMS", plot.edgeCounts.size());
    define("WEATHER", environment.atmosphere ? 1 : 0);
    define("SUNLIGHT(point)", environment.strength > 0 ? "sunlightAt(point)" : "0.0");
    define("MOST_LIGHTS", mostLights + LightPlot::mostWindows);
    define("MOST_SHADOWED", mostShadowedLights);
    define("MOST_ROOMS", LightPlot::mostRooms);
    define("MOST_EDGES", LightPlot::mostEdges);
    define("MAP_SIZE", fmt::format("{}.0", LightShadows::faceSize));
    define("MAP_NEAR", LightShadows::nearest);
    define("TRANSMITTANCE", LampShade::transmittance);
    return macros;
}

class LitShader final : public Shader {
public:
    void prepare(const Sitting& sitting) override {
        m_lights = sitting.picture.lights;
        m_shadows.draw(sitting.figures, m_lights);
        m_plot = LightPlot::of(sitting.picture, sitting.camera);
        m_macros = macrosFor(m_plot, sitting.picture.environment);
        m_hasSmall = std::ranges::any_of(sitting.figures.batches().batches,
                                         [](const Batch& batch) { return batch.isSmall && !batch.isOffstage; });
        setLight(use(false), sitting);
        setLight(use(true), sitting);
    }

    // The second program is not compiled for a picture that has no use for it.
    gl::Program& use(bool isSmall) override { return (isSmall && m_hasSmall ? m_small : m_large).use(m_macros); }

    void ready(gl::Program& program, const Batch& batch, bool isSeenThrough) const override {
        using Role = Picture::Figure::Role;
        const Picture::Figure& figure = *batch.first;
        program
            .set("nature",
                 Vec3(figure.model->skeleton.isHumanoid, figure.role == Role::Wall, figure.role == Role::Floor))
            .set("isSeenThrough", isSeenThrough ? 1.0 : 0.0)
            .set("bulb", figure.bulb ? Vec4(m_lights[*figure.bulb].frame.position, 1) : Vec4(0));
        if (figure.bulb) {
            // A true shade is so bright that it would be a flat white.
            const Beam& light = m_lights[*figure.bulb];
            program.set("bulbColor", light.color * light.candelas() / whiteLux * 1.6);
        }
    }

    gl::Program& useForBackdrop(const Sitting& sitting) override {
        const Environment& environment = sitting.picture.environment;
        const Atmosphere air = environment.atmosphere ? *environment.atmosphere : Atmosphere();
        return setLight(m_backdrop.use(m_macros), sitting)
            .set("horizon", srgbToLinear(environment.sky))
            .set("zenith", srgbToLinear(environment.zenith))
            .set("weather", Vec3(air.afterglow, air.clouds, air.stars))
            .set("pixelAngle", 2 * std::tan(sitting.camera.fieldOfView / 2) / sitting.camera.size.y)
            .set("ground", srgbToLinear(environment.ground))
            .set("groundLevel", sitting.figures.groundLevel())
            .set("haze", hazeOf(sitting))
            .set("gridStrength", gridStrengthOf(environment));
    }

private:
    gl::Program& setLight(gl::Program& program, const Sitting& sitting) const {
        const Environment& environment = sitting.picture.environment;
        const Vec3 sunlight = srgbToLinear(environment.sun) * environment.strength * sunLux / whiteLux;
        const Vec3 skylight = srgbToLinear(environment.ambient);
        const double softness = 1.5 * (environment.atmosphere ? environment.atmosphere->sunSoftness : 1);
        return m_shadows.giveTo(sitting.sun.giveTo(setView(program, sitting.camera), softness))
            .set("shadowBias", (1.3 + softness) * sitting.sun.texel())
            .set("toSun", environment.toSun)
            .set("sunlight", sunlight)
            .set("skylight", skylight)
            .set("groundlight", 0.6 * srgbToLinear(environment.ground) * (skylight + sunlight * environment.toSun.y))
            .set("toon", environment.toon ? 1.0 : 0.0)
            .set("exposure", std::exp2(environment.exposure))
            .set("toneMapping", environment.toneMapping ? 1.0 : 0.0)
            .set("isFinished", sitting.isFinished ? 1.0 : 0.0)
            .set("lightPlace", m_plot.lightPlace)
            .set("lightColor", m_plot.lightColor)
            .set("lightAxis", m_plot.lightAxis)
            .set("lightCone", m_plot.lightCone)
            .set("roomEdge", m_plot.roomEdge)
            .set("roomSpan", m_plot.roomSpan)
            .set("roomLight", m_plot.roomLight);
    }

    gl::Variants m_large{shaders::figureVertex, shaders::litFigureFragment};
    gl::Variants m_small{shaders::smallLitFigureVertex, shaders::smallLitFigureFragment};
    gl::Variants m_backdrop{shaders::backdropVertex, shaders::litBackdropFragment};
    LightShadows m_shadows;

    // Of the picture being drawn.
    std::vector<Beam> m_lights;
    LightPlot m_plot;
    std::string m_macros;
    bool m_hasSmall = false;
};

} // namespace

std::unique_ptr<Shader> makeLitShader() {
    return std::make_unique<LitShader>();
}

} // namespace hitmark
