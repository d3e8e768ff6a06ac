#pragma once

#include "support/studio.h"
#include "ui/command_needs.h"
#include "ui/panels/inspector.h"
#include "ui/views/profile_canvas.h"
#include "ui/views/screening.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDrag>
#include <QFileDialog>
#include <QTreeView>

namespace hitmark::test {

/// Works the real window at random. It finds commands, views and fields as it goes, so new ones join by themselves.
class Monkey {
public:
    /// It opens only `files`, and writes only in `folder`.
    Monkey(Studio& studio, std::uint64_t seed, FilePath folder, std::vector<FilePath> files)
        : m_studio(studio), m_seed(seed), m_folder(std::move(folder)), m_files(std::move(files)) {
        // Queued, since an answer may open another dialog, and a timer does not fire inside its own slot.
        QObject::connect(&m_watcher, &QTimer::timeout, &m_watcher, [this] { answer(); }, Qt::QueuedConnection);
        m_watcher.start(5);
    }

    /// Returns what it did.
    std::string act(std::uint64_t step) {
        // How often a dialog is answered depends on timing, and must not shift the later steps.
        m_random = Random(m_seed << 32U | step);
        const double choice = m_random.between(0, 1);
        const bool picks = m_studio.editor.targetPick() && m_studio.viewport.isVisible() && m_random.chance(0.7);
        const QString done = picks           ? pickTarget()
                             : choice < 0.4  ? runCommand()
                             : choice < 0.62 ? useMouse()
                             : choice < 0.75 ? selectSomething()
                             : choice < 0.82 ? pressButton()
                             : choice < 0.85 ? clickRowEnd()
                             : choice < 0.88 ? showPanel()
                                             : fillIn(m_studio.window);
        do {
            QApplication::processEvents();
        } while (QApplication::activePopupWidget() || QApplication::activeModalWidget());
        if (auto* screening = m_studio.window.findChild<ui::Screening*>(); screening && m_random.chance(0.5)) {
            QTest::keyClick(screening, Qt::Key_Escape);
        }
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (!m_studio.window.isActiveWindow() || m_studio.window.isHidden()) {
            m_studio.window.show();
            m_studio.focus();
        }
        return done.toStdString();
    }

    /// Those that it has yet to run.
    QList<QAction*> untriedCommands() const {
        QList<QAction*> untried = m_studio.window.commands().all();
        untried.removeIf([this](QAction* command) { return m_tried.contains(command); });
        return untried;
    }

    /// How many times it has done each sort of thing.
    const std::map<std::string, int>& tally() const { return m_tally; }

private:
    template <class Item>
    Item* anyOf(const QList<Item*>& items) {
        return items.empty() ? nullptr : items[static_cast<qsizetype>(m_random.below(items.size()))];
    }

    template <class... Wanted>
    QWidget* anyShown(const QWidget& parent) {
        QList<QWidget*> found = parent.findChildren<QWidget*>();
        found.removeIf([](QWidget* each) {
            return !(dynamic_cast<Wanted*>(each) || ...) || each->inherits("QHeaderView") || !each->isVisible() ||
                   !each->isEnabled();
        });
        return anyOf(found);
    }

    QString runCommand() {
        // By chance alone, a few of so many would be missed.
        const QList<QAction*> untried = untriedCommands();
        QAction* command = anyOf(!untried.empty() && m_random.chance(0.5) ? untried : m_studio.window.commands().all());
        m_tried.insert(command);
        if (m_random.chance(0.7) && !m_studio.editor.isDragging()) {
            selectFor(*command);
        }
        ++m_tally[suits(*command) ? "commands that suited" : "commands that did not suit"];
        command->trigger();
        return command->objectName();
    }

    bool suits(const QAction& command) const { return !ui::unmetNeeds(m_studio.editor).contains(command.objectName()); }

    /// Otherwise most commands would only ask for another selection. The panels are told only of the last try.
    void selectFor(const QAction& command) {
        Selection& selection = m_studio.editor.selection();
        QSignalBlocker quiet(selection);
        int tries = 0;
        for (; tries < 30 && !suits(command); ++tries) {
            selectAtRandom();
        }
        quiet.unblock();
        if (tries > 0) {
            emit selection.changed();
        }
    }

