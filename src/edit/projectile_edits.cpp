#include "edit/projectile_edits.h"

#include "base/numbers.h"
#include "edit/link_edits.h"
#include "edit/mark_edits.h"
#include "edit/tidy_time.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/place/place.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/projectile/schema.h"

namespace hitmark {

Edit addProjectile(const Snapshot& from, ProjectilePreset preset, Uid thrower, const Vec3& position) {
    constexpr std::array names{"boulder", "trident", "volley"};
    const Stage& stage = *from.stage;
    Scene scene = from.scene;
    Element projectile = Element::make(kinds::projectile)
                             .set(prop::id, freeId(scene.root(), names.at(static_cast<std::size_t>(preset)), true));
    Transform place{position};
    if (const std::optional<std::size_t> index = stage.indexOf(thrower); index && !flightOf(stage.actors[*index])) {
        place = Evaluator(stage, from.time).frameOf({*index});
        projectile.set(prop::origin, {from.element(thrower).id(), humanoidBoneOf(stage.actors[*index], "hand_r")})
            .set(prop::launchTime, timeAtPlayhead(scene, from, thrower));
    } else {
        projectile.set(prop::origin, {.point = roundTo(position + unitY, lengthDecimals)})
            .set(prop::launchTime, timeAtPlayhead(scene, from));
    }

    if (const Crowd* crowd = stage.crowd(thrower); crowd && !crowd->enemies.empty()) {
        projectile.set(prop::aim, {stage.crowds[crowd->enemies.front()].id});
    } else {
        const double range = preset == ProjectilePreset::Volley ? 16 : 7;
        projectile.set(prop::aim,
                       {.point = roundTo(stage.ground.pointUnder(roundTo(place.apply(unitZ * range), 1)), 3)});
    }

    if (preset == ProjectilePreset::Boulder) {
        projectile.set(prop::missileModel, "boulder").set(prop::sphereRadius, 0.35);
    } else {
        projectile.set(prop::missileShape, "trident");
    }
    if (preset == ProjectilePreset::Volley) {
        projectile.set(prop::volley, 20).set(prop::frontage, 8).set(prop::stagger, 0.5).set(prop::hidden, true);
    }
    return withThing(scene, projectile);
}

Scene aimProjectile(const Snapshot& from, Uid projectile, Uid target) {
    const Target aim{from.element(target).id(), humanoidBoneOf(from.actor(target), "chest")};
    return from.scene.update(projectile, [&](Element& element) { element.unset(prop::velocity).set(prop::aim, aim); });
}

namespace {

/// That in which its points and its velocity are written.
Transform frameAtLaunch(const Snapshot& from, Uid projectile) {
    Evaluator evaluator(*from.stage, required(flightOf(from.actor(projectile))).launch);
    return baseFrameOf(evaluator, from.actorIndex(projectile));
}

} // namespace

Arc Arc::of(const Snapshot& snapshot, Uid projectile) {
    Flight flight = required(flightOf(snapshot.actor(projectile)));
    flight.from -= flight.offset;
    flight.velocity = flight.aimedVelocity;
    const double landing = flight.launch + snapshot.stage->ground.timeToLand(flight.from, flight.velocity);
    const double end = std::max(flight.hit.value_or(landing), flight.launch + 0.01);
    const std::optional<Vec3> aimedAt = snapshot.element(projectile).value(prop::aim).point;
    return {flight.from, aimedAt ? frameAtLaunch(snapshot, projectile).apply(*aimedAt) : flight.frameAt(end).position,
            end - flight.launch};
}

// The middle of an arc is g·T²/8 above the middle of its chord.
Arc Arc::raisedTo(double height) const {
    return {from, to, std::sqrt(std::max(8 * (height - (from.y + to.y) / 2) / gravity, 0.0025))};
}

Scene reshapeArc(const Snapshot& from, Uid projectile, const Arc& arc) {
    const Arc before = Arc::of(from, projectile);
    const Transform base = frameAtLaunch(from, projectile);
    const double fps = from.stage->fps;
    return from.scene.update(projectile, [&](Element& element) {
        if (arc.from != before.from) {
            element.set(prop::origin, {.point = roundTo(base.unapply(arc.from), 3)});
        }
        if (!element.has(prop::aim)) {
            element.set(prop::velocity,
                        roundTo(glm::conjugate(base.rotation) * launchVelocity(arc.from, arc.to, arc.seconds), 3));
            return;
        }
        if (arc.to != before.to) {
            element.set(prop::aim, {.point = roundTo(base.unapply(arc.to), 3)});
        }
        if (arc.seconds == before.seconds) {
            return;
        }
        const TimeRef hit = element.value(prop::hit);
        const TimeRef launch = element.value(prop::launchTime);
        if (hit.isTied() && hit.anchor() != launch.anchor()) {
            element.set(prop::launchTime, shiftedTime(launch, before.seconds - arc.seconds, fps));
        } else {
            element.set(prop::hit, shiftedTime(launch, arc.seconds, fps));
        }
    });
}

} // namespace hitmark
