#include "ui/menus.h"

#include "editor/kind_table.h"
#include "ui/command_needs.h"
#include "ui/kind_actions.h"

#include <QRegularExpression>

namespace hitmark::ui {

namespace {

using UnmetNeeds = std::map<QString, QString>;

/// An entry stands in for its command, since a command that was itself disabled could not say why at its shortcut.
void addEntries(QMenu& menu, const Actions& actions, const QString& layout) {
    static const QRegularExpression part(R"(\[([^:]+):([^\]]*)\]|\S+)");
    for (const QRegularExpressionMatch& match : part.globalMatch(layout)) {
        if (match.hasCaptured(1)) {
            addEntries(*menu.addMenu(match.captured(1)), actions, match.captured(2));
        } else if (match.captured() == "|") {
            menu.addSeparator();
        } else {
            QAction* command = actions[match.captured()];
            QAction* entry = menu.addAction(command->text(), command, &QAction::trigger);
            entry->setData(command->objectName());
            entry->setCheckable(command->isCheckable());
            entry->setIconVisibleInMenu(command->isIconVisibleInMenu());
            // It shows the keys, and leaves them to the command. While the menu bar has the focus, as after one Esc,
            // Qt would count them as the entry's too, and do neither.
            QObject::connect(&menu, &QMenu::aboutToShow, entry,
                             [entry, command] { entry->setShortcut(command->shortcut()); });
            QObject::connect(&menu, &QMenu::aboutToHide, entry, [entry] { entry->setShortcut({}); });
            entry->setShortcutContext(Qt::WidgetShortcut);
            entry->setShortcutVisibleInContextMenu(true);
        }
    }
}

/// Returns whether any of them can apply.
bool suitEntries(QMenu& menu, const Actions& actions, const UnmetNeeds& unmet) {
    bool hasAny = false;
    for (QAction* entry : menu.actions()) {
        const QString id = entry->data().toString();
        if (QMenu* submenu = entry->menu(); submenu && !submenu->isEmpty()) {
            entry->setEnabled(suitEntries(*submenu, actions, unmet));
        } else if (!id.isEmpty()) {
            const QAction& command = *actions[id];
            entry->setText(command.text());
            entry->setIcon(command.icon());
            entry->setChecked(command.isChecked());
            const auto lack = command.isChecked() ? unmet.end() : unmet.find(id);
            entry->setEnabled(command.isEnabled() && lack == unmet.end());
            entry->setToolTip(lack == unmet.end() ? "" : lack->second);
        }
        hasAny = hasAny || (entry->isEnabled() && !entry->isSeparator());
    }
    menu.setToolTipsVisible(true);
    return hasAny;
}

void dropDisabledEntries(QMenu& menu) {
    for (QAction* entry : menu.actions()) {
        if (!entry->isEnabled()) {
            menu.removeAction(entry);
        } else if (QMenu* submenu = entry->menu()) {
            dropDisabledEntries(*submenu);
        }
    }
}

QString contextLayoutOf(const Editor& editor) {
    const Element* primary = editor.scene().find(editor.selection().primary());
    const Kind kind = primary ? primary->kind : kinds::scene;
    if (editor.modes().posing && kind == kinds::actor) {
        return "setKey | resetPose mirrorPose | copyPose pastePose savePose | look reach pickUp | "
               "[Bone: addJoint addCollider driveBones addTentacle] | pose";
    }
    const KindStyle& style = styleOf(kind);
    const char* own = primary && style.ownMenu ? style.ownMenu(editor.stage(), primary->uid) : nullptr;
    QString layout = own ? own : style.menu;
    // What else it may hold goes before the last group.
    QStringList additions = addActionIds(kindTable(), kind).split(' ', Qt::SkipEmptyParts);
    additions.removeIf([&](const QString& id) { return layout.contains(id); });
    return layout.insert(std::max<qsizetype>(layout.lastIndexOf('|'), 0), "| " + additions.join(' ') + " ");
}

/// A command that goes either way says which way it will.
void nameToggles(const QMenu& menu, const Editor& editor) {
    const auto name = [&](const char* id, const Property<bool>& flag, const char* on, const char* off) {
        const bool allHaveIt = std::ranges::all_of(editor.scene().all(kinds::actor), [&](const Element* thing) {
            return !editor.selection().contains(thing->uid) || thing->value(flag);
        });
        if (QAction* entry = entryFor(menu, id)) {
            entry->setText(allHaveIt ? off : on);
        }
    };
    name("hide", prop::mute, "Hide", "Show");
    name("lock", prop::lock, "Lock", "Unlock");
}

} // namespace

void layOutMenu(QMenu& menu, const Actions& actions, const Editor& editor, const QString& layout) {
    addEntries(menu, actions, layout);
    QObject::connect(&menu, &QMenu::aboutToShow, &actions,
                     [&menu, &actions, &editor] { suitEntries(menu, actions, unmetNeeds(editor)); });
}

QAction* entryFor(const QMenu& menu, const QString& id) {
    const QList<QAction*> entries = menu.actions();
    const auto found = std::ranges::find(entries, QVariant(id), &QAction::data);
    return found == entries.end() ? nullptr : *found;
}

void showContextMenu(const Actions& actions, const Editor& editor, const QPoint& where) {
    QMenu menu;
    addEntries(menu, actions, contextLayoutOf(editor));
    if (suitEntries(menu, actions, unmetNeeds(editor))) {
        dropDisabledEntries(menu);
        nameToggles(menu, editor);
        menu.exec(where);
    }
}

} // namespace hitmark::ui