    /// On a toolbar, in a panel or on a banner.
    QString pressButton() {
        auto* button = qobject_cast<QAbstractButton*>(anyShown<QToolButton, QPushButton>(m_studio.window));
        if (!button) {
            return runCommand();
        }
        const QString done = "button " + button->objectName() + " " + button->text();
        ++m_tally["buttons"];
        button->click();
        return done;
    }

    /// Answers a command that waits for one: with a click on a thing that suits, or from the list.
    QString pickTarget() {
        const Editor& editor = m_studio.editor;
        const std::optional<std::size_t> actor =
            editor.stage().indexOf(m_random.pick(editor.targetPick()->choices).target);
        const std::optional<Vec2> pixel =
            actor ? m_studio.viewport.controller().camera().project(
                        editor.frame().actors[*actor].world.apply(editor.stage().actors[*actor].middle))
                  : std::nullopt;
        ++m_tally["picks of a target"];
        if (pixel && QRectF(m_studio.viewport.rect()).contains(pixel->x, pixel->y) && m_random.chance(0.7)) {
            m_studio.send(m_studio.viewport, QTest::MouseMove, *pixel);
            m_studio.click(m_studio.viewport, *pixel);
            return "click a target";
        }
        m_studio.press("Return");
        return "list the targets";
    }

    QString showPanel() {
        // Five panels share one place, and most work is done in the timeline.
        QDockWidget* dock =
            anyOf(m_studio.window.findChildren<QDockWidget*>(m_random.chance(0.4) ? "Timeline" : QString()));
        dock->show();
        dock->raise();
        return "show " + dock->objectName();
    }

    /// Where the outliner has its eyes and locks, which are too small to be hit by chance.
    QString clickRowEnd() {
        auto* list = qobject_cast<QAbstractItemView*>(anyShown<QTreeView>(m_studio.window));
        if (!list) {
            return runCommand();
        }
        QWidget& rows = *list->viewport();
        ++m_tally["clicks at the end of a row"];
        m_studio.click(rows, {rows.width() - m_random.between(2, 44), m_random.between(1, rows.height() - 1)});
        return "click at the end of a row";
    }

    void selectAtRandom() {
        std::vector<Uid> all;
        m_studio.editor.scene().visit([&](const Element& element, const Element& /*top*/) {
            if (element.kind->isInFormat()) {
                all.push_back(element.uid);
            }
        });
        const Uid first = m_random.pick(all);
        UidSet chosen{first};
        // Most often of one kind, since those share their fields.
        const Kind kind = required(m_studio.editor.scene().find(first)).kind;
        const std::vector<Uid> others = m_random.chance(0.7) ? uidsOf(m_studio.editor.scene(), kind) : all;
        for (std::size_t more = m_random.chance(0.4) ? 1 + m_random.below(4) : 0; more > 0; --more) {
            chosen.insert(m_random.pick(others));
        }
        m_studio.editor.selection().set(chosen, first);
    }

    QString selectSomething() {
        selectAtRandom();
        const std::size_t count = m_studio.editor.selection().elements().size();
        QString done = QString("select %1").arg(count);
        if (count > 1 && m_random.chance(0.7)) {
            QApplication::processEvents();
            ++m_tally["values typed for several things"];
            return done + ", and " + fillIn(*m_studio.window.findChild<ui::Inspector*>());
        }
        return done;
    }

    Vec2 somewhereOn(QWidget& view) {
        if (&view == &m_studio.viewport && m_random.chance(0.5)) {
            if (const auto handles = handlesOf(m_studio.editor, m_studio.viewport.controller().camera());
                !handles.empty()) {
                return glm::clamp(m_random.pick(handles).knob(), Vec2(1), Vec2(view.width(), view.height()) - 2.0);
            }
        }
        return {m_random.between(1, view.width() - 1), m_random.between(1, view.height() - 1)};
    }

