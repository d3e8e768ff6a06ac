// The commands that add and reorder a path's actions, and the menu of what can be done with a thing.

#include "edit/action_offers.h"
#include "edit/link_edits.h"
#include "editor/kind_table.h"
#include "editor/labels.h"
#include "editor/qt_text.h"
#include "editor/shown_moment.h"
#include "stage/features/action/schema.h"
#include "ui/actions.h"
#include "ui/target_pick.h"
#include "ui/theme.h"
#include "ui/whole_selection.h"

#include <QLocale>
#include <QMenu>

namespace hitmark::ui {

namespace {

/// A new action goes after the selected step, so that each in turn follows the last.
Doer doerOf(const Editor& editor, Uid actor) {
    Doer doer{actor};
    const std::shared_ptr<const ActorPath>& path = required(editor.stage().actor(actor)).path;
    for (const Uid step : path ? path->markElements : std::vector<Uid>()) {
        doer.after = editor.selection().contains(step) ? step : doer.after;
    }
    return doer;
}

/// The people among the actors, with the active one first.
std::vector<Doer> doersAmong(const Editor& editor, const std::vector<Uid>& actors) {
    const Element* active = editor.activeActor();
    std::vector<Doer> doers;
    for (const Uid actor : actors) {
        if (canAct(required(editor.stage().actor(actor)))) {
            doers.insert(active && active->uid == actor ? doers.begin() : doers.end(), doerOf(editor, actor));
        }
    }
    return doers;
}

void sayWhoAloneDoes(Editor& editor, Uid actor, Kind verb) {
    emit editor.notice(
        QString("Only one can %1 it, so %2 does").arg(toQt(verb->tag), labelOf(required(editor.scene().find(actor)))));
}

void sayWhoIsLeftOut(Editor& editor, const std::vector<Doer>& doers, const ActionOffer& offer) {
    QStringList names;
    for (const Doer& doer : doers) {
        const auto isTheirs = [&](const ActionOffer::Share& share) { return share.doer.actor == doer.actor; };
        if (doer.actor != offer.target && std::ranges::none_of(offer.shares, isTheirs)) {
            names << labelOf(required(editor.scene().find(doer.actor)));
        }
    }
    if (names.empty()) {
        return;
    }
    const Verb& verb = offer.verb();
    if (offer.isForOne()) {
        sayWhoAloneDoes(editor, offer.shares.front().doer.actor, verb.kind);
    } else {
        emit editor.notice(QString("%1 left out %2, who %3")
                               .arg(toQt(verb.kind->label), QLocale(QLocale::English).createSeparatedList(names),
                                    verb.item != 0 ? "would hold nothing by then" : "cannot do that"));
    }
}

/// Goes to the first beat.
void addOffered(Editor& editor, const std::vector<Doer>& doers, const ActionOffer& offer) {
    const Edit edit = addActions(editor.snapshot(), offer);
    editor.apply(toQt(offer.verb().kind->label), edit);
    double first = infinity;
    for (const Uid action : edit.made) {
        if (const auto beat = editor.stage().beats.find(action); beat != editor.stage().beats.end()) {
            first = std::min(first, beat->second);
        }
    }
    if (first < infinity) {
        showMoment(editor, first);
    }
    sayWhoIsLeftOut(editor, doers, offer);
}

/// Offers every target with which any of the selected people can do that.
void askAndAdd(Editor& editor, const QString& label, Kind kind, const std::string& move, const QString& lack) {
    const std::vector<Uid> actors = actorsToEdit(editor);
    if (actors.empty()) {
        return;
    }
    const auto doers = std::make_shared<const std::vector<Doer>>(doersAmong(editor, actors));
    if (doers->empty()) {
        emit editor.notice("Select a person; only a humanoid can do that");
        return;
    }
    const Snapshot from = editor.snapshot();
    TargetPick pick{label};
    const auto offerTarget = [&](Uid target) {
        for (const ActionOffer& offer : offersFor(from, *doers, target)) {
            if (offer.verb().kind == kind && offer.verb().move == move) {
                pick.choices.push_back({target, toQt(describe(from, offer)),
                                        [&editor, doers, offer] { addOffered(editor, *doers, offer); }});
            }
        }
    };
    for (const StageActor& thing : from.stage->actors) {
        offerTarget(thing.element);
    }
    offerTarget(0);
    if (pick.choices.empty()) {
        emit editor.notice(lack);
    } else {
        editor.beginPick(std::move(pick));
    }
}

/// What is no person, or is to use the selected bone, reaches for the thing and has it attached.
void pickUp(Editor& editor) {
    const QString label = "Pick Up or Take";
    const std::vector<Uid> actors = actorsToEdit(editor);
    if (editor.selection().bone().empty() && !doersAmong(editor, actors).empty()) {
        askAndAdd(editor, label, kinds::take, "",
                  "There is nothing small enough to take; add a hand prop from the Set panel");
        return;
    }
    const Subject who{actorToEdit(editor), editor.selection().bone()};
    if (who.owner == 0) {
        return;
    }
    pickTarget(editor, {label, {who.owner}, isSubjectMatter},
               [&editor, label, who, isOneOfSeveral = actors.size() > 1](Uid thing) {
                   const std::optional<Edit> edit = addPickUp(editor.snapshot(), who, thing);
                   if (!edit) {
                       emit editor.notice("No hand is known by name in this model; press B and pick the bone first");
                       return;
                   }
                   editor.apply(label, *edit);
                   if (isOneOfSeveral) {
                       sayWhoAloneDoes(editor, who.owner, kinds::take);
                   }
               });
}

/// What is attached is let go of at once. What was taken needs a place, which is asked for.
void putAnythingDown(Editor& editor) {
    const std::vector<Uid> actors = actorsToEdit(editor);
    if (actors.empty()) {
        return;
    }
    const Snapshot before = editor.snapshot();
    if (std::ranges::none_of(actors, [&](Uid actor) { return putDown(before, actor).has_value(); })) {
        askAndAdd(editor, "Put Down", kinds::put, "", "It holds nothing by then");
        return;
    }
    applyToEach(editor, "Put Down", actors, [](const Snapshot& from, Uid actor) -> Result<Edit> {
        if (const std::optional<Edit> edit = putDown(from, actor)) {
            return *edit;
        }
        const char* why = itemsHeldBy(from, {actor}).empty() ? " holds nothing"
                                                             : " needs a place for it; choose Put Down for them alone";
        return Refusal{labelOf(from.element(actor)).toStdString() + why};
    });
}

void standEachUp(Editor& editor) {
    const std::vector<Uid> actors = actorsToEdit(editor);
    std::map<Uid, Doer> doers;
    for (const Uid actor : actors) {
        doers[actor] = doerOf(editor, actor);
    }
    applyToEach(editor, "Stand Up", actors,
                [&](const Snapshot& from, Uid actor) { return standUp(from, doers.at(actor)); });
}

QString startingLabelOf(Kind sitOrLie) {
    return sitOrLie == kinds::sit ? "Start Seated" : "Start Lying";
}

void shiftSteps(Editor& editor, const QString& label, int by) {
    std::vector<Uid> steps = editableInOrder(editor, kinds::mark);
    if (steps.empty()) {
        emit editor.notice("Select the action or the mark to move");
    }
    // The one in front goes first, so that they keep their order.
    if (by > 0) {
        std::ranges::reverse(steps);
    }
    applyToEach(editor, label, steps, [&](const Snapshot& from, Uid step) -> Edit {
        const auto [index, count] = placeInPath(from.scene, step);
        const std::vector<const Element*> all = required(from.scene.enclosing(step, kinds::path)).all(kinds::mark);
        // An action does not go before the mark at which its path starts.
        const std::size_t earliest = isAction(all[index]->kind) && !isAction(all.front()->kind) ? 1 : 0;
        const std::size_t wanted = by < 0 ? index - 1 : index + 1;
        const bool hasRoom = by < 0 ? index > earliest : wanted < count;
        return hasRoom && !editor.selection().contains(all[wanted]->uid) ? reorderStep(from.scene, step, wanted)
                                                                         : from.scene;
    });
}

} // namespace

void addActingActions(Actions& actions, Editor& editor) {
    const auto add = [&](const QString& id, const QString& label, Kind kind, const std::string& move,
                         const QString& lack) {
        actions.add({id, label + "…", "", styleOf(kind).icon,
                     [&editor, label, kind, move, lack] { askAndAdd(editor, label, kind, move, lack); }});
    };
    const QString nobody = "Add another person first";
    add("sit", "Sit On", kinds::sit, "", "There is nothing to sit on; add a chair from the Set panel");
    add("lie", "Lie On", kinds::lie, "", "There is nothing to lie on; add a bed from the Set panel");
    actions.add({"standUp", "Stand Up", "", "character", [&editor] { standEachUp(editor); }})
        ->setWhatsThis("Get up, gets up, stands up, rises");
    add("openDoor", "Open a Door", kinds::open, "", "No door is shut by then");
    add("closeDoor", "Close a Door", kinds::close, "", "No door is open by then");
    add("give", "Give", kinds::give, "", "It needs something in their hand, and someone to give it to");
    add("greet", "Greet with a Handshake", kinds::greet, "", nobody);
    add("hug", "Greet with a Hug", kinds::greet, "hug", nobody);
    add("punch", "Strike with a Punch", kinds::strike, "", nobody);
    add("kick", "Strike with a Kick", kinds::strike, "kick", nobody);
    add("shove", "Strike with a Shove", kinds::strike, "shove", nobody);
    actions.add({"pickUp", "Pick Up or Take…", "", "take", [&editor] { pickUp(editor); }});
    actions.add({"putDown", "Put Down…", "", "put", [&editor] { putAnythingDown(editor); }});
    actions.add({"stepEarlier", "Do Earlier", "Alt+Up", "", [&editor] { shiftSteps(editor, "Do Earlier", -1); }});
    actions.add({"stepLater", "Do Later", "Alt+Down", "", [&editor] { shiftSteps(editor, "Do Later", 1); }});
}

bool offerVerbs(Editor& editor, Uid target, const QPoint& where) {
    const Element* active = editor.activeActor();
    if (!active || editor.isLocked(active->uid) || !editor.stage().actor(active->uid) || editor.modes().posing) {
        return false;
    }
    const Snapshot from = editor.snapshot();
    const std::vector<Uid> actors = actorsToEdit(editor);
    const std::vector<Doer> doers = doersAmong(editor, actors);
    const std::vector<ActionOffer> offers = offersFor(from, doers, target);
    // A click on one of several who are selected is for their own menu, and so is one on nothing.
    if (offers.empty() || target == 0 || std::ranges::count(actors, target) > 0) {
        return false;
    }
    QMenu menu;
    const auto labelFor = [&](const ActionOffer& offer) { return toQt(describe(from, offer)).replace('&', "&&"); };
    const ActionOffer* chosen = nullptr;
    for (const ActionOffer& offer : offers) {
        menu.addAction(icon(styleOf(offer.verb().kind).icon), labelFor(offer), [&chosen, &offer] { chosen = &offer; });
    }
    std::vector<Uid> pathless;
    for (const Doer& doer : doers) {
        if (!from.actor(doer.actor).path) {
            pathless.push_back(doer.actor);
        }
    }
    std::optional<Kind> startsWith;
    for (const ActionOffer& offer : offers) {
        if (const Kind kind = offer.verb().kind; !pathless.empty() && (kind == kinds::sit || kind == kinds::lie)) {
            menu.addAction(icon(styleOf(kind).icon),
                           startingLabelOf(kind) + " " + labelFor(offer).replace("Get into", "Sit in").section(' ', 1),
                           [&startsWith, kind] { startsWith = kind; });
        }
    }
    menu.addSeparator();
    bool wantsOthers = false;
    menu.addAction("Other Commands…", [&wantsOthers] { wantsOthers = true; });
    menu.exec(where);
    if (chosen) {
        addOffered(editor, doers, *chosen);
    } else if (startsWith) {
        applyToEach(editor, startingLabelOf(*startsWith), pathless,
                    [&](const Snapshot& next, Uid actor) { return startAtRest(next, actor, *startsWith, target); });
    }
    return !wantsOthers;
}

} // namespace hitmark::ui
