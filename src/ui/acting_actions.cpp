// The commands that add and reorder a path's actions, and the menu of what can be done with a thing.

#include "edit/action_edits.h"
#include "edit/link_edits.h"
#include "editor/kind_table.h"
#include "editor/qt_text.h"
#include "stage/features/action/schema.h"
#include "ui/actions.h"
#include "ui/theme.h"

#include <QMenu>

namespace hitmark::ui {

namespace {

/// A new action goes after the selected step, so that each in turn follows the last.
Doer doerOf(const Editor& editor, Uid actor) {
    const Element* selected = editor.scene().find(editor.selection().primary());
    return {actor, selected && isKindOf(selected->kind, kinds::mark) ? selected->uid : 0};
}

struct Offer {
    Verb verb;
    Uid target = 0;
};

/// Adds the one that is chosen, and goes to its beat. `menu` may have other entries.
void chooseAndAdd(Editor& editor, const Doer& doer, const std::vector<Offer>& offers, QMenu& menu,
                  const QPoint& where) {
    const Snapshot from = editor.snapshot();
    QAction* const others = menu.actions().value(0);
    std::map<const QAction*, const Offer*> byEntry;
    for (const Offer& offer : offers) {
        auto* entry = new QAction(icon(styleOf(offer.verb.kind).icon),
                                  toQt(describe(from, offer.verb, offer.target)).replace('&', "&&"), &menu);
        menu.insertAction(others, entry);
        byEntry[entry] = &offer;
    }
    const auto chosen = byEntry.find(menu.exec(where));
    if (chosen == byEntry.end()) {
        return;
    }
    const Edit edit = addAction(from, doer, chosen->second->verb, chosen->second->target);
    editor.apply(toQt(chosen->second->verb.kind->label), edit);
    if (const auto beat = editor.stage().beats.find(*edit.made.begin()); beat != editor.stage().beats.end()) {
        editor.playback().seek(editor.playback().nearestFrame(beat->second));
    }
}

/// Offers every target with which the active actor can do that.
void askAndAdd(Editor& editor, Kind kind, const std::string& move, const QString& lack) {
    const Uid actor = actorToEdit(editor);
    if (actor == 0) {
        return;
    }
    const Snapshot from = editor.snapshot();
    if (!canAct(from.actor(actor))) {
        emit editor.notice("Select a person; only a humanoid can do that");
        return;
    }
    const Doer doer = doerOf(editor, actor);
    std::vector<Offer> offers;
    for (const StageActor& thing : from.stage->actors) {
        for (const Verb& verb : verbsFor(from, doer, thing.element)) {
            if (verb.kind == kind && verb.move == move) {
                offers.push_back({verb, thing.element});
            }
        }
    }
    for (const Uid item : kind == kinds::put ? itemsHeldBy(from, doer) : std::vector<Uid>()) {
        offers.push_back({{kind, "", item}});
    }
    if (offers.empty()) {
        emit editor.notice(lack);
        return;
    }
    QMenu menu;
    chooseAndAdd(editor, doer, offers, menu, QCursor::pos());
}

/// What is no person, or is to use the selected bone, reaches for the thing and has it attached.
void pickUp(Editor& editor) {
    const Uid actor = actorToEdit(editor);
    if (actor != 0 && canAct(*editor.stage().actor(actor)) && editor.selection().bone().empty()) {
        askAndAdd(editor, kinds::take, "", "There is nothing small enough to take; add a hand prop from the Set panel");
    } else if (const Uid thing = actor != 0 ? askForTarget(editor, actor, "Pick Up or Take") : 0) {
        if (const std::optional<Edit> edit = addPickUp(editor.snapshot(), {actor, editor.selection().bone()}, thing)) {
            editor.apply("Pick Up or Take", *edit);
        } else {
            emit editor.notice("No hand is known by name in this model; press B and pick the bone first");
        }
    }
}

void putAnythingDown(Editor& editor) {
    const Uid actor = actorToEdit(editor);
    if (const std::optional<Edit> edit = actor != 0 ? putDown(editor.snapshot(), actor) : std::nullopt) {
        editor.apply("Put Down", *edit);
    } else if (actor != 0) {
        askAndAdd(editor, kinds::put, "", "It holds nothing by then");
    }
}

void shiftStep(Editor& editor, const QString& label, int by) {
    const Uid step = editor.selection().primary();
    if (!editor.editable(kinds::mark).contains(step)) {
        emit editor.notice("Select the action or the mark to move");
        return;
    }
    const auto [index, count] = placeInPath(editor.scene(), step);
    // An action does not go before the mark at which its path starts.
    const Element& first = required(required(editor.scene().enclosing(step, kinds::path)).first(kinds::mark));
    const std::size_t earliest = isAction(required(editor.scene().find(step)).kind) && !isAction(first.kind) ? 1 : 0;
    if (by < 0 ? index > earliest : index + 1 < count) {
        editor.apply(label, reorderStep(editor.scene(), step, by < 0 ? index - 1 : index + 1));
    }
}

} // namespace

void addActingActions(Actions& actions, Editor& editor) {
    const auto add = [&](const QString& id, const QString& label, Kind kind, const std::string& move,
                         const QString& lack) {
        actions.add({id, label + "…", "", styleOf(kind).icon,
                     [&editor, kind, move, lack] { askAndAdd(editor, kind, move, lack); }});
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
    actions.add({"stepEarlier", "Do Earlier", "Alt+Up", "", [&editor] { shiftStep(editor, "Do Earlier", -1); }});
    actions.add({"stepLater", "Do Later", "Alt+Down", "", [&editor] { shiftStep(editor, "Do Later", 1); }});
}

bool offerVerbs(Editor& editor, Uid target, const QPoint& where) {
    const Element* active = editor.activeActor();
    if (!active || editor.isLocked(active->uid) || !editor.stage().actor(active->uid) || editor.modes().posing) {
        return false;
    }
    const Doer doer = doerOf(editor, active->uid);
    std::vector<Offer> offers;
    for (const Verb& verb : verbsFor(editor.snapshot(), doer, target)) {
        offers.push_back({verb, target});
    }
    if (offers.empty()) {
        return false;
    }
    QMenu menu;
    menu.addSeparator();
    bool wantsOthers = false;
    menu.addAction("Other Commands…", [&wantsOthers] { wantsOthers = true; });
    chooseAndAdd(editor, doer, offers, menu, where);
    return !wantsOthers;
}

} // namespace hitmark::ui
