#include "edit/body_edits.h"

#include "base/numbers.h"
#include "edit/mark_edits.h"
#include "stage/features/collider/schema.h"
#include "stage/features/ragdoll/schema.h"

namespace hitmark {

Edit setRagdoll(const Snapshot& from, Uid actor, bool atPlayhead) {
    const Element* existing = from.element(actor).first(kinds::ragdoll);
    Edit edit =
        existing ? Edit(from.scene, {existing->uid}) : withChild(from.scene, actor, Element::make(kinds::ragdoll));
    if (atPlayhead) {
        const TimeRef time = timeAtPlayhead(edit.scene, from, actor);
        edit.scene = edit.scene.update(edit.made, [&](Element& ragdoll) { ragdoll.set(prop::limpTime, time); });
    } else {
        edit.scene = edit.scene.update(edit.made, [](Element& ragdoll) { ragdoll.unset(prop::limpTime); });
    }
    return edit;
}

Edit addCollider(const Snapshot& from, const Subject& subject) {
    Element collider = Element::make(kinds::collider);
    if (!subject.part.empty()) {
        collider.set(prop::bone, subject.part);
    }
    return withChild(from.scene, subject.owner, collider);
}

Edit fitBoneColliders(const Snapshot& from, Uid actor) {
    const StageActor& staged = from.actor(actor);
    if (!staged.proxies || staged.skeleton().size() == 0) {
        return {from.scene, {actor}};
    }
    UidSet old;
    for (const Element* collider : from.element(actor).all(kinds::collider)) {
        old.insert(collider->uid);
    }
    Scene scene = from.scene.remove(old);
    for (BoneIndex bone = 0; bone < staged.skeleton().size(); ++bone) {
        if (staged.proxies->physique.bones[bone]) {
            scene = scene.add(actor, Element::make(kinds::collider).set(prop::bone, staged.skeleton()[bone].name));
        }
    }
    return {scene, {actor}};
}

Scene reshapeCollider(const Scene& scene, Uid collider, const Volume& volume) {
    return scene.update(collider, [&](Element& element) {
        const Vec3 half = glm::max(volume.half, 0.005);
        element.set(prop::center, roundTo(volume.center, 3));
        if (volume.isSphere()) {
            element.set(prop::colliderShape, "sphere").set(prop::sphereRadius, roundTo(half.x, 3));
        } else {
            element.set(prop::colliderShape, "box").set(prop::boxSize, roundTo(2.0 * half, 3));
        }
    });
}

} // namespace hitmark
