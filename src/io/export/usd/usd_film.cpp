#include "io/export/usd/usd_film.h"

#include "base/contract.h"
#include "io/export/usd/usd_channels.h"
#include "stage/features/camera/camera.h"

namespace hitmark {

namespace {

/// `sensorOn` gives its width in millimetres.
void writeUsdOptics(UsdText& out, const BakedLens& lens, double aspect, std::size_t keys,
                    const std::function<double(std::size_t key)>& sensorOn, std::span<const std::size_t> jumps) {
    // USD measures lenses and apertures in tenths of the stage's unit.
    const auto widthOn = [&](std::size_t key) { return sensorOn(key) / 100; };
    const auto write = [&](std::string_view name, const std::function<double(std::size_t)>& valueOn) {
        out.keyed(fmt::format("float {}", name), keys, [&](std::size_t key) { return usdNumber(valueOn(key)); }, jumps);
    };
    write("focalLength", [&](std::size_t key) {
        const double length = widthOn(key) / aspect / 2 / std::tan(*usdValuesOn(lens.fieldOfView, key) / 2.0);
        // To a thousandth of a millimetre, so that a 35 mm lens reads as one.
        return std::round(length * 1e5) / 1e5;
    });
    write("horizontalAperture", widthOn);
    write("verticalAperture", [&](std::size_t key) { return widthOn(key) / aspect; });
    if (lens.fstop.size() > 0) {
        write("focusDistance", [&](std::size_t key) { return *usdValuesOn(lens.focus, key); });
        write("fStop", [&](std::size_t key) { return *usdValuesOn(lens.fstop, key); });
    }
    out.line("float2 clippingRange = (0.05, 5000)");
}

/// Intensities are in real units, and renderers show one nit as white. The exposure makes up the difference.
void writeUsdTint(UsdText& out, const Vec3& linear, const Environment& environment) {
    out.line("color3f inputs:color = {}", usdTuple(glm::vec3(linear)));
    out.line("float inputs:exposure = {}", usdNumber(environment.exposure + std::log2(pi / whiteLux)));
}

} // namespace

void writeUsdLens(UsdText& out, const BakedLens& lens, double aspect) {
    const std::size_t keys = std::max({lens.fieldOfView.size(), lens.focus.size(), lens.fstop.size()});
    writeUsdOptics(out, lens, aspect, keys, [&](std::size_t /*key*/) { return lens.sensor; }, {});
}

void writeUsdCut(UsdText& out, const std::string& name, const BakedCut& cut, const Take& take) {
    const Stage& stage = take.stage;
    const auto shotOn = [&](std::size_t key) -> const Shot& { return required(stage.shotAt(take.timeOf(key))); };
    const auto cameraOn = [&](std::size_t key) -> const StageActor& { return stage.actors[shotOn(key).camera]; };
    out.open("def Camera", name);
    writeUsdMotion(out, cut.node, false, cut.jumps);
    writeUsdOptics(
        out, cut.lens, stage.aspect, take.keys, [&](std::size_t key) { return required(lensOf(cameraOn(key))).sensor; },
        cut.jumps);
    out.keyed("string hitmark:shot", take.keys, [&](std::size_t key) { return usdString(shotOn(key).name); });
    out.keyed("string hitmark:camera", take.keys, [&](std::size_t key) { return usdString(cameraOn(key).id); });
    out.close();
}

std::string usdSchemasOf(const BakedLight& light) {
    return fmt::format(R"(prepend apiSchemas = ["ShadowAPI"{}])", light.first.outerAngle ? R"(, "ShapingAPI")" : "");
}

void writeUsdLight(UsdText& out, const BakedActor& actor, const Environment& environment) {
    const BakedLight& light = required(actor.light);
    out.line("float inputs:radius = 0.02");
    out.line("bool inputs:normalize = true");
    // A normalised sphere's intensity is divided by its area, of which a quarter faces any one way.
    out.keyed("float inputs:intensity", std::max(light.candelas.size(), actor.opacity.size()), [&](std::size_t key) {
        return usdNumber(4.0 * *usdValuesOn(light.candelas, key) * *usdValuesOn(actor.opacity, key));
    });
    writeUsdTint(out, light.first.color, environment);
    out.line("bool inputs:shadow:enable = {}", light.first.castsShadows);
    if (light.first.outerAngle) {
        out.keyed("float inputs:shaping:cone:angle", light.outerAngle.size(),
                  [&](std::size_t key) { return usdNumber(glm::degrees(*usdValuesOn(light.outerAngle, key))); });
        out.line("float inputs:shaping:cone:softness = {}",
                 usdNumber(1 - light.first.innerAngle() / *light.first.outerAngle));
    }
}

void writeUsdSun(UsdText& out, const std::string& name, const BakedScene& scene) {
    out.open("def DistantLight", name);
    out.line("matrix4d xformOp:transform = {}", usdMatrix(scene.sun.rest.matrix()));
    out.line(R"(uniform token[] xformOpOrder = ["xformOp:transform"])");
    // Its intensity is then in lux.
    out.line("bool inputs:normalize = true");
    out.line("float inputs:intensity = {}", usdNumber(sunLux * scene.environment.strength));
    writeUsdTint(out, srgbToLinear(scene.environment.sun), scene.environment);
    out.close();
}

void writeUsdAmbientLight(UsdText& out, const std::string& name, const Environment& environment) {
    out.open("def DomeLight", name);
    out.line("float inputs:intensity = {}", usdNumber(whiteLux / pi));
    writeUsdTint(out, srgbToLinear(environment.ambient), environment);
    out.close();
}

} // namespace hitmark
