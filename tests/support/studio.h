#pragma once

#include "editor/qt_text.h"
#include "support/editing.h"
#include "ui/main_window.h"
#include "ui/panels/property_field.h"
#include "ui/views/curve_view.h"
#include "ui/views/timeline_view.h"

#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QTest>

namespace hitmark::test {

/// Answers a dialog that asks for a file.
inline std::function<void(QWidget&)> typeAndEnter(const FilePath& file) {
    return [file](QWidget& dialog) {
        auto* field = dialog.findChild<QLineEdit*>();
        field->setText(pathToQt(file));
        QTest::keyClick(field, Qt::Key_Return);
    };
}

/// The real window, worked through mouse and key events.
struct Studio {
    explicit Studio(const std::string& body = "") {
        window.resize(1440, 900);
        editor.document().open(OpenedScene::from(body.empty() ? Scene() : sceneOf(body), {}));
        window.show();
        focus();
        // The first picture frames the scene.
        viewport.grab();
    }

    void focus() {
        // The X server answers late, and a change of focus must not land in the middle of the next click.
        QGuiApplication::sync();
        window.activateWindow();
        REQUIRE(QTest::qWaitForWindowActive(&window));
        QGuiApplication::sync();
    }

    template <class Widget>
    Widget& find(const QString& name = {}) const {
        const QList<Widget*> found = window.findChildren<Widget*>(name);
        const auto shown = std::ranges::find_if(found, &QWidget::isVisible);
        REQUIRE(shown != found.end());
        return **shown;
    }

    void press(const char* keys) {
        const QKeyCombination combination = QKeySequence(keys)[0];
        QTest::keyClick(window.windowHandle(), combination.key(), combination.keyboardModifiers());
        QApplication::processEvents();
    }

    void send(QWidget& widget, QTest::MouseAction action, const Vec2& pixel, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton) {
        const QPoint at = widget.mapTo(&window, QPointF(pixel.x, pixel.y).toPoint());
        QTest::mouseEvent(action, window.windowHandle(), action == QTest::MouseMove ? Qt::NoButton : button, modifiers,
                          at);
    }

    void click(QWidget& widget, const Vec2& pixel, Qt::KeyboardModifiers modifiers = {}) {
        send(widget, QTest::MouseClick, pixel, modifiers);
    }
    void click(QWidget& widget) { click(widget, Vec2(widget.width(), widget.height()) / 2.0); }

    void drag(QWidget& widget, const Vec2& from, const Vec2& to, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton) {
        send(widget, QTest::MousePress, from, modifiers, button);
        send(widget, QTest::MouseMove, (from + to) / 2.0, modifiers);
        send(widget, QTest::MouseMove, to, modifiers);
        send(widget, QTest::MouseRelease, to, modifiers, button);
    }

    void drop(const FilePath& file, const Vec3& floor) {
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(pathToQt(file))});
        const Vec2 at = pixelOf(floor);
        QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &files, {}, {});
        QDropEvent dropped(QPointF(at.x, at.y), Qt::CopyAction, &files, {}, {});
        QApplication::sendEvent(&viewport, &enter);
        QApplication::sendEvent(&viewport, &dropped);
        QApplication::processEvents();
    }

    /// Into one of the inspector's fields.
    void type(const QString& property, const QString& text, int component = 0) {
        QApplication::processEvents();
        QLineEdit* field = find<ui::PropertyField>(property).findChildren<QLineEdit*>().at(component);
        click(*field, {8, 8});
        field->selectAll();
        QTest::keyClicks(field, text);
        press("Return");
    }

    void typeVector(const QString& property, const QString& numbers) {
        const QStringList each = numbers.split(' ');
        for (int i = 0; i < 3; ++i) {
            type(property, each[i], i);
        }
    }

    /// By typing in the time field.
    void goTo(const QString& time) {
        auto& field = find<QLineEdit>("time");
        click(field);
        field.selectAll();
        QTest::keyClicks(&field, time);
        press("Return");
    }

    void run(const char* command) { window.commands()[command]->trigger(); }

    /// Runs `open`, and `answer` on the dialog or menu that it opens.
    void withDialog(const std::function<void()>& open, const std::function<void(QWidget&)>& answer) {
        bool answered = false;
        QTimer watcher;
        QObject::connect(&watcher, &QTimer::timeout, [&] {
            QWidget* dialog = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                                : QApplication::activeModalWidget();
            if (dialog && !dialog->inherits("QProgressDialog") && !std::exchange(answered, true)) {
                answer(*dialog);
            }
        });
        watcher.start(10);
        open();
        REQUIRE(QTest::qWaitFor([&] { return answered; }));
        focus();
    }

    Vec2 pixelOf(const Vec3& point) const { return must(viewport.controller().camera().project(point)); }

    Handle handle(Handle::Type wanted, int axis = 0) const {
        const std::vector<Handle> all = handlesOf(editor, viewport.controller().camera());
        const auto found =
            std::ranges::find_if(all, [&](const Handle& each) { return each.type == wanted && each.axis == axis; });
        REQUIRE(found != all.end());
        return *found;
    }

    /// On the nth timeline row with that label.
    Vec2 rowPixel(const QString& label, double time, int nth = 0) const {
        auto& timeline = find<ui::TimelineView>();
        const std::vector<TimelineRow>& rows = timeline.controller().rows();
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (rows[index].label == label && nth-- == 0) {
                return {timeline.axis().xOf(time), timeline.controller().rowCenter(index)};
            }
        }
        throw std::logic_error("no such row");
    }

    std::string xml() const { return writeScene(editor.scene()); }
    double when(const std::string& time) const { return timeOf(editor.stage(), time); }

    bool started = (startQt(), true);
    ui::MainWindow window;
    Editor& editor = window.editor();
    ui::Viewport& viewport = window.viewport();
    QUndoStack& history = editor.document().history();
};

} // namespace hitmark::test
