#include "ui/views/viewport.h"

#include "editor/viewport/stage_picture.h"
#include "stage/features/frame/subject.h"
#include "stage/features/set/set.h"
#include "ui/theme.h"
#include "ui/views/viewport_overlay.h"

#include "editor/viewport/set_gestures.h"
#include "editor/viewport/sketch.h"
#include "ui/panels/set_browser.h"
#include "ui/target_pick.h"
#include "ui/views/pointer_overlay.h"
#include "ui/views/shot_overlay.h"
#include <QMimeData>
#include <QPainter>

namespace hitmark::ui {

namespace {

/// A mark comes before what it is drawn over, but for a hand prop, or a person seen from above, which it could hide.
Uid thingForVerbs(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    const StageActor* thing = editor.stage().actor(pickActor(editor, camera, pixel));
    const Furnishing* furnishing = thing ? furnishingOf(thing->asset.get()) : nullptr;
    const bool isHandProp = furnishing && furnishing->isHandProp;
    const bool isPartner =
        thing && isPerson(*thing) && editor.activeActor() && editor.activeActor()->uid != thing->element;
    return thing && (isHandProp || isPartner || !pickMark(editor, camera, pixel)) ? thing->element : 0;
}

} // namespace

Viewport::Viewport(Editor& editor, const Actions& actions)
    : PictureWidget(&editor), m_editor(editor), m_actions(actions), m_controller(editor) {
    setMouseTracking(true);
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&editor.document(), &Document::opened, this, &Viewport::frameAllSoon);
    connect(&editor, &Editor::pickChanged, this, [this] {
        setCursor(m_editor.targetPick() ? Qt::CrossCursor : Qt::ArrowCursor);
        if (m_editor.targetPick() && m_controller.showsPrompts) {
            setFocus();
        }
        if (m_editor.targetPick() && m_controller.pointerAt) {
            pointAtTarget(*m_controller.pointerAt);
        }
    });
}

void Viewport::pointAtTarget(const Vec2& pixel) {
    const bool isOnButton = targetListButton(m_editor, m_controller).contains(toPoint(pixel));
    const std::vector<std::size_t> choices =
        isOnButton ? std::vector<std::size_t>() : pickChoices(m_editor, m_controller.camera(), pixel);
    m_editor.pointAtTarget(choices.empty() ? 0 : m_editor.targetPick()->choices[choices.front()].target);
    setCursor(isOnButton || !choices.empty() ? Qt::PointingHandCursor : Qt::CrossCursor);
    update();
}

void Viewport::clickTarget(const QMouseEvent& event) {
    if (event.button() == Qt::RightButton) {
        m_editor.endPick();
        return;
    }
    if (const QRectF button = targetListButton(m_editor, m_controller); button.contains(event.position())) {
        chooseTargetFromList(m_editor, mapToGlobal(button.bottomLeft().toPoint()));
        return;
    }
    const std::vector<std::size_t> choices = pickChoices(m_editor, m_controller.camera(), pointerOf(event).pixel);
    if (choices.size() == 1) {
        m_editor.endPick(choices.front());
    } else if (!choices.empty()) {
        chooseTargetFromList(m_editor, event.globalPosition().toPoint(), choices);
    } else {
        emit m_editor.notice("Nothing there suits " + m_editor.targetPick()->prompt + "; Enter lists what does");
    }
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
    if (m_editor.targetPick() && !m_editor.isDragging() &&
        (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        const QRectF button = targetListButton(m_editor, m_controller);
        chooseTargetFromList(m_editor, mapToGlobal(button.isEmpty() ? rect().center() : button.bottomLeft().toPoint()));
        return;
    }
    event->setAccepted(typeInSketch(m_editor, event->key(), event->text()));
}

void Viewport::paint(QPainter& painter) {
    if (std::exchange(m_wantsFraming, false)) {
        m_controller.frameAll();
    }
    const Camera camera = m_controller.camera();
    const bool isShot = m_controller.lookedThrough().has_value();
    if (isShot && m_controller.lookedThrough() == m_editor.stage().cameraAt(m_editor.time())) {
        drawCut(painter, m_controller.frameSize());
    } else {
        draw(painter, isShot ? shotPictureOf(m_editor, camera) : pictureOf(m_editor, camera), camera);
    }
    if (isShot) {
        m_labels.clear();
        paintShotOverlay(painter, m_editor, m_controller);
        paintPointerOverlay(painter, m_editor, m_controller);
    } else {
        m_labels = paintOverlay(painter, m_editor, m_controller, m_hovered);
    }
    paintSimulationNote(painter, m_editor, rect());
}

void Viewport::resizeEvent(QResizeEvent* event) {
    m_controller.size = {width(), height()};
    PictureWidget::resizeEvent(event);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    const auto name = std::ranges::find_if(m_labels, [&](const Label& label) {
        return label.area.contains(event->position()) && m_editor.stage().actor(label.named) &&
               !m_editor.isLocked(label.named);
    });
    if (m_editor.isDragging()) {
        m_editor.cancelGesture();
    } else if (m_editor.targetPick() && event->button() != Qt::MiddleButton && !pointer.alt()) {
        clickTarget(*event);
    } else if (event->button() == Qt::RightButton && !pointer.alt()) {
        const Camera camera = m_controller.camera();
        const Uid thing = name != m_labels.end() ? name->named : thingForVerbs(m_editor, camera, pointer.pixel);
        if (!offerVerbs(m_editor, thing, event->globalPosition().toPoint())) {
            if (name == m_labels.end()) {
                m_controller.selectAt(pointer.pixel);
            } else if (!m_editor.selection().contains(name->named)) {
                m_editor.selection().select(name->named);
            }
            showContextMenu(m_actions, m_editor, event->globalPosition().toPoint());
        }
    } else if (name != m_labels.end() && event->button() == Qt::LeftButton && !pointer.alt() &&
               m_editor.modes().tool == Tool::Select && !m_editor.selection().contains(name->named)) {
        m_editor.selection().click(name->named, pointer.shift());
    } else {
        m_controller.press(event->button(), pointer);
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    m_controller.pointerAt = pointer.pixel;
    if (m_editor.isDragging()) {
        m_editor.moveGesture(pointer);
        return;
    }
    if (m_editor.targetPick()) {
        pointAtTarget(pointer.pixel);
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

void Viewport::leaveEvent(QEvent* /*event*/) {
    m_controller.pointerAt.reset();
    if (m_editor.targetPick()) {
        m_editor.pointAtTarget(0);
        update();
    }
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
