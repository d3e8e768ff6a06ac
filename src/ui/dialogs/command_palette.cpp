#include "ui/dialogs/command_palette.h"

#include "ui/command_needs.h"
#include "ui/theme.h"

#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QShortcut>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace hitmark::ui {

namespace {

void listMatches(QTreeWidget& list, const Actions& actions, const std::map<QString, QString>& unmet,
                 const QString& query) {
    list.clear();
    QList<QAction*> matches = actions.all();
    matches.removeIf([&](const QAction* action) {
        const auto inName = [&](const QString& word) {
            return (action->text() + " " + action->whatsThis()).contains(word, Qt::CaseInsensitive);
        };
        return !action->isEnabled() || !std::ranges::all_of(query.split(' '), inName);
    });
    const auto cannotApply = [&](const QAction* action) {
        return !action->isChecked() && unmet.contains(action->objectName());
    };
    std::ranges::stable_sort(matches, {}, [&](const QAction* action) {
        return std::tuple(cannotApply(action), !action->text().startsWith(query, Qt::CaseInsensitive),
                          !action->text().contains(" " + query, Qt::CaseInsensitive));
    });
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    for (const QAction* action : matches) {
        auto* item =
            new QTreeWidgetItem(&list, {action->text(), action->shortcut().toString(QKeySequence::NativeText)});
        item->setIcon(0, action->icon().isNull() ? blank : action->icon());
        item->setForeground(1, colors::quiet);
        if (cannotApply(action)) {
            item->setText(1, unmet.at(action->objectName()));
            item->setForeground(0, colors::disabled);
            item->setForeground(1, colors::disabled);
        }
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setData(0, Qt::UserRole, action->objectName());
    }
    list.setCurrentItem(list.topLevelItem(0));
}

} // namespace

void showCommandPalette(const Actions& actions, const Editor& editor, QWidget& window) {
    const std::map<QString, QString> unmet = unmetNeeds(editor);
    QDialog dialog(&window, Qt::Popup);
    auto* query = new QLineEdit;
    query->setPlaceholderText("Type a command");
    auto* list = new QTreeWidget;
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setFocusPolicy(Qt::NoFocus);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(query);
    column->addWidget(list);

    QObject::connect(query, &QLineEdit::textChanged, list,
                     [&](const QString& text) { listMatches(*list, actions, unmet, text.trimmed()); });
    QObject::connect(query, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    QObject::connect(list, &QTreeWidget::itemClicked, &dialog, &QDialog::accept);
    for (const auto& [key, step] : {std::pair(Qt::Key_Down, 1), {Qt::Key_Up, -1}}) {
        new QShortcut(key, &dialog, [list, by = step] {
            if (QTreeWidgetItem* next = list->topLevelItem(list->indexOfTopLevelItem(list->currentItem()) + by)) {
                list->setCurrentItem(next);
            }
        });
    }
    listMatches(*list, actions, unmet, "");
    dialog.resize(560, 380);
    dialog.move(window.mapToGlobal(QPoint((window.width() - dialog.width()) / 2, 90)));
    query->setFocus();
    if (dialog.exec() == QDialog::Accepted && list->currentItem()) {
        actions[list->currentItem()->data(0, Qt::UserRole).toString()]->trigger();
    }
}

} // namespace hitmark::ui
