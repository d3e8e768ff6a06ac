#pragma once

#include "support/studio.h"
#include "ui/panels/set_browser.h"

#include <QMenu>

namespace hitmark::test {

/// Works the Set panel and the menus of verbs.
struct Director : Studio {
    using Studio::Studio;

    void chooseSetItem(const QString& name) {
        QApplication::processEvents();
        auto& browser = find<ui::SetBrowser>();
        QListWidgetItem* item = browser.findItems(name, Qt::MatchExactly).at(0);
        browser.scrollToItem(item);
        const QPoint middle = browser.visualItemRect(item).center();
        click(*browser.viewport(), {middle.x(), middle.y()});
    }

    /// Returns all that the menu had. It is closed if `entry` is not among them.
    static QStringList chooseEntry(QWidget& popup, const QString& entry) {
        auto& menu = dynamic_cast<QMenu&>(popup);
        QStringList entries;
        for (QAction* action : menu.actions()) {
            if (!action->isSeparator()) {
                entries << action->text();
            }
            if (!action->isSeparator() && action->text() == entry) {
                menu.setActiveAction(action);
            }
        }
        QTest::keyClick(&menu, entries.contains(entry) ? Qt::Key_Return : Qt::Key_Escape);
        return entries;
    }

    QStringList rightClick(const Vec3& point, const QString& entry = {}) {
        QStringList entries;
        withDialog([&] { send(viewport, QTest::MouseClick, pixelOf(point), {}, Qt::RightButton); },
                   [&](QWidget& menu) { entries = chooseEntry(menu, entry); });
        INFO("the menu has " << entries.join(", ").toStdString());
        REQUIRE((entry.isEmpty() || entries.contains(entry)));
        return entries;
    }
};

} // namespace hitmark::test
