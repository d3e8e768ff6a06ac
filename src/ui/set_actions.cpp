#include "edit/copy_edits.h"
#include "edit/dressing_edits.h"
#include "edit/place_edits.h"
#include "edit/set_edits.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "scene/references.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/set/set.h"
#include "ui/actions.h"
#include "ui/dialogs/busy.h"
#include "ui/target_pick.h"
#include "ui/whole_selection.h"

#include <QFileDialog>

namespace hitmark::ui {

namespace {

template <class Value>
void applyOrSay(Editor& editor, const QString& label, const Result<Value>& result) {
    if (result) {
        editor.apply(label, *result);
    } else {
        emit editor.notice(toQt(result.error()));
    }
}

/// Turns it on for all the selected things, or off if they all have it.
void toggleFlag(Editor& editor, const Property<bool>& flag, const QString& on, const QString& off) {
    UidSet things;
    bool allHaveIt = true;
    for (const Element* actor : editor.scene().all(kinds::actor)) {
        if (editor.selection().contains(actor->uid)) {
            things.insert(actor->uid);
            allHaveIt = allHaveIt && actor->value(flag);
        }
    }
    if (things.empty()) {
        emit editor.notice("Select a thing first; one that is hidden or locked can be selected in the outliner");
    }
    editor.apply(allHaveIt ? off : on, editor.scene().update(things, [&](Element& thing) {
        if (allHaveIt) {
            thing.unset(flag);
        } else {
            thing.set(flag, true);
        }
    }));
}

/// Empty if none is chosen.
UidSet askForThings(const OpenedScene& other) {
    std::map<std::size_t, UidSet> heads;
    UidSet wholeSet;
    for (std::size_t index = 0; index < other.stage->actors.size(); ++index) {
        std::size_t top = index;
        while (const std::optional<std::size_t> above = parentOf(other.stage->actors[top])) {
            top = *above;
        }
        if (top != index) {
            heads[top] = {other.stage->actors[top].element};
        }
        if (isOfSet(other.stage->actors[index])) {
            wholeSet.insert(other.stage->actors[top].element);
        }
    }
    QMenu menu;
    menu.addAction(heads.empty() && wholeSet.empty() ? "That scene has no group and no set" : "Bring in")
        ->setEnabled(false);
    UidSet chosen;
    if (!wholeSet.empty()) {
        menu.addAction("The whole set", [&] { chosen = wholeSet; });
    }
    for (const auto& [index, things] : heads) {
        menu.addAction(labelOf(required(other.scene.find(*things.begin()))).replace('&', "&&"),
                       [&chosen, wanted = things] { chosen = wanted; });
    }
    menu.exec(QCursor::pos());
    return chosen;
}

void importGroup(Editor& editor, QWidget& window) {
    const QString file = QFileDialog::getOpenFileName(&window, "Import Group from Scene",
                                                      pathToQt(editor.document().folder()), "Scenes (*.xml)");
    std::optional<OpenedScene> other;
    try {
        if (!file.isEmpty()) {
            other =
                computeWithProgress(window, "Reading the scene", [path = pathFromQt(file)](const Progress& progress) {
                    return OpenedScene::read(path, progress);
                });
        }
    } catch (const FileError& error) {
        showFailure(window, "Cannot read " + file + (error.line() > 0 ? QString(", line %1").arg(error.line()) : ""),
                    error.what());
    }
    if (!other) {
        return;
    }
    if (const UidSet things = askForThings(*other); !things.empty()) {
        const Snapshot rebased{rebasePaths(other->scene, pathFromQt(file).parent_path(), editor.document().folder()),
                               other->stage};
        applyAfterLoading(editor, window, "Import Group", importThings(editor.scene(), rebased, things));
    }
}

void pickParent(Editor& editor) {
    const std::vector<Uid> actors = actorsToEdit(editor);
    if (actors.empty()) {
        return;
    }
    const UidSet things(actors.begin(), actors.end());
    const auto suits = [family = familyOf(editor.scene(), things)](const StageActor& actor) {
        return !family.contains(actor.element) && actor.kind != kinds::projectile;
    };
    pickTarget(editor, {"Put Under", actors, suits}, [&editor, things](Uid parent) {
        applyOrSay(editor, "Set Parent", setParent(editor.snapshot(), things, parent));
    });
}

void pickWhatMarksRideOn(Editor& editor) {
    const std::vector<Uid> marks = editableInOrder(editor, kinds::mark);
    if (marks.empty()) {
        emit editor.notice("Select the marks that you want to tie");
        return;
    }
    pickTarget(editor, {"Tie To", actorsToEdit(editor)}, [&editor, marks](Uid thing) {
        applyToEach(editor, "Tie Mark", marks,
                    [&](const Snapshot& from, Uid mark) { return Edit(rideOn(from, mark, thing)); });
    });
}

} // namespace

void addSetActions(Actions& actions, Editor& editor, QWidget& window) {
    actions.add({"group", "Group", "Ctrl+G", "group", [&editor] {
                     applyOrSay(editor, "Group", groupThings(editor.snapshot(), editor.editable(kinds::actor)));
                 }});
    actions.add({"ungroup", "Ungroup", "Ctrl+Shift+G", "",
                 [&editor] { editor.apply("Ungroup", ungroup(editor.snapshot(), editor.editable(kinds::actor))); }});
    actions.add({"setParent", "Put Under…", "", "", [&editor] { pickParent(editor); }});
    actions.add({"clearParent", "Take from Its Parent", "", "", [&editor] {
                     if (const std::vector<Uid> actors = actorsToEdit(editor); !actors.empty()) {
                         applyOrSay(editor, "Clear Parent",
                                    setParent(editor.snapshot(), {actors.begin(), actors.end()}, 0));
                     }
                 }});
    actions.add({"hide", "Hide or Show", "Ctrl+H", "", [&editor] { toggleFlag(editor, prop::mute, "Hide", "Show"); }});
    actions.add(
        {"lock", "Lock or Unlock", "Ctrl+L", "", [&editor] { toggleFlag(editor, prop::lock, "Lock", "Unlock"); }});
    actions.add(
        {"importGroup", "Import Group from Scene…", "", "", [&editor, &window] { importGroup(editor, window); }});
    actions.add({"rideOn", "Tie to a Thing…", "", "", [&editor] { pickWhatMarksRideOn(editor); }});
    for (const QString item : {"Door", "Window", "Stairs"}) {
        actions.add({"add" + item, "Add " + item, "", item.toLower(), [&editor, item] {
                         editor.setModes([&](Modes& modes) {
                             modes.tool = Tool::Place;
                             modes.item = item.toLower().toStdString();
                         });
                     }});
    }
    actions.add({"addLanding", "Add Landing", "", "floor", [&editor] {
                     if (const std::vector<Uid> stairs = editableInOrder(editor, kinds::stairs); stairs.empty()) {
                         emit editor.notice("Select the stairs that it is for");
                     } else {
                         applyToEach(editor, "Add Landing", stairs, addLanding);
                     }
                 }});
}

} // namespace hitmark::ui
