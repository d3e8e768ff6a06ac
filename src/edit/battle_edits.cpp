#include "edit/battle_edits.h"

#include "base/numbers.h"
#include "edit/element_edits.h"
#include "edit/link_edits.h"
#include "edit/mark_edits.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/projectile/schema.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

Edit addCrowd(const Scene& scene, const Vec3& position) {
    const bool isSecond = scene.all(kinds::crowd).size() % 2 == 1;
    const Element crowd = Element::make(kinds::crowd)
                              .set(prop::id, freeId(scene.root(), "army", true))
                              .set(prop::crowdModel, isSecond ? "round_soldier" : "boxy_soldier")
                              .set(prop::agentCount, 40)
                              .set(prop::columns, 8)
                              .set(prop::position, roundTo(position, lengthDecimals))
                              .setText(prop::color.name, nextColor(scene.root()));
    // The second of two faces the first.
    return withChild(scene, scene.root().uid, isSecond ? Element(crowd).set(prop::euler, unitY * 180.0) : crowd);
}

Scene makeEnemies(const Scene& scene, Uid crowd, Uid other) {
    return scene.update(UidSet{crowd, other}, [&](Element& element) {
        Names enemies = element.value(prop::enemy);
        if (const std::string id = scene.find(element.uid == crowd ? other : crowd)->id();
            std::ranges::count(enemies, id) == 0) {
            enemies.push_back(id);
        }
        element.set(prop::enemy, enemies);
    });
}

Scene removeAgent(const Scene& scene, Uid crowd, std::size_t agent) {
    return scene.update(crowd, [&](Element& element) {
        const std::vector<double> listed = element.value(prop::without);
        std::set<long> gone(listed.begin(), listed.end());
        gone.insert(static_cast<long>(agent));
        element.setText(prop::without.name, fmt::format("{}", fmt::join(gone, " ")));
    });
}

Edit addProjectile(const Snapshot& from, Missile missile, Uid thrower, const Vec3& position) {
    constexpr std::array names{"boulder", "trident", "volley"};
    Scene scene = from.scene;
    Element projectile = Element::make(kinds::projectile)
                             .set(prop::id, freeId(scene.root(), names[static_cast<std::size_t>(missile)], true));
    Transform place{position};
    if (const std::optional<std::size_t> index = from.stage->indexOf(thrower);
        index && !from.stage->actors[*index].flight) {
        place = Evaluator(*from.stage, from.time).frameOf({*index});
        projectile.set(prop::origin, {scene.find(thrower)->id(), humanoidBoneOf(from.stage->actors[*index], "hand_r")})
            .set(prop::launchTime, timeAtPlayhead(scene, from, thrower));
    } else {
        projectile.set(prop::origin, {.point = roundTo(position + unitY, lengthDecimals)})
            .set(prop::launchTime, TimeRef().withOffset(from.time, from.stage->fps));
    }
    projectile.set(prop::aim,
                   {.point = roundTo(horizontal(place.apply(unitZ * (missile == Missile::Volley ? 16.0 : 7.0))), 1)});
    if (const Crowd* crowd = from.stage->crowd(thrower); crowd && !crowd->enemies.empty()) {
        projectile.set(prop::aim, {from.stage->crowds[crowd->enemies.front()].id});
    }
    missile == Missile::Boulder ? projectile.set(prop::missileModel, "boulder").set(prop::sphereRadius, 0.35)
                                : projectile.set(prop::missileShape, "trident");
    if (missile == Missile::Volley) {
        projectile.set(prop::volley, 20).set(prop::frontage, 8).set(prop::stagger, 0.5).set(prop::hidden, true);
    }
    return withChild(scene, scene.root().uid, projectile);
}

Scene aimProjectile(const Snapshot& from, Uid projectile, Uid target) {
    const Target aim{from.scene.find(target)->id(), humanoidBoneOf(*from.stage->actor(target), "chest")};
    return from.scene.update(projectile, [&](Element& element) { element.unset(prop::velocity).set(prop::aim, aim); });
}

