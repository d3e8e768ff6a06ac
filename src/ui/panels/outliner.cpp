#include "ui/panels/outliner.h"

#include "ui/panels/outliner_tree.h"
#include "ui/theme.h"

#include <QKeyEvent>
#include <QVBoxLayout>

namespace hitmark::ui {

Outliner::Outliner(Editor& editor, const Actions& actions) {
    auto* tree = new OutlinerTree(editor, actions);
    m_search->setObjectName("outlinerSearch");
    m_search->setPlaceholderText("Search");
    m_search->setToolTip("By name, kind or model. Enter selects what is found.  (Ctrl+F)");
    m_search->setClearButtonEnabled(true);
    m_search->setFocusPolicy(Qt::ClickFocus);
    m_search->addAction(icon("search"), QLineEdit::LeadingPosition);
    auto* above = new QHBoxLayout;
    above->setContentsMargins(4, 4, 4, 0);
    above->addWidget(m_search);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(3);
    column->addLayout(above);
    column->addWidget(tree);
    connect(m_search, &QLineEdit::textChanged, tree, &OutlinerTree::search);
    connect(m_search, &QLineEdit::returnPressed, tree, &OutlinerTree::selectMatches);
    connect(&editor.document(), &Document::opened, m_search, &QLineEdit::clear);
    m_search->installEventFilter(this);
}

bool Outliner::eventFilter(QObject* /*watched*/, QEvent* event) {
    // Esc also goes on to the window's own command, which takes the keyboard from the field.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        m_search->clear();
    }
    return false;
}

void Outliner::startSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

bool Outliner::startRenaming() {
    m_search->clear();
    return required(findChild<OutlinerTree*>()).startRenaming();
}

} // namespace hitmark::ui
