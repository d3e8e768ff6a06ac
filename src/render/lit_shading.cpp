#include "render/light_plot.h"
#include "render/light_shadows.h"
#include "render/shaders/lit.h"
#include "render/shading.h"
#include "stage/features/environment/presets.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// For all of a picture's programs.
std::string macrosFor(const LightPlot& plot, const Environment& environment, const FigureDrawer& figures) {
    std::string lights;
    for (std::size_t i = 0; i < plot.sources.size(); ++i) {
        lights += fmt::format(" LIGHT({}, {}, {})", i, static_cast<int>(plot.sources[i]), i < plot.shadowed);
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
    define("DRAFT", static_cast<int>(figures.isDraft()));
    define("SUN", environment.strength > 0);
    define("TOON", environment.toon);
    define("TONE_MAPPING", environment.toneMapping);
    define("GROUND_BOUNCE", std::ranges::any_of(plot.lightColor, [](const glm::vec4& color) { return color.a > 0; }));
    define("SPOT", static_cast<int>(LightPlot::Source::Spot));
    define("LAMP", static_cast<int>(LightPlot::Source::Lamp));
    define("WINDOW", static_cast<int>(LightPlot::Source::Window));
    define("PIXELS", static_cast<int>(Recipe::Pixels));
    define("VERTICES", static_cast<int>(Recipe::Vertices));
    define("FLOOR", static_cast<int>(Recipe::Floor));
    define("MOST_LIGHTS", mostLights + LightPlot::mostWindows);
    define("MOST_SHADOWED", mostShadowedLights);
    define("MOST_ROOMS", LightPlot::mostRooms);
    define("MOST_EDGES", LightPlot::mostEdges);
    define("MAP_SIZE", fmt::format("{}.0", LightShadows::faceSizeFor(figures)));
    define("MAP_NEAR", LightShadows::nearest);
    define("TRANSMITTANCE", LampShade::transmittance);
    return macros;
}

class LitShader final : public Shader {
public:
    void prepare(const Sitting& sitting) override {
        m_shadows.draw(sitting.figures, sitting.picture.lights);
        m_plot = LightPlot::of(sitting.picture, sitting.camera);
        m_macros = macrosFor(m_plot, sitting.picture.environment, sitting.figures);
        m_sitting = &sitting;
        m_ready.clear();
    }

    Recipe recipeOf(const Batch& batch) const override {
        using Role = Picture::Figure::Role;
        if (batch.first->role == Role::Floor) {
            return Recipe::Floor;
        }
        return batch.first->role == Role::Thing ? Shader::recipeOf(batch) : Recipe::Wall;
    }

    gl::Program& use(Recipe recipe) override {
        if (const auto found = m_ready.find(recipe); found != m_ready.end()) {
            return found->second->use();
        }
        const std::array variants{&m_large, &m_small, &m_room, &m_room};
        gl::Program& program =
            setLight(variants.at(static_cast<std::size_t>(recipe))->use(macrosOf(recipe)), *m_sitting);
        m_ready.emplace(recipe, &program);
        return program;
    }

    void ready(gl::Program& program, const Batch& batch, bool isSeenThrough) const override {
        const Picture::Figure& figure = *batch.first;
        program.set("isBody", figure.model->skeleton.isHumanoid ? 1.0 : 0.0)
            .set("isSeenThrough", isSeenThrough ? 1.0 : 0.0)
            .set("bulb", figure.bulb ? Vec4(m_sitting->picture.lights[*figure.bulb].frame.position, 1) : Vec4(0));
        if (figure.bulb) {
            // A true shade is so bright that it would be a flat white.
            const Beam& light = m_sitting->picture.lights[*figure.bulb];
            program.set("bulbColor", light.color * light.candelas() / whiteLux * 1.6);
        }
    }

    gl::Program& useForBackdrop(const Sitting& sitting) override {
        const Environment& environment = sitting.picture.environment;
        const Atmosphere air = environment.atmosphere ? *environment.atmosphere : Atmosphere();
        const std::string own =
            fmt::format("#define CLOUDS {:d}\n#define SUN_DISC {:d}\n#define STARS {:d}\n#define GRID {}\n",
                        air.clouds > 0, air.showsSun, air.stars > 0, environment.grid);
        return setLight(m_backdrop.use(macrosOf(Recipe::Floor) + own), sitting)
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
    std::string macrosOf(Recipe recipe) const {
        return fmt::format("{}#define RECIPE {}\n", m_macros, static_cast<int>(recipe));
    }

    gl::Program& setLight(gl::Program& program, const Sitting& sitting) const {
        const Environment& environment = sitting.picture.environment;
        const Vec3 sunlight = srgbToLinear(environment.sun) * environment.strength * sunLux / whiteLux;
        const Vec3 skylight = srgbToLinear(environment.ambient);
        const Atmosphere air = environment.atmosphere ? *environment.atmosphere : Atmosphere();
        const double softness = 1.8 * air.sunSoftness;
        return m_shadows.giveTo(sitting.sun.giveTo(setView(program, sitting.camera), softness))
            .set("shadowBias", (1 + softness) * sitting.sun.texel())
            .set("toSun", environment.toSun)
            .set("sunlight", sunlight)
            .set("skylight", skylight)
            .set("groundlight", 0.6 * srgbToLinear(environment.ground) * (skylight + sunlight * environment.toSun.y))
            .set("bodyFill", air.bodyFill * glm::dot(skylight, Vec3(1.0 / 3)))
            .set("anyFade", sitting.figures.batches().fadedCasters.empty() ? 0.0 : 1.0)
            .set("exposure", std::exp2(environment.exposure))
            .set("isFinished", sitting.isFinished ? 1.0 : 0.0)
            .set("worldOrigin", Vec2(sitting.picture.origin.x, sitting.picture.origin.z))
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
    gl::Variants m_room{shaders::figureVertex, shaders::litRoomFragment};
    gl::Variants m_backdrop{shaders::backdropVertex, shaders::litBackdropFragment};
    LightShadows m_shadows;

    // Of the picture being drawn.
    const Sitting* m_sitting = nullptr;
    LightPlot m_plot;
    std::string m_macros;
    std::map<Recipe, gl::Program*> m_ready; ///< A program is compiled, and given the lights, when it is first needed.
};

} // namespace

std::unique_ptr<Shader> makeLitShader() {
    return std::make_unique<LitShader>();
}

} // namespace hitmark
