#include "ui/views/screening.h"

#include "editor/viewport/stage_picture.h"
#include "output/subtitle_painter.h"
#include "stage/features/shot/cuts.h"
#include "ui/theme.h"
#include "ui/views/shot_overlay.h"
#include <QKeyEvent>

namespace hitmark::ui {

Screening::Screening(Editor& editor, const Orbit& view, QWidget& owner)
    : PictureWidget(&editor), m_editor(editor), m_orbit(view) {
    setParent(&owner, Qt::Window);
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Hitmark");
    setCursor(Qt::BlankCursor);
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

void Screening::paint(QPainter& painter) {
    const Vec2 pixels(width(), height());
    const Vec2 shape(m_editor.stage().aspect, 1);
    const Vec2 frame = glm::round(shape * std::min(pixels.x / shape.x, pixels.y));
    if (m_editor.stage().cameraAt(m_editor.time())) {
        drawCut(painter, frame);
    } else {
        const Camera camera = m_orbit.camera(frame).widenedTo(pixels);
        draw(painter, shotPictureOf(m_editor, camera), camera);
    }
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
