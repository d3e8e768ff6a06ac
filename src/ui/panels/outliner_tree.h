/// The tree in the Outliner panel.
#pragma once

#include "editor/timeline/rows.h"
#include "ui/actions.h"
#include "ui/panels/upkeep.h"

#include <QTreeWidget>

namespace hitmark::ui {

/// The scene as a tree, with each thing under its parent. Dragging one on to another makes it a child. Keys are left to
/// the timeline.
class OutlinerTree : public QTreeWidget {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Eye, Lock };

    OutlinerTree(Editor& editor, const Actions& actions);

    /// 0 for a heading, or for no item.
    static Uid uidOf(const QTreeWidgetItem* item);

    /// Lists only what has all the words in its name, id, kind or model, with what holds it.
    void search(const QString& words);
    void selectMatches();
    /// Opens the name of the primary selection for typing. False if it has none to change.
    bool startRenaming();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void rebuild();
    void addElement(QTreeWidgetItem* parent, const Element& element);
    /// Returns whether it stays listed.
    bool filter(QTreeWidgetItem& item);
    void showSelection();
    void revealSelection();
    void takeSelection();
    /// False if there is no eye or lock there.
    bool pressSwitch(const QMouseEvent& event);
    void rename(QTreeWidgetItem* item);

    Editor& m_editor;
    std::map<Uid, QTreeWidgetItem*> m_items;
    std::multimap<Uid, const Element*> m_children; ///< By parent, while the tree is built.
    ThingNames m_names;
    std::map<QString, QIcon> m_icons;
    UidSet m_expanded;          ///< By the user. What a search or the selection opens is closed again afterwards.
    std::set<QString> m_folded; ///< The headings that the user has closed.
    QStringList m_words;
    UidSet m_matches;
    bool m_updating = false;
    bool m_isChoosing = false; ///< The selection is changing because of a click here.
    bool m_isSwitching = false;
    Upkeep m_selectionUpkeep{*this, [this] { revealSelection(); }};
    Upkeep m_upkeep{*this, [this] { rebuild(); }};
};

} // namespace hitmark::ui
