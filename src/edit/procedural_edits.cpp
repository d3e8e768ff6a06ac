#include "edit/procedural_edits.h"

#include "base/numbers.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/force/schema.h"
#include "stage/features/tentacle/schema.h"
#include "stage/features/tentacle/tentacle.h"

namespace hitmark {

namespace {

Element wavingTentacle(const Element& actor, std::string_view name) {
    return Element::make(kinds::tentacle)
        .set(prop::id, freeId(actor, name, true))
        .set(prop::phaseOffset, -180)
        .set(prop::base, 6)
        .set(prop::tip, 18);
}

/// Where tentacles grow and how big they are, in their parent's frame.
struct TentacleSite {
    Vec3 center{0};
    Vec3 along{0, 1, 0};
    double ringRadius = 0;
    double length = 0;
    double radius = 0;
};

/// At the tip of the bone and along it, or with no bone on top of the actor.
TentacleSite siteOn(const StageActor& actor, BoneIndex bone, bool isRing) {
    const Bounds body = actor.asset ? actor.asset->model->bounds : Bounds{Vec3(0), Vec3(0)};
    const double size = actor.asset ? glm::length(body.size()) / 2 : 1;
    if (bone == noBone) {
        const double height = glm::mix(body.min.y, body.max.y, isRing ? 0.85 : 0.97);
        return {.center = {body.center().x, height, body.center().z},
                .along = unitY,
                .ringRadius = 0.25 * size,
                .length = 1.5 * size,
                .radius = 0.07 * size};
    }
    const Posture rest(actor.skeleton(), actor.skeleton().restPose());
    const Vec3 tip = glm::conjugate(rest.rotation(bone)) * (rest.tip(bone) - rest.position(bone));
    return {.center = tip,
            .along = unitOr(tip, unitY),
            .ringRadius = 0.05 * size,
            .length = 0.7 * size,
            .radius = 0.045 * size};
}

} // namespace

Edit addTentacles(const Snapshot& from, const Subject& on, int count) {
    const StageActor& actor = from.actor(on.owner);
    const BoneIndex bone = actor.skeleton().find(on.part);
    const bool isRing = count > 1;
    const TentacleSite site = siteOn(actor, bone, isRing);
    const Quat upright = rotationBetween(unitY, site.along);
    const double spread = isRing ? site.ringRadius : 0;
    const Quat splay = glm::angleAxis(isRing ? 0.6 : 0.0, unitX);
    Edit edit(from.scene);
    for (int i = 0; i < count; ++i) {
        const double share = static_cast<double>(i) / count;
        const Quat outward = upright * yawRotation(2 * pi * share);
        Element tentacle =
            wavingTentacle(required(edit.scene.find(on.owner)), "tentacle")
                .set(prop::length, roundTo(site.length, 2))
                .set(prop::radius, roundTo(site.radius, 3))
                .set(prop::rootPosition, roundTo(site.center + outward * unitZ * spread, 3))
                .set(prop::rootEuler, roundTo(toEulerDegrees(outward * splay, unitY * (360 * share)), 1));
        if (isRing) {
            tentacle.set(prop::phase, roundTo(360 * share, 1));
        }
        if (bone != noBone) {
            tentacle.set(prop::parent, on.part);
        }
        edit.scene = edit.scene.add(on.owner, tentacle);
        edit.made.insert(tentacle.uid);
    }
    return edit;
}

Edit driveBones(const Snapshot& from, const Subject& root) {
    const Skeleton& skeleton = from.actor(root.owner).skeleton();
    const BoneIndex first = skeleton.find(root.part);
    if (first == noBone) {
        return from.scene;
    }
    BoneIndex end = first;
    while (skeleton.children(end).size() == 1 && glm::length(skeleton.tipOf(skeleton.children(end).front())) > 1e-9) {
        end = skeleton.children(end).front();
    }
    // Of the bone's own axes, the one nearest to upright wags it from side to side.
    const Posture rest(skeleton, skeleton.restPose());
    const Vec3 direction = unitOr(skeleton.tipOf(first), unitY);
    const Vec3 axis =
        nearestAxis(unitOr(across(glm::conjugate(rest.rotation(first)) * Vec3(0, 1, 0.3), direction), unitX));
    const Element tentacle = wavingTentacle(from.element(root.owner), "wave")
                                 .set(prop::axis, axis)
                                 .set(prop::root, root.part)
                                 .set(prop::lastBone, skeleton[end].name);
    return withChild(from.scene, root.owner, tentacle);
}

Edit addGuide(const Snapshot& from, Uid tentacle) {
    const std::size_t index = from.actorIndex(required(from.scene.enclosing(tentacle, kinds::actor)).uid);
    const std::span<const Tentacle> all = tentaclesOf(from.stage->actors[index]);
    const auto staged = std::ranges::find(all, tentacle, &Tentacle::element);
    if (staged == all.end()) {
        return from.scene;
    }
    Evaluator evaluator(*from.stage, from.time);
    const ActorFrame frame = evaluator.actor(index);
    const Vec3 tip = frame.world.apply(frame.posture.tip(staged->chain.bones.back()));
    const Vec3 root = frame.bonePosition(staged->chain.bones.front());
    const Vec3 place =
        staged->guides.empty() ? tip : evaluator.frameOf({staged->guides.back()}).position + (tip - root) * 0.4;
    const Edit handle = addActor(from, "", place);
    const std::string id = freeId(from.scene.root(), "guide", true);
    const Scene named = handle.scene.update(handle.made, [&](Element& actor) { actor.set(prop::id, id); });
    const Scene guided = named.update(tentacle, [&](Element& edited) {
        Names guides = edited.value(prop::guide);
        guides.push_back(id);
        edited.set(prop::guide, guides);
    });
    return {guided, handle.made};
}

Scene loopTentacles(const Snapshot& from, const UidSet& tentacles, const TimeSpan& range) {
    return from.scene.update(tentacles, [&](Element& tentacle) {
        const VectorTrack* keyed = trackOf(*from.stage, {tentacle.uid}, prop::frequency);
        const TrackIntegral cycles(keyed ? *keyed : VectorTrack({{0, unkeyedValue(tentacle, prop::frequency)}}));
        const double waves = cycles.at(range.end) - cycles.at(range.start);
        if (std::abs(waves) < 1e-9) {
            return;
        }
        const double factor = std::max(1.0, std::round(std::abs(waves))) / std::abs(waves);
        tentacle.set(prop::frequency, roundTo(tentacle.value(prop::frequency) * factor, 9));
        for (ElementPtr& child : tentacle.children) {
            if (const std::optional<double> frequency = child->get(prop::frequency)) {
                child = Element(*child).set(prop::frequency, roundTo(*frequency * factor, 9)).share();
            }
        }
    });
}

Scene tieToStride(const Scene& scene, const UidSet& tentacles) {
    return scene.update(tentacles, [](Element& tentacle) {
        tentacle.set(prop::waveSync, "stride")
            .set(prop::frequency, std::max(1.0, std::round(tentacle.value(prop::frequency))));
    });
}

Edit addForce(const Snapshot& from, const Subject& bone, const Vec3& vector) {
    Scene scene = from.scene;
    const TimeRef time = timeAtPlayhead(scene, from, bone.owner);
    const Element force =
        Element::make(kinds::force).set(prop::time, time).set(prop::pushedBone, bone.part).set(prop::vector, vector);
    return withChild(scene, bone.owner, force);
}

Edit addJoint(const Scene& scene, const Subject& bone) {
    for (const Element* joint : required(scene.find(bone.owner)).all(kinds::joint)) {
        if (joint->value(prop::bone) == bone.part) {
            return {scene, {joint->uid}};
        }
    }
    const Element joint = Element::make(kinds::joint)
                              .set(prop::mappedBone, bone.part)
                              .set(prop::least, Vec3(-45))
                              .set(prop::most, Vec3(45));
    return withChild(scene, bone.owner, joint);
}

} // namespace hitmark
