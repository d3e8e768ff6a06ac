#include "ui/views/screening.h"

#include "editor/viewport/stage_picture.h"
#include "output/subtitle_painter.h"
#include "stage/features/camera/camera.h"
#include "stage/features/shot/cuts.h"
#include "ui/theme.h"
#include "ui/views/shot_overlay.h"
#include <QKeyEvent>

namespace hitmark::ui {

Screening::Screening(Editor& editor, const Orbit& view, QWidget& owner) : m_editor(editor), m_orbit(view) {
    setParent(&owner, Qt::Window);
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Hitmark");
    setCursor(Qt::BlankCursor);
    connect(&editor, &Editor::redraw, this, qOverload<>(&QWidget::update));
    editor.playback().seek(editor.playback().range().start);
    editor.playback().play(1);
}

bool Screening::event(QEvent* event) {
    // Keys are for the screening, not for the shortcuts of the editor behind it.
    if (event->type() == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    return PictureWidget::event(event);
}

void Screening::paintGL() {
    const Vec2 pixels(width(), height());
    const Vec2 shape(m_editor.stage().aspect, 1);
    const Vec2 frame = glm::round(shape * std::min(pixels.x / shape.x, pixels.y));
    const std::optional<std::size_t> actor = m_editor.stage().cameraAt(m_editor.time());
    Camera camera = actor ? cameraOf(m_editor.stage(), *actor, m_editor.time(), frame) : m_orbit.camera(frame);
    camera = camera.widenedTo(pixels);
    draw(shotPictureOf(m_editor, camera), camera);
    QPainter painter(this);
    const QRect picture(toPoint((pixels - frame) / 2.0).toPoint(), QSizeF(frame.x, frame.y).toSize());
    for (const QRect& bar : QRegion(rect()).subtracted(picture)) {
        painter.fillRect(bar, Qt::black);
    }
    if (m_editor.modes().subtitles) {
        paintSubtitles(painter, picture, m_editor.stage(), m_editor.time());
    }
    paintSimulationNote(painter, m_editor, rect());
}

void Screening::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        m_editor.playback().toggle();
    } else {
        close();
    }
}

void Screening::mousePressEvent(QMouseEvent* /*event*/) {
    close();
}

void Screening::closeEvent(QCloseEvent* /*event*/) {
    m_editor.playback().play(0);
}

} // namespace hitmark::ui
