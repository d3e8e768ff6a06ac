/// The Outliner panel.
#pragma once

#include "ui/actions.h"

#include <QTreeWidget>

namespace hitmark::ui {

/// The scene as a tree, with each thing under its parent. Dragging one on to another makes it a child. Keys are left to
/// the timeline.
class Outliner : public QTreeWidget {
    Q_OBJECT

public:
    Outliner(Editor& editor, const Actions& actions);

    QSize sizeHint() const override { return {220, 300}; }

protected:
    void dropEvent(QDropEvent* event) override;

private:
    void rebuild();
    void addElement(QTreeWidgetItem* parent, const Element& element, const UidSet& expanded);
    void showSelection();
    void takeSelection();
    void rename(QTreeWidgetItem* item);

    Editor& m_editor;
    std::map<Uid, QTreeWidgetItem*> m_items;
    std::multimap<Uid, const Element*> m_children; ///< By parent, while the tree is built.
    bool m_updating = false;
};

} // namespace hitmark::ui
