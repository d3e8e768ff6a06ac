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
        const std::optional<std::string> chosen = chooseFromMenu(*binding.info, choices, QCursor::pos());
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
    const Snapshot from = editor.snapshot();
    const Element* holder = holderFor(from.scene, editor.selection().primary(), kind);
    if (!holder || editor.isLocked(holder->uid)) {
        emit editor.notice(holder ? QString("That actor is locked")
                                  : "Select what the " + toQt(kind->label).toLower() + " is for first");
        return;
    }
    const UidSet selectedBefore = editor.selection().elements();
    const Edit edit = addNewElement(from, *holder, kind, spot);
    editor.document().preview(edit.scene);
    editor.selection().set(edit.made);
    if (askForRequiredAttributes(editor)) {
        editor.document().commitPreview(addLabelOf(kind));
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
