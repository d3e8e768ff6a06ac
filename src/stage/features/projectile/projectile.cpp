#include "base/numbers.h"
#include "stage/features/collider/collider.h"
#include "stage/features/projectile/body.h"
#include "stage/features/projectile/launch.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/ragdoll/ragdoll.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct ProjectilePart final : Part {
    Flight flight;
    LaunchOrder order;
    /// Of the element, which its first member keeps up to date.
    std::optional<TimeSpan> span;
    Uid element = 0;

    Traits traits() const override { return {.moves = true, .shifts = true, .isSimulated = true}; }

    /// Roughly for the scene's duration; better at its launch, for whatever rides on it; and last when all that may
    /// carry its target is known.
    std::vector<Moment> events() const override {
        return {{Moment::Phase::Draft}, {Moment::Phase::Timed, flight.launch}, {Moment::Phase::Final}};
    }

    PartPtr solve(std::size_t /*event*/, StageView& view) const override {
        ProjectilePart next = *this;
        next.flight = launched(flight, order, view);
        return std::make_shared<const ProjectilePart>(std::move(next));
    }

    double lastTime() const override { return flight.hit.value_or(flight.landing) + settlingTime; }

    void addTo(Stage& stage) const override {
        if (span && !flight.hitIsGiven) {
            stage.times[element].end = span->start + flight.aimedEnd - flight.launch;
        }
    }

    void place(const LayerInput& input, Placement& placement) const override {
        Transform world = flight.frameAt(std::clamp(input.time, flight.launch, flight.landing));
        const bool waits = input.time < flight.launch;
        if (waits && flight.thrower) {
            world.position = input.evaluator.middleOf(*flight.thrower, input.pass) + flight.offset;
        }
        world.scale = waits && flight.hidden ? Vec3(0) : input.actor.own.scale;
        placement.local = world;
    }

    std::optional<Anchor> carrierAt(double time) const override {
        return time < flight.launch ? flight.thrower : std::nullopt;
    }
};

void shapeProjectile(ThingCompiler& thing, Figure& figure) {
    const ProjectileBody& body = projectileBodyOf(thing.graph(), thing.uid());
    figure.likeness = body.likeness;
    figure.own = {.scale = body.scale};
}

/// Nothing if it has no target, or the time of the hit is left to the solver.
std::optional<double> givenHitOf(ThingCompiler& thing, double launch) {
    const Element& element = thing.element();
    if (!element.has(prop::aim)) {
        if (element.has(prop::hit)) {
            thing.report(errorAt(element, "missing-attribute", "a projectile with 'hit' needs a 'target'"));
        }
        return std::nullopt;
    }
    std::optional<double> hit = resolveTime(thing.graph(), element, prop::hit);
    if (hit && *hit < launch + 1e-4) {
        thing.report(errorAt(element, "bad-value",
                             fmt::format("'{}' is to hit at {:g} s, which is not after its launch at {:g} s",
                                         element.id(), *hit, launch)));
        hit.reset();
    }
    if (element.has(prop::velocity)) {
        thing.report(errorAt(element, "bad-value", "a projectile takes either 'velocity' or 'target', not both"));
    }
    return hit;
}

std::optional<Anchor> throwerOf(ThingCompiler& thing) {
    const std::optional<Anchor> thrower = thing.anchorOf(thing.element(), prop::origin);
    if (thrower && kindOfActor(thing.graph(), thrower->actor) == kinds::projectile) {
        thing.report(errorAt(thing.element(), "bad-value", "a projectile cannot be launched from a projectile"));
        return std::nullopt;
    }
    return thrower;
}

LaunchOrder launchOrderOf(ThingCompiler& thing) {
    const Element& element = thing.element();
    return {.origin = element.value(prop::origin).point.value_or(Vec3(0)),
            .velocity = element.value(prop::velocity),
            .target = thing.anchorOf(element, prop::aim),
            .targetPoint = element.value(prop::aim).point,
            .volleySize = static_cast<std::size_t>(element.value(prop::volley)),
            .seed = static_cast<std::uint64_t>(element.value(prop::seed)),
            .width = element.value(prop::frontage),
            .spread = glm::radians(element.value(prop::spread)),
            .stagger = secondsIn(thing.graph(), element, prop::stagger)};
}

PartPtr compileProjectile(ThingCompiler& thing) {
    const Element& element = thing.element();
    const ProjectileBody& body = projectileBodyOf(thing.graph(), thing.uid());
    const double launch = resolveTime(thing.graph(), element, prop::launchTime).value_or(0);
    const std::optional<double> hit = givenHitOf(thing, launch);

    ProjectilePart part;
    part.element = element.uid;
    part.order = launchOrderOf(thing);
    if (thing.member() == 0) {
        part.span = {launch, hit.value_or(launch)};
        thing.noteSpan(element.uid, *part.span);
    }
    const double delay = part.order.delayOf(thing.member());
    part.flight = {.launch = launch + delay,
                   .thrower = throwerOf(thing),
                   .hit = hit ? std::optional(*hit + delay) : std::nullopt,
                   .hitIsGiven = hit.has_value(),
                   .landing = launch + delay,
                   .volumes = body.volumes,
                   .mass = body.mass,
                   .bounce = element.value(prop::bounce),
                   .sticks = body.sticks,
                   .hidden = element.value(prop::hidden)};
    return std::make_shared<const ProjectilePart>(std::move(part));
}

Inspection inspectProjectile(const Stage& /*stage*/, const StageActor* actor, const Element& element) {
    Inspection inspection;
    const std::string shape = element.value(prop::missileShape);
    if (shape != "sphere") {
        inspection.unused.push_back(&prop::sphereRadius);
    }
    if (shape != "box") {
        inspection.unused.push_back(&prop::boxSize);
    }
    if (element.has(prop::aim)) {
        inspection.unused.push_back(&prop::velocity);
    } else {
        inspection.unused.push_back(&prop::hit);
    }
    if (element.value(prop::volley) == 1) {
        inspection.unused.insert(inspection.unused.end(),
                                 {&prop::spread, &prop::frontage, &prop::stagger, &prop::seed});
    }
    if (const Flight* flight = actor ? flightOf(*actor) : nullptr) {
        inspection.solved = solvedSizesOf(flight->volumes.front());
        inspection.solved.insert(inspection.solved.end(),
                                 {{&prop::mass, formatNumber(roundTo(flight->mass, 1))},
                                  {&prop::hit, formatNumber(roundTo(flight->hit.value_or(flight->landing), 2))},
                                  {&prop::sticks, formatValue(flight->sticks)}});
    }
    return inspection;
}

} // namespace

constinit const Feature features::projectile{
    .kinds = {kinds::projectile},
    .shape = shapeProjectile,
    .compile = compileProjectile,
    .inspect = inspectProjectile,
};

const Flight* flightOf(const StageActor& actor) {
    const auto* part = actor.part<ProjectilePart>();
    return part ? &part->flight : nullptr;
}

Transform Flight::frameAt(double time) const {
    const Vec3 now = velocityAt(time);
    // Its up is the normal of the arc's own plane turned a quarter, so that it does not roll over at the top.
    const Vec3 up = glm::cross(now, sideways(velocity));
    return {from + (velocity + now) * ((time - launch) / 2),
            fliesPointFirst() ? facing(unitOr(now, -unitY), unitOr(up, unitZ)) : noRotation};
}

} // namespace hitmark
