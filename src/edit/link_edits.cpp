#include "edit/link_edits.h"

#include "edit/mark_edits.h"

#include "edit/tidy_time.h"
#include "stage/features/action/schema.h"
#include "stage/features/attach/attach.h"
#include "stage/features/attach/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/reach/schema.h"

namespace hitmark {

namespace {

std::string boneFor(const Snapshot& from, const Subject& who, std::string_view part) {
    return who.part.empty() ? humanoidBoneOf(from.actor(who.owner), part) : who.part;
}

Element reachElement(const Snapshot& from, const Target& target, const std::string& hand, const TimeRef& start,
                     double seconds) {
    return Element::make(kinds::reach)
        .set(prop::target, target)
        .set(prop::reachingBone, hand)
        .set(prop::start, start)
        .set(prop::end, shiftedTime(start, seconds, from.stage->fps));
}

} // namespace

std::string humanoidBoneOf(const StageActor& actor, std::string_view part) {
    const BoneIndex bone = actor.skeleton().part(part);
    return bone == noBone ? "" : actor.skeleton()[bone].name;
}

Edit addLook(const Snapshot& from, const Subject& who, Uid target) {
    const StageActor& seen = from.actor(target);
    Scene scene = from.scene;
    Element look =
        Element::make(kinds::look).set(prop::target, {from.element(target).id(), humanoidBoneOf(seen, "head")});
    if (const std::string head = boneFor(from, who, "head"); !head.empty()) {
        look.set(prop::bone, head);
    }
    if (from.time > 0) {
        look.set(prop::start, timeAtPlayhead(scene, from, who.owner));
    }
    return withChild(scene, who.owner, look);
}

std::optional<Edit> addReach(const Snapshot& from, const Subject& who, Uid target) {
    const std::string hand = boneFor(from, who, "hand_r");
    if (hand.empty()) {
        return std::nullopt;
    }
    const StageActor& wanted = from.actor(target);
    Scene scene = from.scene;
    const TimeRef start = timeAtPlayhead(scene, from, who.owner);
    const Element reach =
        reachElement(from, {from.element(target).id(), humanoidBoneOf(wanted, "hand_r")}, hand, start, 1);
    return withChild(scene, who.owner, reach);
}

std::optional<Edit> addPickUp(const Snapshot& from, const Subject& who, Uid prop) {
    const std::string hand = boneFor(from, who, "hand_r");
    if (hand.empty()) {
        return std::nullopt;
    }
    const StageActor& taken = from.actor(prop);
    const Target takingHand{from.actor(who.owner).id, hand};
    Scene scene = from.scene;
    const TimeRef start = timeAtPlayhead(scene, from, who.owner);
    const Attachment* held = heldAt(taken, from.time);
    const bool handedOver =
        held && held->carrier.bone != noBone && from.stage->actors[held->carrier.actor].element != who.owner;
    const double seconds = handedOver ? 0.5 : 0.2;
    if (handedOver) {
        const StageActor& giver = from.stage->actors[held->carrier.actor];
        scene = scene.add(giver.element,
                          reachElement(from, takingHand, giver.skeleton()[held->carrier.bone].name, start, seconds));
    }
    const Element reach = reachElement(from, {from.element(prop).id()}, hand, start, seconds);
    const Element attach = Element::make(kinds::attach)
                               .set(prop::carrier, takingHand)
                               .set(prop::start, shiftedTime(start, seconds / 2, from.stage->fps));
    return Edit(scene.add(who.owner, reach).add(prop, attach), {reach.uid});
}

std::optional<Edit> putDown(const Snapshot& from, Uid actor) {
    Edit edit(from.scene);
    for (const StageActor& carried : from.stage->actors) {
        const Attachment* held = heldAt(carried, from.time);
        if (!held || isAction(from.element(held->element).kind)) {
            continue;
        }
        const Uid carrier = from.stage->actors[held->carrier.actor].element;
        if (carried.element == actor || carrier == actor) {
            const TimeRef end = timeAtPlayhead(edit.scene, from, carrier);
            edit.scene = edit.scene.update(held->element, [&](Element& attach) { attach.set(prop::end, end); });
            edit.made.insert(held->element);
        }
    }
    return edit.made.empty() ? std::nullopt : std::optional(edit);
}

Edit addAttach(const Snapshot& from, Uid actor, Uid carrier) {
    Scene scene = from.scene;
    const Element attach = Element::make(kinds::attach)
                               .set(prop::carrier, {from.element(carrier).id()})
                               .set(prop::start, timeAtPlayhead(scene, from, carrier));
    return withChild(scene, actor, attach);
}

} // namespace hitmark
