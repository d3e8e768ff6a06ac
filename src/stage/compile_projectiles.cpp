#include "base/seeded.h"
#include "builtin/battle_models.h"
#include "builtin/builtin_models.h"
#include "geometry/collision.h"
#include "stage/compile_context.h"
#include "stage/evaluate.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/projectile/schema.h"
#include <fmt/format.h>

namespace hitmark {

namespace {

enum Scatter : std::uint64_t { Delay, Along, Stray, Bearing };

bool isBuiltIn(const std::string& id) {
    return std::ranges::count(builtinModelNames(), id) > 0;
}

/// Gives the projectile its model, its volumes and its mass.
void shapeProjectile(CompileContext& context, const Element& element, StageActor& actor, Flight& flight) {
    const std::string shape =
        element.has(prop::boxSize) && !element.has(prop::missileShape) ? "box" : element.value(prop::missileShape);
    const AssetPtr own = context.assetNamed(element.value(prop::missileModel), element);
    actor.asset = own ? own : context.assetNamed(shape, element);
    actor.model = actor.asset ? actor.asset->model : builtinModel(shape);
    const VolumeFit fit = context.cache.build(actor.model)->physique.whole;
    const auto longest = [](const Vec3& v) { return std::max({v.x, v.y, v.z, 1e-9}); };
    double density = 600;
    if (shape == "trident") {
        flight.volumes = tridentVolumes();
        density = 300;
    } else if (shape == "sphere") {
        const double radius = element.get(prop::sphereRadius).value_or(own ? longest(fit.box.half) : 0.25);
        actor.own.scale = Vec3(radius / (own ? longest(fit.box.half) : 0.5));
        flight.volumes = {
            Volume::sphere(own && !isBuiltIn(own->id) ? fit.box.center * actor.own.scale : Vec3(0), radius)};
        density = 2500;
    } else {
        const Vec3 half =
            glm::max(element.get(prop::boxSize).value_or(own ? 2.0 * fit.box.half : Vec3(0.1, 0.1, 1)) / 2.0, 1e-3);
        actor.own.scale = own && own->id != "box" ? Vec3(longest(half) / longest(fit.box.half)) : 2.0 * half;
        flight.volumes = {Volume::box(fit.box.center * actor.own.scale, 2.0 * half)};
    }
    double cubicMetres = 0;
    for (const Volume& volume : flight.volumes) {
        cubicMetres += volume.cubicMetres();
    }
    flight.mass = element.get(prop::mass).value_or(density * cubicMetres);
    flight.sticks = element.get(prop::sticks).value_or(shape == "trident");
}

/// Where the arc is to end: the middle of a small target, the face of a large one, and never under the ground.
Vec3 aimPoint(const Stage& stage, const Flight& flight, const std::optional<Anchor>& target, const Vec3& point,
              double hit) {
    Evaluator evaluator(stage, hit);
    Vec3 aim = target ? evaluator.middleOf(*target) : point;
    aim.y =
        std::max(aim.y, flight.fliesPointFirst() ? 0 : flight.volumes.front().half.x - flight.volumes.front().center.y);
    const double seconds = hit - flight.launch;
    const Vec3 middle = aim;
    for (int round = 0; target && !flight.mark && round < 8; ++round) {
        const Vec3 arriving = unitOr(launchVelocity(flight.from, aim, seconds) - unitY * (gravity * seconds), -unitY);
        const double reach = glm::distance(flight.from, middle);
        double nearest = reach;
        for (const Collider& collider : stage.actors[target->actor].colliders) {
            const Volume nose = flight.volumes.front().placedBy({middle - arriving * reach, facing(arriving)});
            const std::optional<Contact> contact =
                sweep(nose, arriving, evaluator.volumeOf(target->actor, collider), Vec3(0), reach);
            nearest = std::min(nearest, contact && contact->time > 0 ? contact->time : reach);
        }
        aim = middle - arriving * (reach - nearest);
    }
    return aim;
}

/// The time in the air of the throw that needs the least speed.
double easiestFlight(const Vec3& from, const Vec3& to) {
    return std::max(std::sqrt(2 * glm::distance(from, to) / gravity), 0.01);
}

/// The anchor or the point that an attribute names, reporting nothing: `compileLaunch` has done that.
std::optional<Anchor> quietAnchor(CompileContext& context, const Element& element, const Property<Target>& property) {
    const std::size_t reported = context.stage.diagnostics.size();
    const std::optional<Anchor> anchor = context.anchorOf(element, property);
    context.stage.diagnostics.resize(reported);
    return anchor;
}

/// `line` is the direction along which a volley stands.
void scatter(Flight& flight, const Element& element, const Vec3& line) {
    const auto seed = static_cast<std::uint64_t>(element.value(prop::seed));
    const double count = element.value(prop::volley);
    const double share = (static_cast<double>(flight.index) + 0.2 + 0.6 * seeded(seed, flight.index, Along)) / count;
    flight.offset = line * ((share - 0.5) * element.value(prop::frontage));
    flight.from += flight.offset;
    const Vec3 direction = unitOr(flight.velocity, unitY);
    const Vec3 axis = glm::angleAxis(2 * pi * seeded(seed, flight.index, Bearing), direction) * sideways(direction);
    flight.velocity =
        glm::angleAxis(glm::radians(element.value(prop::spread)) * std::sqrt(seeded(seed, flight.index, Stray)), axis) *
        flight.velocity;
}

} // namespace

void addProjectiles(CompileContext& context, const Element& element) {
    StageActor actor{.element = element.uid, .color = element.get(prop::color), .kind = kinds::projectile};
    Flight flight{.launch = context.timetable.resolve(element, prop::launchTime).value_or(0),
                  .bounce = element.value(prop::bounce),
                  .hidden = element.value(prop::hidden)};
    shapeProjectile(context, element, actor, flight);
    double hit = element.has(prop::aim) ? context.timetable.resolve(element, prop::hit).value_or(infinity) : infinity;
    if (hit < flight.launch + 1e-4) {
        context.report(errorAt(element, "bad-value",
                               fmt::format("'{}' is to hit at {:g} s, which is not after its launch at {:g} s",
                                           element.id(), hit, flight.launch)));
        hit = infinity;
    }
    if (element.has(prop::aim) && element.has(prop::velocity)) {
        context.report(errorAt(element, "bad-value", "a projectile takes either 'velocity' or 'target', not both"));
    }
    if (element.has(prop::hit) && !element.has(prop::aim)) {
        context.report(errorAt(element, "missing-attribute", "a projectile with 'hit' needs a 'target'"));
    }
    context.stage.times[element.uid] = {flight.launch, hit < infinity ? hit : flight.launch};
    flight.hitIsGiven = hit < infinity;
    const auto count = static_cast<std::size_t>(element.value(prop::volley));
    for (std::size_t i = 0; i < count; ++i) {
        const double delay = count > 1 ? element.value(prop::stagger) *
                                             seeded(static_cast<std::uint64_t>(element.value(prop::seed)), i, Delay)
                                       : 0;
        actor.id = count > 1 ? fmt::format("{}[{}]", element.id(), i) : element.id();
        Flight member = flight;
        member.index = i;
        member.launch += delay;
        member.hit = hit < infinity ? std::optional(hit + delay) : std::nullopt;
        actor.flight = std::move(member);
        context.stage.actors.push_back(actor);
        context.actorElements.push_back(&element);
    }
}

void compileLaunch(CompileContext& context, std::size_t actor) {
    std::optional<Flight>& flight = context.stage.actors[actor].flight;
    if (!flight) {
        return;
    }
    const Element& element = *context.actorElements[actor];
    if (flight->index > 0) {
        if (const std::optional<Flight>& previous = context.stage.actors[actor - 1].flight) {
            flight->thrower = previous->thrower;
        }
    } else {
        context.anchorOf(element, prop::aim);
        flight->thrower = context.anchorOf(element, prop::origin);
    }
    if (flight->thrower && context.stage.actors[flight->thrower->actor].flight) {
        context.report(errorAt(element, "bad-value", "a projectile cannot be launched from a projectile"));
        flight->thrower.reset();
    }
    // Roughly now, for the scene's duration, and better at its launch, for whatever rides on it.
    solveLaunch(context, actor);
    context.events.emplace(flight->launch, [&context, actor] { solveLaunch(context, actor); });
}

void solveLaunch(CompileContext& context, std::size_t actor) {
    Stage& stage = context.stage;
    std::optional<Flight>& staged = stage.actors[actor].flight;
    if (!staged) {
        return;
    }
    Flight& flight = *staged;
    const Element& element = *context.actorElements[actor];
    const bool isAlone = element.value(prop::volley) == 1;
    flight.from = flight.thrower ? Evaluator(stage, flight.launch).middleOf(*flight.thrower)
                                 : element.value(prop::origin).point.value_or(Vec3(0));
    flight.velocity = element.value(prop::velocity);
    const std::optional<Anchor> target = quietAnchor(context, element, prop::aim);
    const std::optional<Vec3> point = element.value(prop::aim).point;
    if (target || point) {
        const auto isSmall = [&](const Anchor& anchor) {
            const StageActor& aimedAt = stage.actors[anchor.actor];
            return aimedAt.skeleton().size() > 0 ||
                   std::ranges::all_of(aimedAt.colliders, [&](const Collider& collider) {
                       return collider.volume.placedBy(aimedAt.own).boundingRadius() < 1;
                   });
        };
        flight.mark = target && isSmall(*target) ? target : std::nullopt;
        const bool isFree = !flight.hitIsGiven;
        double hit = isFree ? flight.launch + 1 : flight.hit.value_or(flight.launch + 1);
        for (int round = 0; isFree && round < 6; ++round) {
            hit = flight.launch +
                  easiestFlight(flight.from, aimPoint(stage, flight, target, point.value_or(Vec3(0)), hit));
        }
        flight.velocity = launchVelocity(flight.from, aimPoint(stage, flight, target, point.value_or(Vec3(0)), hit),
                                         hit - flight.launch);
        flight.hit = hit;
    }
    flight.aimedVelocity = flight.velocity;
    if (flight.index == 0) {
        TimeSpan& span = stage.times[element.uid];
        span.end = flight.hitIsGiven ? span.end : span.start + flight.hit.value_or(flight.landing()) - flight.launch;
    }
    if (!isAlone) {
        flight.mark.reset();
        const bool isFromRank = flight.thrower && stage.actors[flight.thrower->actor].kind == kinds::crowd;
        scatter(flight, element,
                sideways(isFromRank ? Evaluator(stage, flight.launch).worldOf(flight.thrower->actor).rotation * unitZ
                                    : flight.velocity));
    }
}

} // namespace hitmark
