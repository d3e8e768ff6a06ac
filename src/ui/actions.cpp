#include "ui/actions.h"

#include "ui/theme.h"

namespace hitmark::ui {

Actions::Actions(Editor& editor, QWidget& window) : m_editor(editor), m_window(window) {
    connect(&editor, &Editor::modesChanged, this, &Actions::refresh);
    connect(&editor.playback(), &Playback::stateChanged, this, &Actions::refresh);
}

QAction* Actions::add(ActionSpec spec) {
    HITMARK_ASSERT(!m_byId.contains(spec.id));
    auto* action = new QAction(icon(spec.icon), spec.text, this);
    action->setObjectName(spec.id);
    action->setShortcuts(spec.shortcuts.isEmpty() ? QList<QKeySequence>()
                                                  : QKeySequence::listFromString(spec.shortcuts));
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(action->iconText() + (keys.isEmpty() ? "" : "  (" + keys + ")"));
    if (spec.isOn) {
        action->setCheckable(true);
        action->setChecked(spec.isOn());
        action->setIconVisibleInMenu(false);
        m_toggles.emplace_back(action, std::move(spec.isOn));
    }
    connect(action, &QAction::triggered, this, [this, run = std::move(spec.run), cancels = spec.id == "cancel"] {
        // A drag owns the scene until it ends.
        if (cancels || !m_editor.isDragging()) {
            run();
        }
        refresh();
    });
    m_window.addAction(action);
    m_inOrder.push_back(action);
    return m_byId[spec.id] = action;
}

QAction* Actions::operator[](const QString& id) const {
    const auto found = m_byId.find(id);
    HITMARK_ASSERT(found != m_byId.end());
    return found->second;
}

void Actions::fill(QWidget& menuOrToolBar, const QString& ids) const {
    for (const QString& id : ids.split(' ', Qt::SkipEmptyParts)) {
        QAction* action = id == "|" ? new QAction(&menuOrToolBar) : (*this)[id];
        action->setSeparator(id == "|");
        menuOrToolBar.addAction(action);
    }
}

void Actions::refresh() {
    for (const auto& [action, isOn] : m_toggles) {
        action->setChecked(isOn());
    }
}

Uid actorToEdit(Editor& editor) {
    const Element* actor = editor.activeActor();
    if (!actor || editor.isLocked(actor->uid)) {
        emit editor.notice(actor ? "That actor is locked" : "Select an actor first");
        return 0;
    }
    if (!editor.stage().actor(actor->uid)) {
        emit editor.notice("That actor has an error that keeps it off the stage; see the Problems panel");
        return 0;
    }
    return actor->uid;
}

} // namespace hitmark::ui
