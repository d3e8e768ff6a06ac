// The commands that add and reorder a path's actions, and the menu of what can be done with a thing.

#include "edit/action_edits.h"
#include "edit/link_edits.h"
#include "editor/kind_table.h"
#include "editor/qt_text.h"
#include "editor/shown_moment.h"
#include "stage/features/action/schema.h"
#include "ui/actions.h"
#include "ui/target_pick.h"
#include "ui/theme.h"
#include "ui/whole_selection.h"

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

struct Offer {
    Verb verb;
    Uid target = 0;
};

/// The active actor first, and then the others who are selected.
std::vector<Doer> doersOf(Editor& editor, Uid active) {
    std::vector<Doer> doers{doerOf(editor, active)};
    for (const Uid other : actorsToEdit(editor)) {
        if (other != active) {
            doers.push_back(doerOf(editor, other));
        }
    }
    return doers;
}

/// Has it done by all of them who can, and goes to the first one's beat.
void addOffered(Editor& editor, const std::vector<Doer>& doers, const Offer& offer) {
    const Verb& verb = offer.verb;
    // A thing is taken, or a door is moved, only once.
    const bool isForOne =
        verb.item != 0 || verb.kind == kinds::take || verb.kind == kinds::open || verb.kind == kinds::close;
    const auto isTheVerb = [&](const Verb& other) { return other.kind == verb.kind && other.move == verb.move; };
    Snapshot next = editor.snapshot();
    Edit edit = addAction(next, doers.front(), verb, offer.target);
    const Uid first = *edit.made.begin();
    for (std::size_t i = 1; i < doers.size() && !isForOne; ++i) {
        next.scene = edit.scene;
        if (std::ranges::any_of(verbsFor(next, doers[i], offer.target), isTheVerb)) {
            Edit added = addAction(next, doers[i], verb, offer.target);
            edit.scene = added.scene;
            edit.made.merge(added.made);
        }
    }
    editor.apply(toQt(verb.kind->label), edit);
    if (const auto beat = editor.stage().beats.find(first); beat != editor.stage().beats.end()) {
        showMoment(editor, beat->second);
    }
}

/// Offers every target with which the active actor can do that.
void askAndAdd(Editor& editor, const QString& label, Kind kind, const std::string& move, const QString& lack) {
    const Uid actor = actorToEdit(editor);
    if (actor == 0) {
        return;
    }
    const Snapshot from = editor.snapshot();
    if (!canAct(from.actor(actor))) {
        emit editor.notice("Select a person; only a humanoid can do that");
        return;
    }
    const auto doers = std::make_shared<const std::vector<Doer>>(doersOf(editor, actor));
    TargetPick pick{label};
    const auto offer = [&](const Offer& offered) {
        pick.choices.push_back({offered.target, toQt(describe(from, offered.verb, offered.target)),
                                [&editor, doers, offered] { addOffered(editor, *doers, offered); }});
    };
    for (const StageActor& thing : from.stage->actors) {
        for (const Verb& verb : verbsFor(from, doers->front(), thing.element)) {
            if (verb.kind == kind && verb.move == move) {
                offer({verb, thing.element});
            }
        }
    }
    for (const Uid item : kind == kinds::put ? itemsHeldBy(from, doers->front()) : std::vector<Uid>()) {
        offer({{kind, "", item}});
    }
    if (pick.choices.empty()) {
        emit editor.notice(lack);
    } else {
        editor.beginPick(std::move(pick));
    }
}

/// What is no person, or is to use the selected bone, reaches for the thing and has it attached.
void pickUp(Editor& editor) {
    const QString label = "Pick Up or Take";
    const Subject who{actorToEdit(editor), editor.selection().bone()};
    if (who.owner == 0) {
        return;
    }
    if (canAct(*editor.stage().actor(who.owner)) && who.part.empty()) {
        askAndAdd(editor, label, kinds::take, "",
                  "There is nothing small enough to take; add a hand prop from the Set panel");
        return;
    }
    pickTarget(editor, {label, {who.owner}, isSubjectMatter}, [&editor, label, who](Uid thing) {
        if (const std::optional<Edit> edit = addPickUp(editor.snapshot(), who, thing)) {
            editor.apply(label, *edit);
        } else {
            emit editor.notice("No hand is known by name in this model; press B and pick the bone first");
        }
    });
}

void putAnythingDown(Editor& editor) {
    std::vector<Uid> actors = actorsToEdit(editor);
    if (actors.empty()) {
        return;
    }
    std::erase_if(actors, [from = editor.snapshot()](Uid actor) { return !putDown(from, actor); });
    if (actors.empty()) {
        askAndAdd(editor, "Put Down", kinds::put, "", "It holds nothing by then");
    } else {
        applyToEach(editor, "Put Down", actors,
                    [](const Snapshot& from, Uid actor) { return required(putDown(from, actor)); });
    }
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
    add("openDoor", "Open a Door", kinds::open, "", "No door is shut by then");
    add("closeDoor", "Close a Door", kinds::close, "", "No door is open by then");
    add("give", "Give", kinds::give, "", "It needs something in its hand, and someone to give it to");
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
    const std::vector<Doer> doers = doersOf(editor, active->uid);
    const std::vector<Verb> verbs = verbsFor(from, doers.front(), target);
    // A click on one of several who are selected is for their own menu.
    if (verbs.empty() || std::ranges::count(doers, target, &Doer::actor) > 0) {
        return false;
    }
    QMenu menu;
    std::optional<Verb> chosen;
    for (const Verb& verb : verbs) {
        menu.addAction(icon(styleOf(verb.kind).icon), toQt(describe(from, verb, target)).replace('&', "&&"),
                       [&chosen, verb] { chosen = verb; });
    }
    std::optional<Kind> startsWith;
    for (const Verb& verb : from.actor(active->uid).path ? std::vector<Verb>() : verbs) {
        if (verb.kind == kinds::sit || verb.kind == kinds::lie) {
            const QString place = toQt(describe(from, verb, target)).section(' ', 1).replace('&', "&&");
            menu.addAction(icon(styleOf(verb.kind).icon), startingLabelOf(verb.kind) + " " + place,
                           [&startsWith, verb] { startsWith = verb.kind; });
        }
    }
    menu.addSeparator();
    bool wantsOthers = false;
    menu.addAction("Other Commands…", [&wantsOthers] { wantsOthers = true; });
    menu.exec(where);
    if (chosen) {
        addOffered(editor, doers, {*chosen, target});
    } else if (startsWith) {
        editor.apply(startingLabelOf(*startsWith), startAtRest(from, doers.front().actor, *startsWith, target));
    }
    return !wantsOthers;
}

} // namespace hitmark::ui