    QString useMouse() {
        QWidget* view = anyShown<ui::Viewport, ui::TimeView, ui::ProfileCanvas, QAbstractItemView>(m_studio.window);
        QWidget* timeView = anyShown<ui::TimeView>(m_studio.window);
        view = m_random.chance(0.3) && timeView ? timeView : view;
        view = m_random.chance(0.3) && m_studio.viewport.isVisible() ? &m_studio.viewport : view;
        if (!view) {
            return runCommand();
        }
        const auto keys = m_random.pick(std::array{Qt::NoModifier, Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier,
                                                   Qt::ControlModifier, Qt::AltModifier});
        const auto button = m_random.pick(
            std::array{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::MiddleButton, Qt::RightButton});
        const QPoint corner = view->mapTo(&m_studio.window, QPoint());
        const Vec2 from = Vec2(corner.x(), corner.y()) + somewhereOn(*view);
        const Vec2 to = from + Vec2(m_random.vector(150));
        const auto send = [&](QTest::MouseAction action, const Vec2& pixel) {
            const Vec2 size(m_studio.window.width(), m_studio.window.height());
            m_studio.send(m_studio.window, action, glm::clamp(pixel, Vec2(1), size - 2.0), keys, button);
        };
        QString done = QString("mouse on ") + view->metaObject()->className();
        ++m_tally[done.toStdString()];
        if (m_random.chance(0.5)) {
            send(m_random.chance(0.7) ? QTest::MouseClick : QTest::MouseDClick, from);
            return done;
        }
        send(QTest::MousePress, from);
        send(QTest::MouseMove, (from + to) / 2.0);
        if (m_random.chance(0.2)) {
            done += ", and during the drag " + runCommand();
        }
        send(QTest::MouseMove, to);
        send(QTest::MouseRelease, to);
        return done;
    }

    /// One of the fields in `parent`, but none that could name a file to write.
    QString fillIn(QWidget& parent) {
        static const std::array texts{"0",   "1",   "-2.5", "0.001", "12",   "1000", "60f",    "1e99",
                                      "nan", "1,5", "",     "ada",   "head", "a b",  "<&\">é", "ada.table+1"};
        QWidget* field = anyShown<QLineEdit, QComboBox, QCheckBox>(parent);
        if (auto* box = qobject_cast<QComboBox*>(field); box && box->count() > 0) {
            box->setCurrentIndex(static_cast<int>(m_random.below(box->count())));
            emit box->activated(box->currentIndex());
        } else if (auto* check = qobject_cast<QCheckBox*>(field)) {
            check->click();
        } else if (auto* line = qobject_cast<QLineEdit*>(field); line && !line->text().startsWith('/')) {
            const QString text = m_random.pick(texts);
            ++m_tally[line->objectName() == "outlinerSearch" ? "searches" : "typing"];
            line->setFocus();
            line->selectAll();
            line->insert(text);
            if (!qobject_cast<QDialog*>(&parent)) {
                m_studio.press("Return");
            }
            return "type " + text;
        }
        return "choose";
    }

    void answer() {
        QDrag::cancel();
        if (QWidget* popup = QApplication::activePopupWidget()) {
            auto* menu = qobject_cast<QMenu*>(popup);
            if (menu && m_random.chance(0.7)) {
                menu->setActiveAction(anyOf(menu->actions()));
                QTest::keyClick(menu, Qt::Key_Return);
            } else {
                popup->close();
            }
        } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            answer(*dialog);
        }
    }

    void answer(QDialog& dialog) {
        auto* files = qobject_cast<QFileDialog*>(&dialog);
        const auto* buttons = dialog.findChild<QDialogButtonBox*>();
        if (m_random.chance(0.2)) {
            dialog.reject();
        } else if (files) {
            const FilePath file = files->acceptMode() == QFileDialog::AcceptSave
                                      ? m_folder / fmt::format("out{}", m_random.below(20))
                                      : m_random.pick(m_files);
            files->findChild<QLineEdit*>("fileNameEdit")->setText(pathToQt(file));
            dialog.accept();
        } else if (m_random.chance(0.5)) {
            fillIn(dialog);
        } else if (QAbstractButton* button = buttons ? anyOf(buttons->buttons()) : nullptr) {
            button->click();
        } else if (QWidget* focused = dialog.focusWidget()) {
            QTest::keyClick(focused, Qt::Key_Return);
        }
    }

    Studio& m_studio;
    std::uint64_t m_seed;
    FilePath m_folder;
    std::vector<FilePath> m_files;
    Random m_random{0};
    QSet<QAction*> m_tried;
    std::map<std::string, int> m_tally;
    QTimer m_watcher;
};

} // namespace hitmark::test
