/// The base of every widget that shows a stage.
#pragma once

#include "editor/editor.h"
#include "editor/screen/screen.h"

#include <QWidget>

namespace hitmark::ui {

/// A widget that shows what a `Screen` gives it, with whatever a subclass paints over that.
class PictureWidget : public QWidget {
    Q_OBJECT

public:
    /// With an editor, it follows that one's playhead and modes.
    explicit PictureWidget(Editor* editor = nullptr);

    const Screen& pictures() const { return m_screen; }

signals:
    void painted();

protected:
    virtual void paint(QPainter& painter) = 0;
    /// Call one of these from `paint`.
    void draw(QPainter& painter, Picture picture, const Camera& camera);
    /// At the playhead. The stage must have a camera, whose own picture is of `frameSize`.
    void drawCut(QPainter& painter, const Vec2& frameSize);

    void paintEvent(QPaintEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    Screen::Conditions conditions() const;
    void fill(QPainter& painter, const std::function<Screen::Shown()>& picture);

    Editor* m_followed;
    Screen m_screen;
};

} // namespace hitmark::ui
