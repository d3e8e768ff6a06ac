#include "stage/features/light/light.h"

#include "builtin/furniture.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/keys/keys.h"
#include "stage/features/light/schema.h"
#include "stage/features/set/set.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct LightPart final : Part {
    Light light;

    Traits traits() const override { return {}; }
};

bool hasPower(Graph& graph, Uid actor) {
    return attributesOf(graph, actor).has(prop::lumens) || hasKeysFor(graph, actor, prop::lumens);
}

bool mayBeLamp(Graph& graph, Uid actor) {
    const Element& element = attributesOf(graph, actor);
    return element.kind == kinds::actor && (element.value(prop::model) == "lamp" || hasPower(graph, actor));
}

std::optional<Light> lampOf(ThingCompiler& thing) {
    const bool isAskedFor = hasPower(thing.graph(), thing.uid());
    const Furnishing* furnishing = furnishingOf(thing.likeness().asset.get());
    if (!furnishing || furnishing->name != "lamp") {
        if (isAskedFor) {
            thing.report(warningAt(thing.element(), "unused-power",
                                   fmt::format("only a light or the built-in lamp has a power, so that of '{}' is "
                                               "ignored; make it the parent of a light",
                                               thing.id())));
        }
        return std::nullopt;
    }
    const Vec3 size = thing.likeness().model->bounds.size();
    const ShadeShape shade = ShadeShape::ofLamp(size);
    const auto cosineTo = [&](double radius) { return std::cos(std::atan2(radius, shade.height / 2)); };
    return Light{.color = {1, 0.85, 0.66},
                 .lumens = numberTrack(thing, thing.element(), prop::lumens),
                 .bulb = unitY * (size.y - shade.height / 2),
                 .shade = LampShade{cosineTo(shade.topRadius), cosineTo(shade.bottomRadius)},
                 .isAskedFor = isAskedFor};
}

PartPtr compileLight(ThingCompiler& thing) {
    const Element& element = thing.element();
    LightPart part;
    if (element.kind == kinds::light) {
        part.light = {.isSpot = element.value(prop::lightType) == "spot",
                      .color = element.value(prop::lightColor),
                      .lumens = numberTrack(thing, element, prop::lumens),
                      .cone = numberTrack(thing, element, prop::cone),
                      .castsShadows = element.value(prop::shadows)};
    } else if (std::optional<Light> lamp = lampOf(thing)) {
        part.light = std::move(*lamp);
    } else {
        return nullptr;
    }
    return std::make_shared<const LightPart>(std::move(part));
}

Inspection inspectLight(const Stage& /*stage*/, const StageActor* /*actor*/, const Element& element) {
    return element.value(prop::lightType) == "spot" ? Inspection() : Inspection{.unused = {&prop::cone}};
}

} // namespace

constinit const Feature features::light{
    .kinds = {kinds::light},
    .alsoAppliesTo = mayBeLamp,
    .compile = compileLight,
    .inspect = inspectLight,
};

double Beam::candelas() const {
    if (!outerAngle) {
        return lumens / (4 * pi);
    }
    // The rim fades as the square of a line in the cosine, so a third of it counts.
    const double inner = std::cos(innerAngle());
    return lumens / (2 * pi * (1 - inner + (inner - std::cos(*outerAngle)) / 3));
}

Beam Light::beamAt(double time, const Transform& world) const {
    // A Bézier curve may overshoot its keys.
    Beam beam{.frame = {world.apply(bulb), world.rotation},
              .color = srgbToLinear(color),
              .lumens = std::max(lumens.at(time).x, 0.0),
              .shade = shade,
              .castsShadows = castsShadows};
    if (isSpot) {
        beam.outerAngle = glm::radians(std::clamp(cone.at(time).x, prop::cone.min, prop::cone.max)) / 2;
    }
    return beam;
}

const Light* lightOf(const StageActor& actor) {
    const auto* part = actor.part<LightPart>();
    return part ? &part->light : nullptr;
}

std::vector<Luminaire> luminairesOf(const Stage& stage) {
    std::vector<Luminaire> found;
    std::size_t shadowed = 0;
    for (std::size_t i = 0; stage.environment.isLit && i < stage.actors.size() && found.size() < mostLights; ++i) {
        if (const Light* light = lightOf(stage.actors[i])) {
            shadowed += light->castsShadows ? 1 : 0;
            found.push_back({i, light->castsShadows && shadowed <= mostShadowedLights});
        }
    }
    return found;
}

void checkLightLimits(Graph& graph, const Stage& stage) {
    const std::vector<Luminaire> drawn = luminairesOf(stage);
    const auto warnAt = [&](const StageActor& actor, const std::string& message) {
        graph.report(warningAt(attributesOf(graph, actor.element), "too-many-lights", message));
    };
    const auto unshadowed = std::ranges::find_if(drawn, [&](const Luminaire& each) {
        return each.castsShadows != required(lightOf(stage.actors[each.actor])).castsShadows;
    });
    if (unshadowed != drawn.end()) {
        const StageActor& actor = stage.actors[unshadowed->actor];
        warnAt(actor, fmt::format("no more than {} lights and lamps throw shadows, so '{}' and those after it shine "
                                  "through everything; give shadows=\"false\" to the lights that need none",
                                  mostShadowedLights, actor.id));
    }
    for (std::size_t i = drawn.size() == mostLights ? drawn.back().actor + 1 : stage.actors.size();
         i < stage.actors.size(); ++i) {
        if (lightOf(stage.actors[i])) {
            warnAt(stage.actors[i],
                   fmt::format("no more than {} lights and lamps are drawn, so '{}' and those after it give no light",
                               mostLights, stage.actors[i].id));
            break;
        }
    }
}

} // namespace hitmark
