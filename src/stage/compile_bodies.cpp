#include "stage/compile_context.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/force/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/recording/recording.h"
#include <bit>

namespace hitmark {

namespace {

std::optional<Collider> colliderFrom(CompileContext& context, std::size_t actor, const Element& element) {
    const StageActor& owner = context.stage.actors[actor];
    const BoneIndex bone =
        element.get(prop::bone) ? context.requireBone(actor, element.value(prop::bone), element) : noBone;
    const std::string shape = element.value(prop::colliderShape);
    if (shape == "none" || (element.has(prop::bone) && bone == noBone)) {
        return std::nullopt;
    }
    const double unfitted = bone == noBone ? 1 : 0.1;
    VolumeFit fit{Volume::sphere(Vec3(0), unfitted / 2), Volume::box(Vec3(0), Vec3(unfitted))};
    if (owner.build) {
        fit = bone == noBone ? owner.build->physique.whole : owner.build->physique.bones[bone].value_or(fit);
    }
    const std::optional<double> radius = element.get(prop::sphereRadius);
    const std::optional<Vec3> size = element.get(prop::boxSize);
    const bool isSphere = shape == "auto" ? radius || (!size && fit.tighter().isSphere()) : shape == "sphere";
    Volume volume = isSphere ? fit.sphere : fit.box;
    if (isSphere ? radius.has_value() : size.has_value()) {
        volume.half = isSphere ? Vec3(radius.value_or(0)) : size.value_or(Vec3(0)) / 2.0;
        // A character's own axis is a better middle than that of its toes and its heels.
        volume.center = bone == noBone && owner.skeleton().size() > 0 ? unitY * fit.box.center.y : fit.box.center;
    }
    volume.center = element.get(prop::center).value_or(volume.center);
    volume.rotation = element.has(prop::euler) ? fromEulerDegrees(element.value(prop::euler)) : volume.rotation;
    return Collider{element.uid, bone, volume};
}

void addRagdoll(CompileContext& context, std::size_t actor, const Element& element) {
    StageActor& target = context.stage.actors[actor];
    const std::optional<double> time = context.timetable.resolve(element, prop::limpTime);
    if (time) {
        context.stage.times[element.uid] = {*time, *time};
    }
    if (!target.build) {
        context.requireAsset(actor, element);
        return;
    }
    target.ragdoll = {time, element.get(prop::mass).value_or(target.build->physique.usualMass(target.own.scale)),
                      element.value(prop::toughness)};
    for (const Element* force : context.actorElements[actor]->all(kinds::force)) {
        const BoneIndex bone = target.skeleton().find(force->value(prop::bone));
        if (const std::optional<TimeSpan> when = context.stage.timeOf(force->uid); when && bone != noBone) {
            target.impulses.push_back({when->start, bone, force->value(prop::vector)});
        }
    }
}

/// Stirs into one number all that a simulation reads.
class Signature {
public:
    explicit Signature(const Stage& stage) : m_stage(stage) { add(stage.fps); }

    template <class T>
    void add(const T& value) {
        m_bits = (std::rotl(m_bits, 5) ^ std::hash<T>()(value)) * 0x9e3779b97f4a7c15U;
    }

    void addElement(const Element& element) {
        if (!element.kind->isInFormat()) {
            return;
        }
        add(element.uid);
        constexpr std::array unseen{prop::color.name, prop::name.name, prop::mute.name,
                                    prop::solo.name,  prop::lock.name, prop::hidden.name};
        for (const Attribute& attribute : element.attributes) {
            if (std::ranges::count(unseen, attribute.name) == 0) {
                add(attribute.name);
                add(attribute.text);
            }
        }
        if (const std::optional<TimeSpan> span = m_stage.timeOf(element.uid)) {
            add(span->start);
            add(span->end);
        }
    }

    std::uint64_t bits() const { return m_bits | 1U; }

private:
    const Stage& m_stage;
    std::uint64_t m_bits = 0;
};

/// Cameras and empty handles matter only if something that matters refers to them.
std::vector<bool> actorsThatMatter(const CompileContext& context) {
    const std::vector<StageActor>& actors = context.stage.actors;
    std::vector<bool> matters(actors.size());
    std::vector<std::size_t> found;
    const auto note = [&](std::size_t actor) {
        if (!matters[actor]) {
            matters[actor] = true;
            found.push_back(actor);
        }
    };
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (actors[i].model || !actors[i].colliders.empty() || actors[i].kind == kinds::crowd) {
            note(i);
        }
    }
    while (!found.empty()) {
        const StageActor& actor = actors[found.back()];
        found.pop_back();
        for (const Look& look : actor.looks) {
            note(look.target.actor);
        }
        for (const Reach& reach : actor.reaches) {
            note(reach.target.actor);
        }
        for (const Attachment& attachment : actor.attachments) {
            note(attachment.carrier.actor);
        }
        for (const Tentacle& tentacle : actor.tentacles) {
            std::ranges::for_each(tentacle.guides, note);
        }
    }
    return matters;
}

} // namespace

void compileBodies(CompileContext& context, std::size_t actor) {
    StageActor& target = context.stage.actors[actor];
    if (target.flight) {
        return;
    }
    target.build = target.model ? context.cache.build(target.model) : nullptr;
    const std::vector<const Element*> written = context.actorElements[actor]->all(kinds::collider);
    for (const Element* element : written) {
        if (const std::optional<Collider> collider = colliderFrom(context, actor, *element)) {
            target.colliders.push_back(*collider);
        }
    }
    if (written.empty() && target.build && target.kind == kinds::actor) {
        target.colliders.push_back({.volume = target.build->physique.whole.tighter()});
    }
    if (const Element* ragdoll = context.actorElements[actor]->first(kinds::ragdoll)) {
        addRagdoll(context, actor, *ragdoll);
    }
}

void sealSimulation(CompileContext& context, const Element& root) {
    Stage& stage = context.stage;
    if (stage.crowds.empty() &&
        std::ranges::none_of(stage.actors, [](const StageActor& actor) { return actor.flight || actor.ragdoll; })) {
        return;
    }
    if (std::string problem = Recording::problemWith(stage.agentCount(), stage.duration); !problem.empty()) {
        context.report(errorAt(root, "too-large", std::move(problem)));
        return;
    }
    Signature signature(stage);
    const std::vector<bool> matters = actorsThatMatter(context);
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        const StageActor& actor = stage.actors[i];
        if (!matters[i]) {
            continue;
        }
        visitBelow(*context.actorElements[i], [&](const Element& element) { signature.addElement(element); });
        signature.add(actor.model);
        for (int axis = 0; actor.flight && axis < 3; ++axis) {
            signature.add(actor.flight->from[axis]);
            signature.add(actor.flight->velocity[axis]);
        }
        // The steps of a looping walk are planned as far as the scene's end.
        signature.add(actor.path && actor.path->spec.loop ? stage.duration : 0);
    }
    for (const Crowd& crowd : stage.crowds) {
        signature.add(crowd.asset);
    }
    stage.signature = signature.bits();
}

} // namespace hitmark
