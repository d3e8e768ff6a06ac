#include "ui/kind_actions.h"

#include "edit/bindings.h"
#include "edit/new_element.h"
#include "editor/qt_text.h"
#include "ui/dialogs/choice_menu.h"

namespace hitmark::ui {

namespace {

bool needsAddAction(const KindStyle& style) {
    return *style.addedBy == '\0';
}

QString addActionIdOf(Kind kind) {
    return "add:" + toQt(kind->tag);
}

/// "Add Clip Strip".
QString addLabelOf(Kind kind) {
    QString label = "Add";
    for (const QString& word : toQt(kind->label).split(' ', Qt::SkipEmptyParts)) {
        label += " " + word.left(1).toUpper() + word.mid(1);
    }
    return label;
}

/// Previews each answer on the selected element. False if the user backs out.
bool askForRequiredAttributes(Editor& editor) {
    const std::vector<BindingSection> sections =
        bindingsFor(editor.snapshot(), {editor.selection().primary(), "", editor.editable()});
    for (const Binding& binding : sections.front().rows) {
        if (!binding.info->required || binding.read(editor.snapshot()).isWritten) {
            continue;
        }
        const Names choices = binding.choices(editor.snapshot());
        if (choices.empty()) {
            continue;
        }
        const std::optional<std::string> chosen =
            chooseFromMenu(editor.snapshot(), *binding.info, choices, QCursor::pos());
        if (!chosen) {
            return false;
        }
        if (const Result<Scene> edited = binding.write(editor.snapshot(), chosen, false)) {
            editor.document().preview(*edited);
        }
    }
    return true;
}

void addOfKind(Editor& editor, Kind kind, const Vec3& spot) {
    Snapshot next = editor.snapshot();
    const UidSet selectedBefore = editor.selection().elements();
    // One element of each actor stands for the rest, which may be thousands of keys.
    std::map<Uid, Uid> byThing;
    next.scene.visit([&](const Element& element, const Element& top) {
        if (selectedBefore.contains(element.uid) &&
            (element.uid == editor.selection().primary() || !byThing.contains(top.uid))) {
            byThing[top.uid] = element.uid;
        }
    });
    if (byThing.empty()) {
        byThing[0] = 0;
    }
    Edit edit(next.scene);
    UidSet holders;
    bool isLocked = false;
    for (const auto& [thing, selected] : byThing) {
        next.scene = edit.scene;
        const Element* holder = holderFor(next.scene, selected, kind);
        isLocked = isLocked || (holder && editor.isLocked(holder->uid));
        if (holder && !editor.isLocked(holder->uid) && holders.insert(holder->uid).second) {
            Edit added = addNewElement(next, *holder, kind, spot);
            edit.scene = added.scene;
            edit.made.merge(added.made);
        }
    }
    if (holders.empty()) {
        emit editor.notice(isLocked ? QString("That actor is locked")
                                    : "Select what the " + toQt(kind->label).toLower() + " is for first");
        return;
    }
    editor.document().preview(edit.scene);
    editor.selection().set(edit.made);
    if (askForRequiredAttributes(editor)) {
        editor.commitPreview(addLabelOf(kind));
    } else {
        editor.selection().set(selectedBefore);
        editor.document().cancelPreview();
    }
}

} // namespace

void addKindActions(Actions& actions, Editor& editor, std::span<const KindStyle> styles,
                    const std::function<Vec3()>& freeSpot) {
    for (const KindStyle& style : styles) {
        if (needsAddAction(style)) {
            actions.add({addActionIdOf(style.kind), addLabelOf(style.kind), "", style.icon,
                         [&editor, kind = style.kind, freeSpot] { addOfKind(editor, kind, freeSpot()); }});
        }
    }
}

QString addActionIds(std::span<const KindStyle> styles, std::optional<Kind> holder) {
    QStringList ids;
    for (const KindStyle& style : styles) {
        if (needsAddAction(style) && (!holder || (*holder)->holds(*style.kind))) {
            ids << addActionIdOf(style.kind);
        }
    }
    return ids.join(' ');
}

} // namespace hitmark::ui
