/// Menus of commands, which suit the selection as it is when they open.
#pragma once

#include "ui/actions.h"

namespace hitmark::ui {

/// A layout is the ids of commands, separated by spaces; `|` is a separator, and `[Title: ids]` a submenu.
/// Each time that `menu` opens it has them all, with those that cannot apply greyed. Their shortcuts still work, and
/// say what is lacking. Each entry's data is its command's id.
void layOutMenu(QMenu& menu, const Actions& actions, const Editor& editor, const QString& layout);

/// Null if the command is not in the menu itself.
QAction* entryFor(const QMenu& menu, const QString& id);

} // namespace hitmark::ui
