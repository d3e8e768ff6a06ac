/// The eye and the lock beside each thing in the outliner.
#pragma once

#include "editor/editor.h"

#include <QTreeWidget>

namespace hitmark::ui {

void setUpSwitchColumns(QTreeWidget& tree);
void addSwitches(QTreeWidgetItem& item, const Element& thing, const Editor& editor);
/// A heading's stand for those of the things under it.
void sumUpSwitches(QTreeWidgetItem& heading);
bool hasSwitch(const QTreeWidgetItem& item, int column);

/// For the item's thing, or the whole selection if that is in it, or all that a heading lists. `items` are the tree's.
void flipSwitch(Editor& editor, const QTreeWidgetItem& item, int column, const std::map<Uid, QTreeWidgetItem*>& items);

} // namespace hitmark::ui
