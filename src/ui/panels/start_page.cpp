#include "ui/panels/start_page.h"

#include "ui/examples.h"
#include "ui/theme.h"

#include <QDir>
#include <QGridLayout>
#include <QPushButton>

namespace hitmark::ui {

namespace {

void addChoice(QListWidget& list, const QString& title, const QString& detail, const QString& value) {
    (new QListWidgetItem(icon("scene"), title + "\n" + detail, &list))->setData(Qt::UserRole, value);
}

} // namespace

StartPage::StartPage(FileFlow& files, const Actions& actions) {
    auto* logo = new QLabel;
    logo->setPixmap(icon("hitmark").pixmap(QSize(64, 64), devicePixelRatioF()));
    auto* top = new QHBoxLayout;
    top->setSpacing(8);
    top->addWidget(logo);
    top->addWidget(plainLabel("Hitmark", "title"), 1);
    for (const QString id : {"new", "open"}) {
        auto* button = new QPushButton(actions[id]->icon(), actions[id]->text());
        button->setObjectName(id == "new" ? "primary" : "");
        button->setToolTip(actions[id]->toolTip());
        connect(button, &QPushButton::clicked, actions[id], &QAction::trigger);
        top->addWidget(button);
    }
    auto* bundled = new QListWidget;
    for (const Example& example : examples()) {
        addChoice(*bundled, example.name, example.description, example.name);
    }
    connect(bundled, &QListWidget::itemClicked, this,
            [&files](const QListWidgetItem* item) { files.openExample(item->data(Qt::UserRole).toString()); });
    connect(m_recent, &QListWidget::itemClicked, this,
            [&files](const QListWidgetItem* item) { files.open(item->data(Qt::UserRole).toString()); });

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(18);
    grid->addLayout(top, 1, 1, 1, 2);
    grid->addWidget(
        plainLabel("Drop marks on the floor, say how fast a character passes each, and press play.", "quiet"), 2, 1, 1,
        2);
    int column = 1;
    for (const auto& [title, list] : {std::pair("Examples", bundled), {"Recent", m_recent}}) {
        list->setObjectName("choices");
        list->setIconSize({26, 26});
        list->setWordWrap(true);
        list->setTextElideMode(Qt::ElideNone);
        list->setResizeMode(QListView::Adjust);
        list->setSelectionMode(QAbstractItemView::NoSelection);
        list->setCursor(Qt::PointingHandCursor);
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        grid->addWidget(plainLabel(title, "heading"), 3, column);
        grid->addWidget(list, 4, column);
        grid->setColumnStretch(column++, 2);
    }
    for (const int margin : {0, 3}) {
        grid->setColumnStretch(margin, 1);
    }
    grid->setRowStretch(0, 1);
    grid->setRowStretch(4, 3);
    grid->setRowStretch(5, 1);
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    m_recent->clear();
    for (const QString& file : FileFlow::recentFiles()) {
        addChoice(*m_recent, QFileInfo(file).fileName(), QDir::toNativeSeparators(QFileInfo(file).path()), file);
    }
}

} // namespace hitmark::ui
