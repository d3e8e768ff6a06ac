#include "ui/views/viewport.h"

#include "editor/viewport/stage_picture.h"
#include "ui/theme.h"
#include "ui/views/viewport_overlay.h"

#include "editor/viewport/set_gestures.h"
#include "editor/viewport/sketch.h"
#include "ui/panels/set_browser.h"
#include "ui/views/shot_overlay.h"
#include <QMimeData>
#include <QPainter>

namespace hitmark::ui {

Viewport::Viewport(Editor& editor, const Actions& actions)
    : m_editor(editor), m_actions(actions), m_controller(editor) {
    setMouseTracking(true);
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&editor, &Editor::redraw, this, qOverload<>(&QWidget::update));
    connect(&editor.document(), &Document::opened, this, &Viewport::frameAllSoon);
}

void Viewport::frameAllSoon() {
    m_wantsFraming = true;
    update();
}

bool Viewport::event(QEvent* event) {
    // While an outline is being drawn, digits are its lengths rather than shortcuts.
    if (event->type() == QEvent::ShortcutOverride && sketchTakes(m_editor, static_cast<QKeyEvent*>(event)->key())) {
        event->accept();
        return true;
    }
    return PictureWidget::event(event);
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(typeInSketch(m_editor, event->key(), event->text()));
}

void Viewport::paintGL() {
    if (std::exchange(m_wantsFraming, false)) {
        m_controller.frameAll();
    }
    const Camera camera = m_controller.camera();
    const bool isShot = m_controller.lookedThrough().has_value();
    draw(isShot ? shotPictureOf(m_editor, camera) : pictureOf(m_editor, camera), camera);
    QPainter painter(this);
    if (isShot) {
        paintShotOverlay(painter, m_editor, m_controller);
    } else {
        paintOverlay(painter, m_editor, m_controller, m_hovered);
    }
    paintSimulationNote(painter, m_editor, rect());
}

void Viewport::resizeEvent(QResizeEvent* event) {
    m_controller.size = {width(), height()};
    PictureWidget::resizeEvent(event);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    if (m_editor.isDragging()) {
        m_editor.cancelGesture();
    } else if (event->button() == Qt::RightButton && !pointer.alt()) {
        const Camera camera = m_controller.camera();
        const Uid thing = pickMark(m_editor, camera, pointer.pixel) ? 0 : pickActor(m_editor, camera, pointer.pixel);
        if (!offerVerbs(m_editor, thing, event->globalPosition().toPoint())) {
            m_controller.selectAt(pointer.pixel);
            showContextMenu(m_actions, m_editor, event->globalPosition().toPoint());
        }
    } else {
        m_controller.press(event->button(), pointer);
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    if (m_editor.isDragging()) {
        m_editor.moveGesture(pointer);
        return;
    }
    if (m_controller.lookedThrough()) {
        setCursor(Qt::OpenHandCursor);
        return;
    }
    const Camera camera = m_controller.camera();
    if (const Tool tool = m_editor.modes().tool; tool == Tool::Wall || tool == Tool::Floor || tool == Tool::Place) {
        setCursor(Qt::CrossCursor);
        if (tool != Tool::Place) {
            m_editor.changeSketch(
                [next = sketchPointAt(m_editor, camera, pointer)](Sketch& sketch) { sketch.next = next; });
        }
        return;
    }
    const std::optional<Handle> hovered = pickHandle(m_editor, camera, pointer.pixel);
    if (hovered.has_value() != m_hovered.has_value() || (hovered && !hovered->isSameAs(*m_hovered))) {
        m_hovered = hovered;
        update();
    }
    if (hovered || pickMark(m_editor, camera, pointer.pixel)) {
        setCursor(Qt::PointingHandCursor);
    } else {
        setCursor(m_editor.modes().tool == Tool::Path ? Qt::CrossCursor : Qt::ArrowCursor);
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_hovered.reset();
    m_editor.endGesture();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (!m_editor.isDragging()) {
        m_controller.zoom(pointerOf(*event).pixel, event->angleDelta().y() / 120.0);
        update();
    }
}

void Viewport::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasFormat(setItemMimeType) ||
        std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->acceptProposedAction();
    }
}

void Viewport::dropEvent(QDropEvent* event) {
    const Vec2 pixel(event->position().x(), event->position().y());
    if (event->mimeData()->hasFormat(setItemMimeType)) {
        dropItemAt(m_editor, m_controller.camera(), pixel, event->mimeData()->data(setItemMimeType).toStdString());
    }
    const Vec3 spot = m_controller.groundAt(pixel);
    for (const QUrl& url : event->mimeData()->urls()) {
        // Later, so that no dialog opens while the program that it was dragged from is still waiting.
        QMetaObject::invokeMethod(
            this, [this, file = url.toLocalFile(), spot] { emit fileDropped(file, spot); }, Qt::QueuedConnection);
    }
    event->acceptProposedAction();
}

} // namespace hitmark::ui
