#include "edit/action_edits.h"
#include "edit/clipboard.h"
#include "edit/copy_edits.h"
#include "edit/element_edits.h"
#include "edit/place_edits.h"
#include "edit/surface_edits.h"
#include "edit/time_edits.h"
#include "editor/timeline/time_axis.h"
#include "editor/viewport/handles.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/surface/schema.h"
#include "ui/actions.h"
#include "ui/whole_selection.h"

#include <QInputDialog>
#include <QLineEdit>

namespace hitmark::ui {

namespace {

void addHistoryActions(Actions& actions, Editor& editor) {
    QUndoStack& history = editor.document().history();
    QAction* undo = actions.add({"undo", "Undo", "Ctrl+Z", "undo", [&history] { history.undo(); }});
    QAction* redo = actions.add({"redo", "Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo", [&history] { history.redo(); }});
    const auto follow = [undo, redo, &history] {
        undo->setEnabled(history.canUndo());
        undo->setText(("Undo " + history.undoText()).trimmed());
        redo->setEnabled(history.canRedo());
        redo->setText(("Redo " + history.redoText()).trimmed());
    };
    QObject::connect(&history, &QUndoStack::indexChanged, &actions, follow);
    follow();
}

void deleteSelection(Editor& editor) {
    if (!editor.selection().bone().empty()) {
        emit editor.notice("A bone cannot be deleted; select its keys on the timeline instead");
        return;
    }
    editor.apply("Delete", deleteElements(editor.snapshot(), editor.editable()));
}

void pasteOnSelection(Editor& editor, const Clipboard& clipboard) {
    std::vector<Uid> actors{0};
    if (editor.activeActor()) {
        actors = actorsToEdit(editor);
    }
    if (!clipboard.suitsAnyActor() && actors.size() > 1) {
        actors = {editor.activeActor()->uid};
    }
    applyToEach(editor, "Paste", actors,
                [&](const Snapshot& from, Uid actor) { return clipboard.paste(from, from.time, actor); });
}

void duplicateSelection(Editor& editor) {
    const Snapshot from = editor.snapshot();
    const UidSet actors = editor.editable(kinds::actor);
    // What a copied actor holds is copied with it.
    const UidSet family = familyOf(from.scene, actors);
    UidSet rest = editor.editable();
    from.scene.visit([&](const Element& element, const Element& top) {
        if (family.contains(top.uid)) {
            rest.erase(element.uid);
        }
    });
    Edit all(from.scene);
    const auto take = [&all](Edit edit) {
        all.scene = edit.scene;
        all.made.merge(edit.made);
    };
    take(duplicateActors(all.scene, actors));
    for (const Uid curve : editableInOrder(editor, kinds::curve)) {
        take(duplicateCurve(all.scene, curve));
    }
    take(repeatActions(all.scene, rest));
    if (Clipboard copies; copies.copy(from, rest) > 0) {
        const double gap = editor.editable(kinds::play).empty() ? 0.5 : 0;
        take(copies.paste({all.scene, from.stage}, copies.span().end + gap, 0));
    }
    editor.apply(editor.editable(kinds::curve).empty() ? "Duplicate" : "Add Shape", all);
}

void addClipboardActions(Actions& actions, Editor& editor) {
    const auto clipboard = std::make_shared<Clipboard>();
    const auto copy = [&editor, clipboard] {
        const std::size_t count = clipboard->copy(editor.snapshot(), editor.selection().elements());
        emit editor.notice(count > 0
                               ? QString("Copied %1; paste puts them at the playhead").arg(count)
                               : "Select keys, strips or cues to copy; to copy an actor or an action, duplicate it");
        return count > 0;
    };
    actions.add({"copy", "Copy", "Ctrl+C", "", copy});
    actions.add({"cut", "Cut", "Ctrl+X", "", [&editor, copy] {
                     if (copy()) {
                         deleteSelection(editor);
                     }
                 }});
    actions.add({"paste", "Paste", "Ctrl+V", "", [&editor, clipboard] { pasteOnSelection(editor, *clipboard); }});
    actions.add({"duplicate", "Duplicate", "Ctrl+D", "", [&editor] { duplicateSelection(editor); }});
}

void changeTime(Editor& editor, QWidget& window, const QString& label, int sign) {
    const std::optional<TimeSpan> range = editor.playback().loopRange();
    const double at = range ? range->start : editor.time();
    bool accepted = false;
    const double seconds = QInputDialog::getDouble(
        &window, label,
        QString("Seconds to %1 the whole scene, starting at %2:")
            .arg(sign > 0 ? "insert into" : "remove from", formatTime(at, editor.modes().units, editor.stage().fps)),
        range ? range->end - range->start : 1, 0.001, 1e5, 3, &accepted);
    if (accepted) {
        // It re-times no shot on purpose, so their order stays as it is written.
        editor.commit(label, insertTime(editor.snapshot(), at, sign * seconds), ShotOrder::AsWritten);
    }
}

void setKeys(Editor& editor) {
    std::vector<Subject> subjects = selectedSubjects(editor);
    if (subjects.empty() && !editor.activeActor()) {
        emit editor.notice("Select an actor or a bone to key");
    } else if (subjects.empty()) {
        for (const Uid actor : actorsToEdit(editor)) {
            subjects.push_back({actor});
        }
    }
    const Snapshot from = editor.snapshot();
    Snapshot next = from;
    for (const Subject& subject : subjects) {
        if (subject.part.empty() && from.element(subject.owner).kind == kinds::door) {
            next.scene = setKey(next, subject, prop::doorAngle, valueOf(from, subject, prop::doorAngle));
            continue;
        }
        for (const Keyable keyable : transformKeyables) {
            if (subject.part.empty() || keyable == prop::euler || !keysOf(from, subject, keyable).empty()) {
                next.scene = setKey(next, subject, keyable, valueOf(from, subject, keyable));
            }
        }
    }
    editor.apply("Set Key", next.scene);
}

/// Marks that ride on something are freed from that first, and from their times the next time.
void untieSelection(Editor& editor) {
    Snapshot next = editor.snapshot();
    for (const Uid mark : editor.editable(kinds::mark)) {
        next.scene = next.element(mark).has(prop::at) ? rideOn(next, mark, 0) : next.scene;
    }
    editor.apply("Untie", next.scene.isSameAs(editor.scene()) ? untie(next, editor.editable()) : next.scene);
}

void selectAll(Editor& editor) {
    const Element* primary = editor.scene().find(editor.selection().primary());
    const Scene& scene = editor.scene();
    const bool amongItems =
        primary && editor.stage().times.contains(primary->uid) && !isKindOf(primary->kind, kinds::actor);
    const Element* thing = amongItems ? scene.thingAround(primary->uid) : nullptr;
    UidSet all;
    if (thing && thing != primary) {
        visitBelow(*thing, [&](const Element& part) {
            if (part.kind == primary->kind) {
                all.insert(part.uid);
            }
        });
    } else {
        for (const Element* each : scene.all(amongItems ? primary->kind : kinds::actor)) {
            all.insert(each->uid);
        }
    }
    editor.selection().set(std::move(all));
}

} // namespace

void addEditActions(Actions& actions, Editor& editor, QWidget& window) {
    addHistoryActions(actions, editor);
    addClipboardActions(actions, editor);
    actions.add({"delete", "Delete", "Del; Backspace", "", [&editor] { deleteSelection(editor); }});
    actions.add({"selectAll", "Select All", "Ctrl+A", "", [&editor] { selectAll(editor); }});
    actions.add({"cancel", "Cancel or Deselect", "Esc", "", [&editor, &window] {
                     if (editor.isDragging()) {
                         editor.cancelGesture();
                     } else if (editor.targetPick()) {
                         editor.endPick();
                     } else if (auto* typedIn = qobject_cast<QLineEdit*>(window.focusWidget())) {
                         typedIn->setModified(false);
                         typedIn->clearFocus();
                     } else if (!editor.sketch().corners.empty()) {
                         editor.finishSketch(false);
                     } else if (const Tool tool = editor.modes().tool; tool == Tool::Path || tool == Tool::Wall ||
                                                                       tool == Tool::Floor || tool == Tool::Place) {
                         editor.setModes([](Modes& modes) { modes.tool = Tool::Select; });
                     } else {
                         editor.selection().clear();
                     }
                 }});
    actions.add({"setKey", "Set Key", "S", "key", [&editor] { setKeys(editor); }});
    actions.add({"addCue", "Add Cue", "M", "cue", [&editor] { editor.apply("Add Cue", addCue(editor.snapshot())); }});
    actions.add({"untie", "Untie or Unpin", "U", "", [&editor] { untieSelection(editor); }});
    actions.add(
        {"insertTime", "Insert Time…", "", "", [&editor, &window] { changeTime(editor, window, "Insert Time", 1); }});
    actions.add(
        {"removeTime", "Remove Time…", "", "", [&editor, &window] { changeTime(editor, window, "Remove Time", -1); }});
    for (const QString name : {"Linear", "Smooth", "Step", "Bezier"}) {
        actions.add({"ease" + name, (name == "Bezier" ? "Bézier" : name) + " Ease", "", "ease-" + name.toLower(),
                     [&editor, name] {
                         editor.apply("Set Ease", editor.scene().update(editor.editable(kinds::key), [&](Element& key) {
                             key.set(prop::ease, name.toLower().toStdString());
                         }));
                     }});
    }
}

} // namespace hitmark::ui