Arc Arc::of(const Snapshot& snapshot, Uid projectile) {
    const Element& element = *snapshot.scene.find(projectile);
    Flight flight = snapshot.stage->actor(projectile)->flight.value_or(Flight{.volumes = {{}}});
    flight.from -= flight.offset;
    flight.velocity = flight.aimedVelocity;
    const double end = std::max(flight.hit.value_or(flight.landing()), flight.launch + 0.01);
    return {flight.from, element.value(prop::aim).point.value_or(flight.frameAt(end).position), end - flight.launch};
}

// The middle of an arc is g·T²/8 above the middle of its chord.
Arc Arc::raisedTo(double height) const {
    return {from, to, std::sqrt(std::max(8 * (height - (from.y + to.y) / 2) / gravity, 0.0025))};
}

Scene reshapeArc(const Snapshot& from, Uid projectile, const Arc& arc) {
    const Arc before = Arc::of(from, projectile);
    const double fps = from.stage->fps;
    return from.scene.update(projectile, [&](Element& element) {
        if (arc.from != before.from) {
            element.set(prop::origin, {.point = roundTo(arc.from, 3)});
        }
        if (!element.has(prop::aim)) {
            element.set(prop::velocity, roundTo(launchVelocity(arc.from, arc.to, arc.seconds), 3));
            return;
        }
        if (arc.to != before.to) {
            element.set(prop::aim, {.point = roundTo(arc.to, 3)});
        }
        if (arc.seconds == before.seconds) {
            return;
        }
        const TimeRef hit = element.value(prop::hit);
        const TimeRef launch = element.value(prop::launchTime);
        hit.isTied() && hit.anchor() != launch.anchor()
            ? element.set(prop::launchTime,
                          launch.withOffset(roundTo(launch.offset(fps) + before.seconds - arc.seconds, 3), fps))
            : element.set(prop::hit, launch.withOffset(roundTo(launch.offset(fps) + arc.seconds, 3), fps));
    });
}

Edit setRagdoll(const Snapshot& from, Uid actor, bool atPlayhead) {
    const Element* existing = from.scene.find(actor)->first(kinds::ragdoll);
    Edit edit =
        existing ? Edit(from.scene, {existing->uid}) : withChild(from.scene, actor, Element::make(kinds::ragdoll));
    const std::optional<TimeRef> time =
        atPlayhead ? std::optional(timeAtPlayhead(edit.scene, from, actor)) : std::nullopt;
    edit.scene = edit.scene.update(edit.made, [&](Element& ragdoll) {
        time ? ragdoll.set(prop::limpTime, *time) : ragdoll.unset(prop::limpTime);
    });
    return edit;
}

Edit addCollider(const Snapshot& from, const Subject& subject) {
    Element collider = Element::make(kinds::collider);
    return withChild(from.scene, subject.owner,
                     subject.part.empty() ? collider : collider.set(prop::bone, subject.part));
}

Edit fitBoneColliders(const Snapshot& from, Uid actor) {
    const StageActor& staged = *from.stage->actor(actor);
    UidSet old;
    for (const Element* collider : from.scene.find(actor)->all(kinds::collider)) {
        old.insert(collider->uid);
    }
    Scene scene = staged.build && staged.skeleton().size() > 0 ? from.scene.remove(old) : from.scene;
    for (BoneIndex bone = 0; staged.build && bone < staged.skeleton().size(); ++bone) {
        if (staged.build->physique.bones[bone]) {
            scene = scene.add(actor, Element::make(kinds::collider).set(prop::bone, staged.skeleton()[bone].name));
        }
    }
    return {scene, {actor}};
}

Scene reshapeCollider(const Scene& scene, Uid collider, const Volume& volume) {
    return scene.update(collider, [&](Element& element) {
        const Vec3 half = glm::max(volume.half, 0.005);
        element.set(prop::colliderShape, volume.isSphere() ? "sphere" : "box")
            .set(prop::center, roundTo(volume.center, 3));
        volume.isSphere() ? element.set(prop::sphereRadius, roundTo(half.x, 3))
                          : element.set(prop::boxSize, roundTo(2.0 * half, 3));
    });
}

} // namespace hitmark
