#include "edit/action_offers.h"

#include "edit/dressing_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_ties.h"
#include "stage/features/action/schema.h"

namespace hitmark {

namespace {

std::vector<Verb> verbsForFloor(const Snapshot& from, const Doer& doer) {
    std::vector<Verb> verbs;
    for (const Uid item : itemsHeldBy(from, doer)) {
        verbs.push_back({kinds::put, "", item});
    }
    return verbs;
}

bool canJoin(const ActionOffer& offer, const Doer& doer, const Verb& verb) {
    return !offer.isForOne() && std::ranges::none_of(offer.shares, [&](const ActionOffer::Share& share) {
        return share.doer.actor == doer.actor || (verb.item != 0 && share.verb.item == verb.item);
    });
}

/// With the fixes that the stage offers to put off the beats of those actions.
Scene withBeatsPutOff(Scene scene, const Stage& stage, const UidSet& actions) {
    const auto putsOffBeat = [&](const Fix::Change& change) {
        return actions.contains(change.element) && change.attribute == prop::beat.name && change.text;
    };
    for (const Diagnostic& problem : stage.diagnostics) {
        if (problem.fix && std::ranges::any_of(problem.fix->changes, putsOffBeat)) {
            scene = applyFix(scene, *problem.fix);
        }
    }
    return scene;
}

} // namespace

bool ActionOffer::isForOne() const {
    return verb().kind == kinds::take || verb().kind == kinds::open || verb().kind == kinds::close;
}

std::vector<ActionOffer> offersFor(const Snapshot& from, const std::vector<Doer>& doers, Uid target) {
    std::vector<ActionOffer> offers;
    for (const Doer& doer : doers) {
        const std::size_t ofOthers = offers.size();
        for (const Verb& verb : target == 0 ? verbsForFloor(from, doer) : verbsFor(from, doer, target)) {
            bool isOffered = false;
            for (ActionOffer& offer : std::span(offers).first(ofOthers)) {
                const bool isTheVerb = offer.verb().kind == verb.kind && offer.verb().move == verb.move;
                isOffered = isOffered || isTheVerb;
                if (isTheVerb && canJoin(offer, doer, verb)) {
                    offer.shares.push_back({doer, verb});
                }
            }
            if (!isOffered) {
                offers.push_back({target, {{doer, verb}}});
            }
        }
    }
    return offers;
}

std::string describe(const Snapshot& from, const ActionOffer& offer) {
    std::vector<Uid> otherItems;
    for (const ActionOffer::Share& share : std::span(offer.shares).subspan(1)) {
        otherItems.push_back(share.verb.item);
    }
    return describe(from, offer.verb(), offer.target, otherItems);
}

Edit addActions(const Snapshot& from, const ActionOffer& offer) {
    Snapshot next = from;
    UidSet actions;
    for (const auto& [doer, verb] : offer.shares) {
        Edit added = addAction(next, doer, verb, offer.target);
        next.scene = added.scene;
        actions.merge(added.made);
    }
    // One who is made to wait may then be in the way of the next.
    for (std::size_t turn = 1; needsPartner(offer.verb().kind) && turn < actions.size(); ++turn) {
        const Scene before = next.scene;
        next.scene = withBeatsPutOff(before, from.compileAside(before), actions);
        if (next.scene.isSameAs(before)) {
            break;
        }
    }
    return {withStartsTied(from, next.scene), actions};
}

} // namespace hitmark
