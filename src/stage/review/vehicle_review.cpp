#include "stage/review/vehicle_review.h"

#include "stage/features/actor/schema.h"
#include "stage/vehicle.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// A quarter or a half turn is taken to put right a model that was made facing another way.
std::optional<Diagnostic> problemWithTurn(const Element& element, const StageActor& vehicle) {
    const Vec3 angles = element.value(prop::euler);
    if (angles.x != 0 || angles.z != 0 || std::abs(std::remainder(angles.y, 90)) < 10) {
        return std::nullopt;
    }
    Diagnostic warning =
        warningAt(element, "skid",
                  fmt::format("'{}' drives {:.0f}° sideways, because its rotation is added to its path's; to turn "
                              "both, use the Rotate tool",
                              vehicle.id, std::abs(std::remainder(angles.y, 360))));
    warning.fix = Fix{"Remove the rotation", {{element.uid, std::string(prop::euler.name)}}};
    return warning;
}

} // namespace

Diagnostics reviewVehicles(const Scene& scene, const Stage& stage) {
    Diagnostics found;
    for (const StageActor& actor : stage.actors) {
        if (!actor.path || actor.path->markElements.size() < 2 || !mayBeDriven(actor)) {
            continue;
        }
        const Element& element = required(scene.find(actor.element));
        const std::size_t first = found.size();
        if (std::optional<Diagnostic> sideways = problemWithTurn(element, actor)) {
            found.push_back(std::move(*sideways));
        }
        for (Spin& spin : spinsOf(scene, actor)) {
            Diagnostic& warning = found.emplace_back(warningAt(
                required(scene.find(actor.path->markElements[spin.mark])), "skid",
                fmt::format("{}: it turns {:.0f}° on the spot at {:.2f} s",
                            actor.path->describeMark(spin.mark, actor.id), glm::degrees(spin.angle), spin.time)));
            warning.time = spin.time;
            warning.fix = std::move(spin.steering);
        }
        for (Diagnostic& warning : std::span(found).subspan(first)) {
            warning.actors = {actor.id};
        }
    }
    return found;
}

} // namespace hitmark
