/// The one registry of commands, and the functions that fill it.
#pragma once

#include "editor/editor.h"
#include "stage/features/actor/schema.h"

#include <QAction>
#include <QMenu>
#include <QToolBar>

namespace hitmark::ui {

struct ActionSpec {
    QString id;
    QString text;
    QString shortcuts; ///< Separated by "; ".
    QString icon;
    std::function<void()> run;
    /// Makes it a toggle, and says whether it is on.
    std::function<bool()> isOn;
};

/// Every command of the editor, for the menus, the toolbars, the shortcuts and the palette.
class Actions : public QObject {
    Q_OBJECT

public:
    /// The shortcuts work throughout `window`.
    Actions(Editor& editor, QWidget& window);

    /// Its id must be new.
    QAction* add(ActionSpec spec);
    /// There must be one with that id.
    QAction* operator[](const QString& id) const;
    const QList<QAction*>& all() const { return m_inOrder; }

    /// `ids` are separated by spaces, and `|` stands for a separator.
    void fill(QWidget& menuOrToolBar, const QString& ids) const;
    /// Brings the toggles in line with what they stand for.
    void refresh();

private:
    Editor& m_editor;
    QWidget& m_window;
    std::map<QString, QAction*> m_byId;
    QList<QAction*> m_inOrder;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_toggles;
};

void addEditActions(Actions& actions, Editor& editor, QWidget& window);
void addActorActions(Actions& actions, Editor& editor, QWidget& window);
void addActingActions(Actions& actions, Editor& editor);
void addPoseActions(Actions& actions, Editor& editor, QWidget& window);
void addProceduralActions(Actions& actions, Editor& editor, QWidget& window);
void addBattleActions(Actions& actions, Editor& editor, QWidget& window, const std::function<Vec3()>& freeSpot);
void addSetActions(Actions& actions, Editor& editor, QWidget& window);
void addDialogueActions(Actions& actions, Editor& editor, QWidget& window);
void addLightActions(Actions& actions, Editor& editor, const std::function<Vec3()>& freeSpot);
void addModeActions(Actions& actions, Editor& editor);
void addPlaybackActions(Actions& actions, Editor& editor);

/// The active actor; 0, with a word to the user, if there is none to change.
Uid actorToEdit(Editor& editor);

/// Offers what the active actor can do with the thing, in a menu. False if there is nothing, or if the thing's own
/// commands are asked for.
bool offerVerbs(Editor& editor, Uid target, const QPoint& where);
/// What can be done with the selection.
void showContextMenu(const Actions& actions, const Editor& editor, const QPoint& where);

} // namespace hitmark::ui
