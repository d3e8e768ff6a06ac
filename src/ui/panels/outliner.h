/// The Outliner panel.
#pragma once

#include "ui/actions.h"

#include <QTreeWidget>

namespace hitmark::ui {

/// The scene as a tree. Keys are left to the timeline.
class Outliner : public QTreeWidget {
    Q_OBJECT

public:
    Outliner(Editor& editor, const Actions& actions);

    QSize sizeHint() const override { return {220, 300}; }

private:
    void rebuild();
    void addElement(QTreeWidgetItem* parent, const Element& element, const UidSet& expanded);
    void showSelection();
    void takeSelection();
    void rename(QTreeWidgetItem* item);

    Editor& m_editor;
    std::map<Uid, QTreeWidgetItem*> m_items;
    bool m_updating = false;
};

} // namespace hitmark::ui
